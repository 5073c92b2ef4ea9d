"""How the browser writes a collection or a level: as a row, and under the preview."""

from collections.abc import Iterable

from tuigrid.core.text import count
from tuigrid.games.sokoban.library.index import Entry
from tuigrid.games.sokoban.library.listing import Listing
from tuigrid.games.sokoban.sources import Source
from tuigrid.games.sokoban.spec import PUSHES
from tuigrid.storage.statistics import MOVES
from tuigrid.ui.input.actions import Action
from tuigrid.ui.sidebar.lines import Line, Span, spread
from tuigrid.ui.sidebar.parts import Meter, Part, Row, Text


def collection_row(listing: Listing, source: Source, width: int) -> Line:
    solved, total = listing.tally(source)
    tally = Span(f"{solved}/{total} " if total else "", "muted")
    return spread((Span(listing.summary(source).title),), (tally,), width)


def about_collection(listing: Listing, source: Source) -> Iterable[Part]:
    summary, (solved, total) = listing.summary(source), listing.tally(source)
    yield Row(Span(summary.title, bold=True), Span(f"  {summary.author}", "muted"))
    yield Meter("Solved", f"{solved}/{total}", solved / max(total, 1))
    yield Text(" ".join(summary.notes.split()), "muted", most=2)


def level_row(listing: Listing, entry: Entry, width: int) -> Line:
    won, begun, favourites = listing.standing
    if entry.identity in won:
        mark = Span("✓ " if won[entry.identity] else "+ ", "good")
    elif entry.fault:
        mark = Span("✗ ", "bad")
    else:
        mark = Span("● " if entry.identity in begun else "  ", "info")
    by_pushes = sorted(listing.records(entry), key=lambda each: each.stats.get("pushes", 0))
    record = MOVES.best(by_pushes)  # of two with as few moves, it takes the first
    result = f"{record.stats['moves']}/{record.stats['pushes']} " if record else ""
    title = "" if entry.title.lstrip("0") == str(entry.number) else entry.title
    if listing.query.source:
        name: Line = Span(f"{entry.number:>3} ", "muted"), Span(title)
    elif title and listing.query.like is None:
        name = Span(title), Span(f"  {entry.collection}", "muted")
    else:
        name = Span(entry.collection), Span(f" {entry.number}", "muted")
    star = Span("★ " if entry.identity in favourites else "", "accent")
    return spread((mark, *name), (star, Span(result, "muted")), width)


def about_level(listing: Listing, entry: Entry, show_copies: Action) -> Iterable[Part]:
    level, records = entry.level, listing.records(entry)
    yield Row(Span(str(level.name), bold=True), Span(f"  {level.author}", "muted"))
    if entry.fault:
        yield Text(f"Cannot be played: {entry.fault}", "bad", most=2)
        return
    size = "{}x{}, {}".format(*level.size, count(level.boxes, "box"))
    if (moves := MOVES.best(records)) and (pushes := PUSHES.best(records)):
        size += f". Best: {moves.stats['moves']} moves, {pushes.stats['pushes']} pushes"
    yield Text(size, "muted", most=1)
    others = listing.copies(entry) - 1
    also = Span(f"Also in {count(others, 'other place')}", "info", action=show_copies)
    where = Span(f"{entry.collection}, level {entry.number}", "muted")
    yield Row(where, right=(also,) if others > 0 else ())
