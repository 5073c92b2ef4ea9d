"""The game's screen, as its collaborators see it."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from tuigrid.games.sokoban.rules import Position, TitledBoard
from tuigrid.ui.input.actions import Declared, declared_in
from tuigrid.ui.screens.game_screen import GameScreen

C = TypeVar("C")
Host = GameScreen[TitledBoard, Position, str]


def actions_of(kind: type[C], of_screen: Callable[[Any], C]) -> Iterator[Declared[Any]]:
    """The actions that a collaborator declares, for its screen's keys, footer and help."""

    def through(method: Callable[[C], Any]) -> Callable[[Any], Any]:
        return lambda screen: method(of_screen(screen))

    for each in declared_in(kind):
        yield Declared(each.binding, *map(through, (each.run, each.when, each.ready)))
