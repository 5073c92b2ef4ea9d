"""The board view that draws every game: scenes, tiles, the camera and the painter."""
