"""The list of games. Each is a folder under `games` with an `entry.py` and a `commands.py`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tuigrid.ui.entry import Game

NAMES = ("sokoban", "maze", "puzzle", "dungeon", "tanks")


def game(name: str) -> Game:
    entry: Game = import_module(f"tuigrid.games.{name}.entry").GAME
    return entry


def games() -> list[Game]:
    return [game(name) for name in NAMES]


def action_names() -> dict[str, set[str]]:
    """The actions of each game's screens, and under "" of all screens. It imports them all."""
    from pkgutil import iter_modules

    from tuigrid.ui.screens.page import ActionScreen

    for package in ("tuigrid.ui", *(f"tuigrid.games.{name}.ui" for name in NAMES)):
        for module in iter_modules(import_module(package).__path__):
            if module.name != "picker":
                import_module(f"{package}.{module.name}")
    names: dict[str, set[str]] = {name: set() for name in ("", *NAMES)}
    screens = [ActionScreen]
    for screen in screens:
        screens += screen.__subclasses__()
        for scope in ("", screen.GAME):
            names.setdefault(scope, set()).update(action.name for action in screen.table())
    return names
