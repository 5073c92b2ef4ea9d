"""Tanks: defend the base and destroy every enemy tank. docs/tanks.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tuigrid.games.tanks.battle import Battle
    from tuigrid.games.tanks.bot import simulate
    from tuigrid.games.tanks.stage import Stage
    from tuigrid.games.tanks.stage_file import bundled_stage, parse_stage, read_stage

__all__ = ["Battle", "Stage", "bundled_stage", "parse_stage", "read_stage", "simulate"]
_HOMES = {"Battle": "battle", "Stage": "stage", "simulate": "bot"}


def __getattr__(name: str) -> Any:
    """The home screen imports this package, and should not pay for the rules."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'stage_file')}"), name)
