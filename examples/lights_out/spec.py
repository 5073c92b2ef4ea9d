"""What Lights Out tells the rest of tuigrid."""

from examples.lights_out.rules import LightsOut, shuffle
from tuigrid.core.message import Message
from tuigrid.session.spec import GameSpec

SPEC = GameSpec(
    name="lights_out",
    title=Message("Lights Out"),
    blurb=Message("Go dark"),
    colour=0xFFC83C,
    rules=[LightsOut()],
    deal=shuffle,
)
