"""Levels and moves going in and out of the screen: clipboard, export and stored solutions."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tuigrid.core.errors import InputError
from tuigrid.core.files import write_whole
from tuigrid.core.text import count, unquoted
from tuigrid.games.sokoban import library
from tuigrid.games.sokoban.files.writing import format_of, level_text, write_collection
from tuigrid.games.sokoban.notation import Moves, is_reverse_game, parse_moves
from tuigrid.games.sokoban.rules import verify
from tuigrid.games.sokoban.sources import Source
from tuigrid.ui.dialogs.common import Choice, Menu

if TYPE_CHECKING:
    from tuigrid.games.sokoban.ui.screen import SokobanScreen


_LABEL = re.compile(r"\A\s*(?:solution|moves)[^:\n]{0,60}[:\n]", re.IGNORECASE)


def copy_level(screen: SokobanScreen) -> None:
    screen.copy(level_text(replace(screen.level, notes=""), "xsb"), "the level")


def paste(screen: SokobanScreen, text: str) -> None:
    """A level or a dropped file opens. Moves go on from here, unless they win from the start."""
    dropped = os.path.expanduser(unquoted(text))
    is_file = os.path.isabs(dropped) and os.path.exists(dropped)
    text = text if is_file else _LABEL.sub("", text)
    if is_file or "#" in text or "W" in text:
        source = Source.file(dropped) if is_file else Source.pasted(text)
        collection = source.read()
        screen.open(source, collection)
        return
    try:
        moves = parse_moves(text)
    except InputError as error:
        raise InputError(f"that is neither a level nor moves: {error.cause}") from None
    board, here = screen.attempt.board, screen.attempt.played
    wins = verify(board, moves.letters).status == "solved"
    if here and not wins and verify(board, here + moves.letters).status != "illegal":
        screen.replay(Moves(here + moves.letters, len(here) + moves.cursor), len(here))
    elif moves.letters:
        screen.replay(moves)


def solutions(screen: SokobanScreen) -> None:
    def watch(text: str) -> None:
        screen.replay(parse_moves(text))

    def mark_solved() -> None:
        found = library.import_solutions(screen.store, screen.collection, screen.shell.clock.wall())
        screen.open(screen.source, screen.collection, screen.level)
        screen.say(f"The file solves {count(found, 'level')}: marked as solved with help.", "good")

    choices = [
        Choice(game.title, partial(watch, game.moves), detail=count(len(game.moves), "move"))
        for game in library.own_solutions(screen.store, screen.level)
    ]
    for game in screen.level.games:
        detail = "reverse mode: skipped" if is_reverse_game(game.moves) else "in the file"
        choices.append(Choice(game.title or "Solution", partial(watch, game.moves), detail=detail))
    if screen.source.kind in ("file", "library") and any(
        lv.games for lv in screen.collection.levels
    ):
        choices.append(Choice("Import all the file's solutions", mark_solved))
    if choices:
        screen.app.push_screen(Menu("Solutions", choices))
    else:
        screen.say("The file has no solution for this level, and you have no best yet.", "muted")


def export(screen: SokobanScreen) -> None:
    def write(mine: bool, path: Path) -> None:
        chosen = screen.collection.playable()
        chosen = library.with_own_solutions(screen.store, chosen) if mine else chosen
        write_whole(path, write_collection(chosen, format_of(path)))
        left = len(screen.collection.levels) - len(chosen.levels)
        note = f", leaving out {left} that cannot be played" * (left > 0)
        screen.say(f"Wrote {count(len(chosen.levels), 'level')} to {path.name}{note}.", "good")

    def ask(suffix: str, mine: bool) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_save

        name = screen.collection.title.replace("/", " ")[:60] + suffix
        pick_to_save(screen, "Export the collection", name, partial(write, mine))

    choices = [
        Choice("XSB", partial(ask, ".xsb", False), detail="levels and notes"),
        Choice(".sok", partial(ask, ".sok", False), detail="and the file's solutions"),
        Choice(".sok with your solutions", partial(ask, ".sok", True)),
        Choice("SLC", partial(ask, ".slc", False), detail="XML"),
    ]
    screen.app.push_screen(Menu("Export this collection as", choices))
