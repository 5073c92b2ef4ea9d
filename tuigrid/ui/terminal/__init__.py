"""Colours, themes, and fitting what is drawn to what the terminal can show."""
