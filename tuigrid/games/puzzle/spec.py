"""What the puzzle tells the rest of tuigrid."""

from tuigrid.core.message import Message
from tuigrid.games.puzzle import GAME
from tuigrid.games.puzzle.rules import Deal, PuzzleRules, game_title, scramble
from tuigrid.games.puzzle.saved_games import Latest, PuzzleNotes, daily_seed, one_clock_and_notes
from tuigrid.session.merging import Merging
from tuigrid.session.spec import GameSpec, Progress
from tuigrid.storage.statistics import Measure
from tuigrid.storage.store import Store
from tuigrid.ui.terminal import palette


def _progress(store: Store) -> Progress:
    if not (latest := store.load(GAME, "latest", Latest)):
        return Progress(Message("Not begun"), 0)
    if latest.placed >= (tiles := latest.width * latest.height - 1):
        return Progress(Message("Solved"), 1)
    name = game_title(f"{latest.width}x{latest.height}", latest.title)
    text = Message("{placed}/{tiles} in place", placed=latest.placed, tiles=tiles)
    return Progress(text, latest.placed / tiles, name)


SPEC = GameSpec(
    name=GAME,
    title=Message("Puzzle"),
    blurb=Message("Slide the picture together"),
    colour=palette.PINK,
    rules=[PuzzleRules()],
    measure=Measure("moves", Message("Moves")),
    daily=lambda day: Deal(scramble(4, 4, daily_seed(day))),
    progress=_progress,
    merging=Merging(spare="replaced"),
    notes=PuzzleNotes,
    migrations=[one_clock_and_notes],
)
