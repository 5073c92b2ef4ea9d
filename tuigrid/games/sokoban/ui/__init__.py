"""Sokoban's screens and art."""
