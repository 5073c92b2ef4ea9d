"""The list of games. Each is a folder under `games` with an `entry.py` and a `commands.py`."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tuigrid.ui.entry import Game

NAMES = tuple(
    name
    for name in ("sokoban", "maze", "puzzle", "dungeon", "tanks")
    if Path(__file__).with_name("games").joinpath(name, "entry.py").exists()
)


def game(name: str) -> Game:
    entry: Game = import_module(f"tuigrid.games.{name}.entry").GAME
    return entry


def games() -> list[Game]:
    return [game(name) for name in NAMES]
