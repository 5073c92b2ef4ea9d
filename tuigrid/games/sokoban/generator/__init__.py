"""Making new levels. docs/sokoban.md says how."""
