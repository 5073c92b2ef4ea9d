"""Lights Out on the screen."""
