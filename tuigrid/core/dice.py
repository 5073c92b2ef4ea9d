"""Seeded chance that is the same on every machine and Python version.

Python promises a stable sequence only for `random()`, so everything here is built on that.
"""

from __future__ import annotations

import base64
import hashlib
import os
import random
import struct
from collections.abc import MutableSequence, Sequence
from typing import TypeVar

from tuigrid.core.errors import InputError
from tuigrid.core.message import Message

T = TypeVar("T")
_STATE = struct.Struct("<625I")


def fresh_seed() -> int:
    """A seed for a new game, short enough to read out."""
    return int.from_bytes(os.urandom(4)) % 1_000_000


class Dice:
    """One stream of chance. `Dice(seed, "floor", 3)` is independent of `Dice(seed, "floor", 4)`."""

    def __init__(self, *seed: int | str) -> None:
        digest = hashlib.sha256("\x1f".join(map(str, seed)).encode()).digest()
        self._source = random.Random(int.from_bytes(digest))
        self.random = self._source.random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def between(self, low: int, high: int) -> int:
        """Return a number from this range, both ends included."""
        return low + self.below(high - low + 1)

    def roll(self, sides: int, times: int = 1) -> int:
        return sum(self.between(1, sides) for _ in range(times))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

    def __deepcopy__(self, memo: object) -> Dice:
        """Otherwise the copy's `random` would still draw from this stream."""
        return Dice.restored(self.state())

    def state(self) -> str:
        """The stream's position, as text for a saved game."""
        return base64.b64encode(_STATE.pack(*self._source.getstate()[1])).decode()

    @classmethod
    def restored(cls, state: str) -> Dice:
        dice = cls()
        try:
            dice._source.setstate((3, _STATE.unpack(base64.b64decode(state)), None))
        except (ValueError, struct.error):
            raise InputError(Message("the saved dice are damaged")) from None
        return dice
