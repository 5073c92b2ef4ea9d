"""What every game stands on. Nothing here imports Textual."""
