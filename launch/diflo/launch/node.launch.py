"""The node on a robot: ros2 launch diflo node.launch.py model:=DIR params:=base.yaml"""

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument
from launch.substitutions import EnvironmentVariable, LaunchConfiguration
from launch_ros.actions import Node


def generate_launch_description():
    return LaunchDescription([
        DeclareLaunchArgument("model", description="The model's folder."),
        DeclareLaunchArgument(
            "params", description="A parameter file, such as a copy of config/base.yaml."),
        DeclareLaunchArgument("namespace", default_value="/"),
        DeclareLaunchArgument(
            "transport",
            default_value=EnvironmentVariable("DIFLO_TRANSPORT", default_value="builtin"),
            choices=["builtin", "rcljava"]),
        Node(
            package="diflo",
            executable="diflo",
            name="diflo",
            namespace=LaunchConfiguration("namespace"),
            arguments=[
                "run", LaunchConfiguration("model"), "--transport", LaunchConfiguration("transport")],
            parameters=[LaunchConfiguration("params")],
            output="screen",
            # A new node starts stopped and keeps a latch, so a restart releases nothing.
            respawn=True,
            respawn_delay=2.0,
        ),
    ])
