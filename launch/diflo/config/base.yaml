# diflo on a mobile base, as the last link before the base's controller:
#
#   planner, joystick -> twist_mux -> cmd_vel_in -> diflo -> cmd_vel -> base
#
# The gate dies with the node. The base must stop by itself when commands cease, within 0.3 s
# (cmd_vel_timeout in diff_drive_controller, whose default of 0.5 s is too long).
/**:
  ros__parameters:
    # off, twist or twist_stamped: the type that the base takes. The gate passes commands while all
    # is clear, and commands zero on a stop.
    # diff_drive_controller takes twist_stamped: remap cmd_vel to /CONTROLLER/cmd_vel. Humble's Nav2
    # and twist_mux send only twist: with them, set twist here and use_stamped_vel: false in the
    # controller, and remap cmd_vel to /CONTROLLER/cmd_vel_unstamped.
    cmd_vel_gate: twist_stamped

    # The share of each command that passes while the scores are near a stop. Try 0.5 if the model
    # has seen the base drive slowly. 1.0 slows nothing.
    caution_speed: 1.0

    # True if the base must not start again by itself after bad input: it then waits for a reset.
    latch_input_faults: false

    # Each latched stop leaves a bag of the model's inputs. These topics go into it too.
    # black_box_topics: [/cmd_vel, /scan]

    # True under a simulator that publishes /clock.
    use_sim_time: false

    # Seconds that an all-clear may age before it becomes an overrun stop.
    max_verdict_age: 0.1

    # Seconds for which a message on ~/override lifts an extrapolation stop, so that an operator can
    # drive back to known ground. Try 5.0 if the base has a joystick. 0.0 turns the override off.
    override_seconds: 0.0

    # auto, cpu or gpu. The CPU leaves the GPU to perception.
    device: cpu

    # Holds the latch, the event log and the bags. The default is ~/.local/state/diflo.
    # state_dir: /var/lib/diflo
