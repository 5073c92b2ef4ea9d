"""Sizes as people type them."""

import re
from typing import NamedTuple

from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.core.text import narrow


class Sizes(NamedTuple):
    """`WxH`, or one number for a square, with each side within bounds."""

    least: int
    most: int

    def parse(self, text: str) -> tuple[int, int]:
        """Raises InputError with the reason."""
        least, most = self
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×*, ]\s*([0-9]{1,9})\s*)?", narrow(text))
        if not found:
            raise InputError(
                Message(
                    "{text!r} is not a size; write it like {least}x{most}",
                    text=text,
                    least=least,
                    most=most,
                )
            )
        size = int(found[1]), int(found[2] or found[1])
        if not all(least <= side <= most for side in size):
            raise InputError(
                Message("each side must be from {least} to {most}", least=least, most=most)
            )
        return size
