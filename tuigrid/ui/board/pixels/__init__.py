"""Boards in real pixels: what a game draws, and the painter that shows it."""
