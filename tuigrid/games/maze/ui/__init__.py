"""The maze game's screens and art."""
