"""The map editor that Sokoban, the maze and tanks share."""
