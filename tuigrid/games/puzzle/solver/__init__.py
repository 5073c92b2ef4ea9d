"""Solving a board: the shortest way where that is within reach, and a good way otherwise."""
