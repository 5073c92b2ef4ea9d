"""The parts of Sokoban's sidebar, for play and for replays."""

from collections.abc import Iterable, Sequence

from tuigrid.games.sokoban.rules import SokobanSession
from tuigrid.games.sokoban.sources import Selection
from tuigrid.games.sokoban.spec import PUSHES
from tuigrid.storage.records import Record
from tuigrid.storage.statistics import MOVES
from tuigrid.ui.sidebar.bests import best_row
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Gap, Heading, Meter, Part, Row, Stats, Text, history


def titles(selection: Selection, solved: int, favourite: bool) -> Iterable[Part]:
    _, collection, level = selection
    yield Heading(collection.title or "Sokoban", "accent")
    yield Text("" if level.title.isdecimal() else level.title, bold=True, most=2)
    yield Text(level.author, "muted", most=1)
    yield Gap()
    yield Row(
        Span("Level ", "muted"),
        Span(f"{level.number}/{len(collection.levels)}", bold=True),
        Span(" ★" if favourite else "", "accent"),
        right=(Span(f"{solved} solved", "good"),) if solved else (),
    )


def figures(
    completed: int, goals: int, moves: int, pushes: int, pulling: bool = False
) -> Iterable[Part]:
    if pulling:
        yield Heading("Reverse", "info")
    yield Meter("Completed", f"{completed}/{goals}", completed / goals)
    yield Stats(("Moves", moves), ("Pulls" if pulling else "Pushes", pushes))


def best_of(records: Sequence[Record]) -> Part:
    moves, pushes = MOVES.best(records), PUSHES.best(records)
    if not (moves and pushes):
        return best_row("", records)
    fewest = moves.stats["moves"], pushes.stats["pushes"]
    long = sum(len(str(figure)) for figure in fewest) > 5  # the words would not fit at 80 columns
    return best_row(("{}/{}" if long else "{} moves, {} pushes").format(*fewest))


def for_replay(session: SokobanSession) -> Iterable[Part]:
    position = session.state
    yield from figures(position.placed, len(position.board.goals), position.moves, position.pushes)
    yield from (Gap(), *history(session))
