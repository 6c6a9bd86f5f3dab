# Humble's layout. That of later releases is in msg-after-humble.
std_msgs/Header header
uint8 radiation_type
float32 field_of_view
float32 min_range
float32 max_range
float32 range
