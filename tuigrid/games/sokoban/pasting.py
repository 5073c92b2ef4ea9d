"""What a paste means: a level, a dropped file, or moves."""

import os
import re

from tuigrid.core.errors import InputError
from tuigrid.core.text import unquoted
from tuigrid.games.sokoban.notation import Moves, parse_moves
from tuigrid.games.sokoban.rules import Board, Position, verify
from tuigrid.games.sokoban.sources import Source

_LABEL = re.compile(r"\A\s*(?:solution|moves)[^:\n]{0,60}[:\n]", re.IGNORECASE)


def read_paste(text: str) -> Source | Moves:
    dropped = os.path.expanduser(unquoted(text))
    if os.path.isabs(dropped) and os.path.exists(dropped):
        return Source.file(dropped)
    text = _LABEL.sub("", text)
    if "#" in text or "W" in text:
        return Source.pasted(text)
    try:
        return parse_moves(text)
    except InputError as error:
        raise InputError(f"that is neither a level nor moves: {error.cause}") from None


def line_from(board: Board, played: str, moves: Moves) -> tuple[Moves, int]:
    """The whole line, and where to start it. Moves go on from here, unless they win afresh.

    Raises InputError if they are not possible.
    """
    if played and verify(board, moves.letters).status != "solved":
        onward = Position(board).play(played + moves.letters)
        if len(onward) == len(played) + len(moves.letters):
            return Moves(onward, len(played) + moves.cursor), len(played)
    letters = Position(board).play(moves.letters)
    if (legal := len(letters)) < len(moves.letters):
        raise InputError(f"move {legal + 1} ({moves.letters[legal]}) is not possible on this level")
    return Moves(letters, moves.cursor), 0
