"""Mazes in real pixels, from art/maze.svg."""
