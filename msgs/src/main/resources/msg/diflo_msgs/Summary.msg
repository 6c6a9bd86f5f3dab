# What a supervisor needs to know of a node. A robot must not obey it: it comes in shadow mode too.

bool shadow               # Whether the node only watches. Then verdict is what it would have said.
diflo_msgs/Status verdict
bool caution              # As on ~/caution.

# Counted since the node started or, in shadow mode, since this model and calibration first did.
float64 clear_seconds     # The time for which nothing was wrong.
uint64 latched_stops
uint64 passing_stops      # Those that end by themselves.
uint64 cautions           # How often caution came on while nothing else was wrong.

string last_bag           # The black box's bag of the last latched stop, on the node's computer.

# A request has been answered when its count goes up.
uint64 resets
string refused_reset      # Why the last one was refused. Empty if it was granted.
uint64 overrides
string refused_override
