"""The node and a simulated robot: ros2 launch diflo sim.launch.py model:=DIR robot:=rover"""

import tempfile

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, SetEnvironmentVariable, Shutdown
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.substitutions import ExecutableInPackage


def generate_launch_description():
    diflo = ExecutableInPackage(package="diflo", executable="diflo")
    return LaunchDescription([
        DeclareLaunchArgument("model", description="A model of the simulated robot."),
        DeclareLaunchArgument("robot", default_value="rover", choices=["rover", "arm"]),
        DeclareLaunchArgument(
            "domain", default_value="99", description="A ROS_DOMAIN_ID that no real robot uses."),
        # Simulated states, and a verdict on them, must not reach a robot, here or on the network.
        SetEnvironmentVariable("ROS_DOMAIN_ID", LaunchConfiguration("domain")),
        SetEnvironmentVariable("ROS_LOCALHOST_ONLY", "1"),
        SetEnvironmentVariable("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST"),
        # Zenoh and a discovery server would reach past those two.
        SetEnvironmentVariable("DIFLO_TRANSPORT", "builtin"),
        Node(
            package="diflo",
            executable="diflo",
            arguments=["run", LaunchConfiguration("model")],
            # A simulated stop must not latch the real node.
            parameters=[{"state_dir": tempfile.mkdtemp(prefix="diflo-")}],
            output="screen",
            on_exit=Shutdown(),
        ),
        ExecuteProcess(
            cmd=[diflo, "sim", LaunchConfiguration("robot"), "--live"],
            output="screen",
            on_exit=Shutdown(),
        ),
    ])
