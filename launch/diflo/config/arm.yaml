# diflo on an arm. There is no gate for trajectories: a supervisor of yours subscribes to
# ~/safety_stop, and halts the controller when it is true or falls silent (see docs/safety.md).
# ~/joint_trajectory is a prediction. Never remap it to a controller's command topic.
/**:
  ros__parameters:
    # An arm takes no cmd_vel. The quotes keep YAML from reading off as false.
    cmd_vel_gate: "off"

    # True under a simulator that publishes /clock.
    use_sim_time: false

    # Seconds that an all-clear may age before it becomes an overrun stop.
    max_verdict_age: 0.1

    # Seconds for which a message on ~/override lifts an extrapolation stop. 0.0 turns it off, which
    # suits an arm that can be jogged back from its pendant.
    override_seconds: 0.0

    # auto, cpu or gpu. The CPU leaves the GPU to perception.
    device: cpu

    # Holds the latch, the event log and the bags. The default is ~/.local/state/diflo.
    # state_dir: /var/lib/diflo
