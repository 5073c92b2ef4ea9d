"""The puzzle's screens and art."""
