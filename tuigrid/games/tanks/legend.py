"""What the characters of a grid stand for. Other games give their digits other meanings."""

import re
from collections.abc import Mapping

from tuigrid.core.errors import InputError
from tuigrid.core.text import narrow
from tuigrid.games.tanks.measures import BRICK, GRASS, ICE, ROAD, STONE, WATER

Legend = Mapping[str, str]  # the ground for each character

GROUNDS = {ROAD: "road", BRICK: "brick", GRASS: "grass", STONE: "stone", WATER: "water", ICE: "ice"}
OURS: Legend = {block: block for block in GROUNDS}
SYMBOLS: Legend = dict(zip(".#%@~-", GROUNDS, strict=True))
_BLOCKS = {name: block for block, name in GROUNDS.items()}
_BLOCKS |= {"empty": ROAD, "steel": STONE, "forest": GRASS, "trees": GRASS}


class UnknownDigitError(InputError):
    """The grid may well be sound, given another legend."""


def parse_legend(text: str) -> Legend:
    """`2=stone,3=water`. A digit that it does not name keeps our meaning."""
    given: dict[str, str] = {}
    for entry in re.sub(r"\s*=\s*", "=", narrow(text).lower()).replace(",", " ").split():
        digit, _, name = entry.partition("=")
        if not re.fullmatch("[0-9]", digit) or name not in _BLOCKS:
            kinds = ", ".join(GROUNDS.values())
            raise InputError(f"{entry[:20]!r} is not like 2=stone, with one of {kinds}", "legend")
        if given.setdefault(digit, _BLOCKS[name]) != _BLOCKS[name]:
            raise InputError(f"{digit} is given two meanings", "legend")
    return {**OURS, **given}


def describe(legend: Legend) -> str:
    return ", ".join(f"{digit} {GROUNDS[block]}" for digit, block in sorted(legend.items()))


def write_legend(legend: Legend) -> str:
    return describe(legend).replace(", ", ",").replace(" ", "=")
