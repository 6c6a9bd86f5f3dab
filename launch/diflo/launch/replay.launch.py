"""The node on a recording: ros2 launch diflo replay.launch.py model:=DIR recording:=BAG"""

import tempfile

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, SetEnvironmentVariable, Shutdown
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.substitutions import ExecutableInPackage


def generate_launch_description():
    diflo = ExecutableInPackage(package="diflo", executable="diflo")
    return LaunchDescription([
        DeclareLaunchArgument("model", description="The model's folder."),
        DeclareLaunchArgument("recording", description="A bag folder, bag file or CSV file."),
        DeclareLaunchArgument(
            "domain", default_value="99", description="A ROS_DOMAIN_ID that no real robot uses."),
        # A recording may hold commands, which must not reach a robot, here or on the network.
        SetEnvironmentVariable("ROS_DOMAIN_ID", LaunchConfiguration("domain")),
        SetEnvironmentVariable("ROS_LOCALHOST_ONLY", "1"),
        SetEnvironmentVariable("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST"),
        # Zenoh and a discovery server would reach past those two.
        SetEnvironmentVariable("DIFLO_TRANSPORT", "builtin"),
        Node(
            package="diflo",
            executable="diflo",
            arguments=["run", LaunchConfiguration("model")],
            # A stop in a replay must not latch the real node.
            parameters=[{"use_sim_time": True, "state_dir": tempfile.mkdtemp(prefix="diflo-")}],
            output="screen",
            on_exit=Shutdown(),
        ),
        ExecuteProcess(
            cmd=[diflo, "play", "--clock", "--wait", "60", LaunchConfiguration("recording")],
            output="screen",
            on_exit=Shutdown(),
        ),
    ])
