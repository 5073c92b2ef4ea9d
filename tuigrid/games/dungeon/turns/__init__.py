"""What a turn is under every rule set: the state, the moves, finds and travel."""
