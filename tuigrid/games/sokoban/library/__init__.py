"""The user's library: its files, their index, and the ways in and out."""
