"""Help for a player who is stuck: warnings, hints, rescue and shorter solutions."""
