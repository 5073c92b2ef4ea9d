"""The collaborators of the game's screen. Each has its own actions."""

from typing import TYPE_CHECKING

from tuigrid.games.sokoban.play import SokobanPlay
from tuigrid.games.sokoban.rules import Position, TitledBoard
from tuigrid.ui.screens.game_screen import GameScreen

if TYPE_CHECKING:

    class LevelScreen(GameScreen[TitledBoard, Position, str]):
        """The screen as its collaborators see it. They cannot import it, since it imports them."""

        play: SokobanPlay

else:
    LevelScreen = GameScreen
