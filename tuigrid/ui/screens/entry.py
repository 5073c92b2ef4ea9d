"""A game, as the home, daily and records screens see it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from tuigrid.session.spec import GameSpec
from tuigrid.ui.board.scene import Scene

if TYPE_CHECKING:
    from tuigrid.ui.screens.game_screen import GameScreen


class GameEntry(NamedTuple):
    """`screen` and `art` import what they need when they are called."""

    spec: GameSpec[Any, Any, Any]
    screen: Callable[[], type[GameScreen[Any, Any, Any]]]
    art: Callable[[], Scene]
