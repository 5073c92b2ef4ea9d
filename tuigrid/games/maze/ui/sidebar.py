"""A walk in numbers: for the sidebar, and for the dialog at the exit."""

from collections.abc import Iterable, Sequence

from tuigrid.core.text import duration
from tuigrid.games.maze.walk import Walk
from tuigrid.storage.records import Record, best
from tuigrid.ui.dialogs.common import Choice, Dialog
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Gap, Meter, Part, Row, Stats, Text


def figures(walk: Walk) -> Iterable[Part]:
    shortest = walk.bearings.shortest if walk.bearings else "?"
    yield Stats(("Steps", walk.steps), ("Shortest", "none" if shortest == -1 else shortest))
    yield Stats(("Time", duration(walk.seconds)))
    yield Meter("Progress", f"{int(100 * walk.progress)}%", walk.progress)


def best_of(records: Sequence[Record]) -> Part:
    if holder := best(records, "seconds", "steps"):
        shown = f"{duration(holder.stats['seconds'])}, {holder.stats['steps']} steps"
        return Stats(("Best", shown), ink="good")
    return Stats(("Best", "with help" if records else "none yet"), ink="faint")


def victory(record: Record, earlier: Sequence[Record], choices: Sequence[Choice]) -> Dialog:
    steps, seconds = record.stats["steps"], record.stats["seconds"]
    shortest, holder = record.stats.get("shortest"), best(earlier, "seconds")
    on_steps = Span(f"the shortest is {shortest}" if shortest else "", "muted")
    if steps == shortest:
        on_steps = Span("★ the shortest way", "accent")
    was = duration(holder.stats["seconds"]) if holder else ""
    on_time = Span(f"your best is {was}" if holder else "", "muted")
    if not record.assisted and (not holder or seconds < holder.stats["seconds"]):
        on_time = Span("★ new best" + f", was {was}" * bool(holder), "accent")
    parts: list[Part] = [
        Text(record.title, bold=True, most=1),
        Gap(),
        Row(Span(f"{steps:>7} ", bold=True), Span("steps   "), on_steps),
        Row(Span(f"{duration(seconds):>7} ", bold=True), Span("taken   "), on_time),
    ]
    if record.assisted:
        parts += Gap(), Text("Finished with help, so it sets no record.", "muted")
    return Dialog("Reached the exit", parts, *choices, ink="good")
