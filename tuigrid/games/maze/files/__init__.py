"""Reading and writing mazes as text and pictures."""
