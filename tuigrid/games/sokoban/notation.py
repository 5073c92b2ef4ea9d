"""Run-length encoding, and moves as people write them."""

import re
from typing import NamedTuple

from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.text import narrow

MAX_MOVES = 1_000_000
MAX_NESTING = 100
_TOKEN = re.compile(r"([0-9]*)([()]|[^0-9()]+|\Z)")


class Moves(NamedTuple):
    """Plain LURD. The letters from `cursor` on are redo."""

    letters: str
    cursor: int

    @property
    def played(self) -> str:
        return self.letters[: self.cursor]

    @property
    def marked(self) -> str:
        """With a `*` before any redo."""
        redo = self.letters[self.cursor :]
        return f"{self.played}*{redo}" if redo else self.played


def expand(text: str, limit: int, too_long: str) -> str:
    """Undo counts and groups, refusing with `too_long` before making more than `limit`."""
    pieces: list[str] = []
    groups: list[tuple[int, int, int]] = []  # the count, first piece and length so far of each
    length = 0
    for token in _TOKEN.finditer(text):
        digits, body = token.groups()
        if len(digits) > 12:
            raise LimitError(too_long)
        times = int(digits or 1)
        if digits and body in ("", ")"):
            raise InputError(f"the count {digits} has nothing to repeat")
        if body == "(":
            if len(groups) == MAX_NESTING:
                raise LimitError(f"groups are nested deeper than the limit of {MAX_NESTING}")
            groups.append((times, len(pieces), length))
            continue
        if body == ")":
            if not groups:
                raise InputError("a ')' closes no group")
            times, first, length = groups.pop()
            repeated, rest = "".join(pieces[first:]), ""
            del pieces[first:]
        else:
            repeated, rest = body[:1], body[1:]
        length += len(repeated) * times + len(rest)
        if length > limit:
            raise LimitError(too_long)
        pieces.append(repeated * times + rest)
    if groups:
        raise InputError("a '(' is never closed")
    return "".join(pieces)


def is_reverse_game(text: str) -> bool:
    return text.lstrip().startswith("[")


def parse_moves(text: str) -> Moves:
    """Read LURD with counts, groups, white space and a `*` at the current position."""
    if is_reverse_game(text):
        raise InputError("this is a reverse-mode game, which cannot be replayed")
    text = "".join(narrow(text).split())
    if odd := re.search(r"[^lurdLURD0-9()*]", text):
        raise InputError(f"{odd[0]!r} at position {odd.start() + 1} is not a move (l, u, r or d)")
    too_long = f"more moves than the limit of {MAX_MOVES:,}"
    played, _, redo = expand(text, MAX_MOVES + ("*" in text), too_long).partition("*")
    if "*" in redo:
        raise InputError("more than one '*' marks the current position")
    return Moves(played + redo, len(played))
