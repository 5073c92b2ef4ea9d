"""What the characters of a grid stand for. Other games give their digits other meanings."""

import re
from collections.abc import Mapping

from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.core.text import narrow
from tuigrid.games.tanks.constants import BRICK, GRASS, ICE, ROAD, STONE, WATER

Legend = Mapping[str, str]  # the kind of block that each character stands for

# These words are part of the file format and of `--legend`. GROUND_NAMES are for showing.
GROUNDS = {ROAD: "road", BRICK: "brick", GRASS: "grass", STONE: "stone", WATER: "water", ICE: "ice"}
GROUND_NAMES = {
    ROAD: Message("road"),
    BRICK: Message("brick"),
    GRASS: Message("grass"),
    STONE: Message("stone"),
    WATER: Message("water"),
    ICE: Message("ice"),
}
DEFAULT_LEGEND: Legend = {block: block for block in GROUNDS}
SYMBOLS: Legend = dict(zip(".#%@~-", GROUNDS, strict=True))
_BLOCKS = {name: block for block, name in GROUNDS.items()}
_BLOCKS |= {"empty": ROAD, "steel": STONE, "forest": GRASS, "trees": GRASS}


class UnknownDigitError(InputError):
    """The grid has a digit that the legend lacks, so another legend may make it readable."""


def parse_legend(text: str) -> Legend:
    """Read `2=stone,3=water`. A digit that the text does not name keeps its default meaning."""
    given: dict[str, str] = {}
    for entry in re.sub(r"\s*=\s*", "=", narrow(text).lower()).replace(",", " ").split():
        digit, _, name = entry.partition("=")
        if not re.fullmatch("[0-9]", digit) or name not in _BLOCKS:
            cause = Message(
                "{entry!r} is not like 2=stone, with one of {grounds}",
                entry=entry[:20],
                grounds=list(GROUNDS.values()),
            )
            raise InputError(cause, "legend")
        if given.setdefault(digit, _BLOCKS[name]) != _BLOCKS[name]:
            raise InputError(Message("{digit} is given two meanings", digit=digit), "legend")
    return {**DEFAULT_LEGEND, **given}


def write_legend(legend: Legend) -> str:
    """Return the legend as `parse_legend` reads it."""
    return ",".join(f"{digit}={GROUNDS[block]}" for digit, block in sorted(legend.items()))
