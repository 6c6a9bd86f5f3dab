# The prediction, with a band around each value that holds the truth nine times in ten.

std_msgs/Header header     # The robot's time of the observation.
bool trusted               # False during a stop: the bands then promise nothing.
string[] channels
float64[] time_from_start  # Seconds after the stamp, one for each point.
float64 coverage           # How often each band is meant to hold the truth.
float64[] values           # In the channels' own units: values[point * len(channels) + channel].
float64[] low              # In the same order.
float64[] high
