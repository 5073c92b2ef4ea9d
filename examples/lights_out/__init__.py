"""Lights Out, the smallest whole game."""
