"""A walk in numbers: for the sidebar, and for the dialog at the exit."""

from collections.abc import Iterable, Sequence

from tuigrid.core.message import Words
from tuigrid.core.text import duration
from tuigrid.games.maze.rules import Course, MazeSession
from tuigrid.games.maze.spec import SPEC
from tuigrid.storage.records import Record
from tuigrid.ui.dialogs.common import Choice, Question
from tuigrid.ui.sidebar.bests import against_best, best_row
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Gap, Heading, Need, Part, Row, Stats, Text, history

ARROWS = dict(zip("udlr", "↑↓←→", strict=True))


def titles(course: Course, solver: Words = "") -> Iterable[Part]:
    """While a `solver` is at work it takes the caption's row."""
    title, caption = course.title, f"{course.maze.width}x{course.maze.height} blocks"
    if recipe := course.recipe:
        title, caption = recipe.short_title, f"Seed {recipe.seed}"
        if recipe.braid:
            caption = f"Seed {recipe.seed}, {recipe.braid:.0%} braid"
    yield Heading(title, "accent")
    yield Text(solver or caption, "info" if solver else "muted", most=1).needed(Need.MUCH)
    yield Gap()


def steps_row(steps: int, shortest: int | None) -> Part:
    return Stats(("Steps", steps), ("Shortest", {None: "?", -1: "none"}.get(shortest, shortest)))


def for_replay(session: MazeSession) -> Iterable[Part]:
    shortest = session.record.stats.get("shortest") if session.record else None
    yield Stats(("Steps", session.moves), ("Shortest", shortest or "unknown"))
    yield from (Gap(), *history(session, ARROWS.__getitem__))


def best_of(records: Sequence[Record]) -> Part:
    if not (holder := SPEC.measure.best(records)):
        return best_row("", records)
    return best_row(f"{duration(holder.stats['seconds'])}, {holder.stats.get('steps', 0)} steps")


def victory(record: Record, earlier: Sequence[Record], choices: Sequence[Choice]) -> Question:
    steps, seconds = record.stats["steps"], record.stats["seconds"]
    shortest = record.stats.get("shortest")
    on_steps = Span(f"the shortest is {shortest}" if shortest else "", "muted")
    if steps == shortest:
        on_steps = Span("★ the shortest way", "accent")
    on_time = against_best(SPEC.measure, record, earlier)
    parts: list[Part] = [
        Text(record.title, bold=True, most=1),
        Gap(),
        Row(Span(f"{steps:>7} ", bold=True), Span("steps   "), on_steps),
        Row(Span(f"{duration(seconds):>7} ", bold=True), Span("taken   "), on_time),
    ]
    if record.assisted:
        parts += Gap(), Text("Finished with help, so it sets no record.", "muted")
    return Question("Reached the exit", parts, *choices, tone="good")
