"""Sizes as people type them."""

import re
from typing import NamedTuple

from tuigrid.core.text import narrow


class Sizes(NamedTuple):
    """`WxH`, or one number for a square, with each side within bounds."""

    least: int
    most: int

    def parse(self, text: str) -> tuple[int, int]:
        """Raises ValueError with the reason."""
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×*, ]\s*([0-9]{1,9})\s*)?", narrow(text))
        if not found:
            raise ValueError(f"{text!r} is not a size; write it like {self.least}x{self.most}")
        size = int(found[1]), int(found[2] or found[1])
        if not all(self.least <= side <= self.most for side in size):
            raise ValueError(f"each side must be from {self.least} to {self.most}")
        return size
