"""The game's screen, as its collaborators see it."""

from tuigrid.games.sokoban.rules import Position, TitledBoard
from tuigrid.ui.screens.game_screen import GameScreen

Host = GameScreen[TitledBoard, Position, str]
