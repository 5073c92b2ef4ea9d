"""The game's entry in the catalog, and its shuffles."""

from examples.lights_out.rules import SQUARES, LightsOut
from tuigrid.core.dice import Dice, fresh_seed
from tuigrid.core.geometry import Point
from tuigrid.session.spec import GameSpec
from tuigrid.storage.statistics import Measure


def shuffle(day: object = None) -> list[Point]:
    dice = Dice(str(day or fresh_seed()))
    return [dice.pick(list(SQUARES.values())) for _ in range(9)]  # an odd count never cancels out


MOVES = Measure("moves", "Moves")
SPEC = GameSpec("lights_out", "Lights Out", "Go dark", 0xFFC83C, [LightsOut()], MOVES, shuffle)
