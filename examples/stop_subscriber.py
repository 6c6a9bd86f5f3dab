"""StopSubscriber.java for rclpy: the robot may move only while it holds a recent "false"."""

import contextlib
import time

import rclpy
from rclpy.executors import ExternalShutdownException
from std_msgs.msg import Bool

# Four heartbeats. A node that is dead or frozen says nothing, so silence is a stop.
TIMEOUT_SECONDS = 0.2


def main():
    rclpy.init()
    node = rclpy.create_node("stop_subscriber")
    # The steady clock, since ROS time can pause together with diflo.
    clear_until = time.monotonic()

    def hear(stop):
        nonlocal clear_until
        clear_until = time.monotonic() + (0 if stop.data else TIMEOUT_SECONDS)

    # Depth 1, reliable, and not latched: a stored "false" may be of any age.
    node.create_subscription(Bool, "diflo/safety_stop", hear, 1)
    stopped = None
    while rclpy.ok():
        rclpy.spin_once(node, timeout_sec=0.01)
        expired = time.monotonic() >= clear_until
        if expired != stopped:
            stopped = expired
            node.get_logger().info("stop" if stopped else "go")


if __name__ == "__main__":
    # Ctrl-C raises either, depending on whether Python or rclpy sees it first.
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        main()
