# twist_mux, locked by diflo's stop:
#
#   ros2 run twist_mux twist_mux --ros-args --params-file twist_mux.yaml -r cmd_vel_out:=cmd_vel_in
#
# A lock only stops forwarding, and sends no zero velocity. For that, feed diflo's gate as above;
# without the gate, the base coasts until its own command timeout.
/**:
  ros__parameters:
    # False for Twist, true for TwistStamped, like cmd_vel_gate. Humble's twist_mux ignores it, and
    # sends Twist.
    use_stamped: true

    topics:
      navigation:
        topic: cmd_vel_nav
        timeout: 0.25
        priority: 10
      joystick:
        topic: cmd_vel_joy
        timeout: 0.25
        priority: 100

    locks:
      diflo:
        topic: diflo/safety_stop
        # Silence locks too. Never use 0.0, with which a dead node leaves the robot free.
        timeout: 0.25
        # Above every input, the joystick included.
        priority: 255
