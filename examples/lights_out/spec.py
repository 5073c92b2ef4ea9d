"""What Lights Out tells the rest of tuigrid."""

from examples.lights_out.rules import LightsOut, shuffle
from tuigrid.core.dice import Dice
from tuigrid.session.spec import GameSpec
from tuigrid.storage.statistics import Measure

SPEC = GameSpec(
    name="lights_out",
    title="Lights Out",
    blurb="Go dark",
    colour=0xFFC83C,
    rules=[LightsOut()],
    measure=Measure("moves", "Moves"),
    deal=shuffle,
    daily=lambda day: shuffle(Dice(str(day))),
)
