"""What a paste means: a level, dropped files, or moves."""

import os

from tuigrid.core.errors import InputError
from tuigrid.core.files import QUICK_TO_READ, dropped_paths
from tuigrid.core.text import split_lines
from tuigrid.games.sokoban.files.boards import find_boards
from tuigrid.games.sokoban.files.text import parse_games
from tuigrid.games.sokoban.notation import Moves, parse_moves
from tuigrid.games.sokoban.rules import Board, Position, verify
from tuigrid.games.sokoban.sources import Source


def pasted_levels(text: str) -> list[Source]:
    """The files that were dropped, or the boards that were pasted."""
    small = len(text) < QUICK_TO_READ
    if small and ("/" in text or "\\" in text):
        paths = [os.path.expanduser(path) for path in dropped_paths(text)]
        if all(os.path.isabs(path) and os.path.exists(path) for path in paths):
            return list(map(Source.file, paths))
    walls = "#" in text or "W" in text
    if "XXX" in text or (walls and (not small or any(find_boards(split_lines(text))))):
        return [Source.pasted(text)]
    return []


def pasted_moves(text: str) -> Moves:
    """Bare, or with a title and notes. Of several solutions, the first."""
    try:
        return parse_moves(text)
    except InputError as error:
        if games := parse_games(text):
            return parse_moves(games[0].moves)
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
