"""The collaborators of the game's screen. Each has its own actions."""
