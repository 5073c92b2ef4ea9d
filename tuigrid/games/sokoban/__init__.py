"""Sokoban: the names that programs may rely on. See docs/python.md."""
