"""The collaborators of the game's screen. Each has its own actions."""

from tuigrid.games.sokoban.rules import Position, TitledBoard
from tuigrid.ui.screens.game_screen import GameScreen

# The game's screen as its collaborators see it. They cannot import it, since it imports them.
LevelScreen = GameScreen[TitledBoard, Position, str]
