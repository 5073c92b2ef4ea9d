"""What Sokoban tells the rest of tuigrid."""

from datetime import date
from typing import Any

from tuigrid.core.message import Message
from tuigrid.games.sokoban import sources
from tuigrid.games.sokoban.rules import SokobanRules, TitledBoard
from tuigrid.games.sokoban.saved import solutions, standing
from tuigrid.games.sokoban.saved.bookmarks import SokobanNotes, with_bookmarks_of
from tuigrid.session.merging import Merging
from tuigrid.session.spec import GameSpec, Progress
from tuigrid.storage.statistics import Measure
from tuigrid.storage.store import Store
from tuigrid.ui.terminal import palette


def _daily(day: date) -> TitledBoard:
    from tuigrid.games.sokoban.endless import daily_job, daily_selection

    making = daily_job(day)
    return daily_selection(making.function(lambda share: None, *making.arguments)).start


def _progress(store: Store) -> Progress:
    """Through the collection last played."""
    solved = len(standing.won(store))
    for place in sources.places(store, 1):
        here, total = place.solved, place.total
        text = Message("{here}/{total} solved", here=here, total=total)
        if solved > here:
            text = Message("{here}/{total}, {solved} in all", here=here, total=total, solved=solved)
        resume = Message("{title}, level {number}", title=place.title, number=place.number)
        return Progress(text, here / max(total, 1), resume)
    return Progress(
        Message("{solved} solved", solved=solved) if solved else Message("Not begun"), 0
    )


def _bookmarks_become_notes(save: dict[str, Any]) -> dict[str, Any]:
    return save | {"notes": {"bookmarks": save.get("bookmarks")}}


def _both_sets_of_levels(here: bytes, imported: bytes) -> bytes:
    from tuigrid.games.sokoban.authoring.collections import joined_files

    return joined_files(here, imported)


SPEC = GameSpec(
    name=sources.GAME,
    title=Message("Sokoban"),
    blurb=Message("Push every box onto a goal"),
    colour=palette.GOLD,
    rules=[SokobanRules()],
    measure=Measure("moves", Message("Moves")),
    daily=_daily,
    progress=_progress,
    notes=SokobanNotes,
    migrations=[_bookmarks_become_notes],
    merging=Merging(
        absorb=with_bookmarks_of,
        lists={"place:": sources.further_place, solutions.PREFIX: solutions.join_saves},
        files={f"library/{sources.OWN.name}": _both_sets_of_levels},
    ),
    slot_names_start=True,
)
