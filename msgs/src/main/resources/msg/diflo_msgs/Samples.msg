# Equally likely futures of the robot.

std_msgs/Header header     # The robot's time of the observation.
bool trusted               # False during a stop: the values may then be far off.
string[] channels
float64[] time_from_start  # Seconds after the stamp, one for each point.
uint32 count               # How many samples there are.
float64[] values           # values[(sample * len(time_from_start) + point) * len(channels) + channel].
