"""The sidebar's figures: bests and averages, and the result of a win."""

from collections.abc import Iterator, Sequence

from tuigrid.core.text import count, duration
from tuigrid.games.puzzle.saved_games import PuzzleSession
from tuigrid.storage.records import Record, best
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Gap, Meter, Part, Row, Stats, history
from tuigrid.ui.terminal.palette import Colour

_STATS = ("moves", "seconds")


def in_place(placed: int, tiles: int) -> Meter:
    return Meter("In place", f"{placed}/{tiles}", placed / tiles)


def for_replay(session: PuzzleSession) -> Iterator[Part]:
    yield in_place(session.state.placed, len(session.state.tiles) - 1)
    yield Stats(("Moves", session.moves))
    yield from (Gap(), *history(session, cells=3))


def standings(records: Sequence[Record]) -> list[Part]:
    """The fewest moves and the least time, which may be from different games, and recent means."""
    fair = [record for record in records if best([record], *_STATS)]

    def row(label: str, text: str, ink: Colour) -> Row:
        return Row(Span(f"{label:<8}", "muted"), Span(text, ink, bold=ink != "faint"))

    if fair:
        moves, seconds = (min(record.stats[stat] for record in fair) for stat in _STATS)
        rows = [row("Best", f"{count(int(moves), 'move')}, {duration(seconds)}", "good")]
    else:
        rows = [row("Best", "with help" if records else "none yet", "faint")]
    for games in (5, 12):
        if len(fair) < games:
            rows.append(row(f"Avg {games}", f"after {games - len(fair)} more", "faint"))
        else:
            moves, seconds = (sum(r.stats[stat] for r in fair[-games:]) / games for stat in _STATS)
            rows.append(row(f"Avg {games}", f"{moves:,.0f} moves, {duration(seconds)}", "text"))
    return [*rows]


def new_bests(record: Record, earlier: Sequence[Record]) -> str:
    """Which bests a win has set, in words."""
    beaten = [
        name
        for stat, name in zip(_STATS, ("moves", "time"), strict=True)
        if not (holder := best(earlier, stat)) or record.stats[stat] < holder.stats[stat]
    ]
    return "" if record.assisted or not beaten else f"★ new best {' and '.join(beaten)}"


def verdict(
    session: PuzzleSession, shortest: int | None, good_length: int | None, bests: str
) -> Iterator[Part]:
    """A win against the optimum."""
    if shortest is not None:
        extra = session.moves - shortest
        yield Row(
            Span("Optimum ", "muted"),
            Span(str(shortest), bold=True),
            Span(f"  you +{extra}" if extra else "  perfect", "muted" if extra else "accent"),
        )
    elif good_length is not None:
        yield Row(Span("Optimum ", "muted"), Span(f"{good_length} or fewer", bold=True))
    else:
        yield Row(Span("Optimum ", "muted"), Span("not known yet", "faint"))
    if session.assisted:
        yield Row(Span("With help, so no record", "muted"))
    elif bests:
        yield Row(Span(bests, "accent"))
