"""A roguelike of ten floors. docs/dungeon.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tuigrid.games.dungeon.bot import simulate
    from tuigrid.games.dungeon.digging import floor_rows
    from tuigrid.games.dungeon.run import Run

__all__ = ["Run", "floor_rows", "simulate"]
_HOMES = {"Run": "run", "floor_rows": "digging", "simulate": "bot"}


def __getattr__(name: str) -> Any:
    """The home screen imports this package, and should not pay for the rules."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
