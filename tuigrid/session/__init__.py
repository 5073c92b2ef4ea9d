"""A game being played, whatever its rules and whoever is watching. Nothing here imports Textual."""
