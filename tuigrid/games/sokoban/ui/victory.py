"""The dialog on winning a level: the result against the best."""

from collections.abc import Sequence

from tuigrid.core.record import Record, best
from tuigrid.ui.dialogs import Choice, Dialog
from tuigrid.ui.lines import Span
from tuigrid.ui.parts import Gap, Part, Row, Text


def victory(record: Record, earlier: Sequence[Record], choices: Sequence[Choice]) -> Dialog:
    parts: list[Part] = [Text(record.title, bold=True, most=1), Gap()]
    for stat in ("moves", "pushes"):
        value, holder = record.stats[stat], best(earlier, stat)
        if holder and value == holder.stats[stat]:
            verdict = Span("equals your best", "muted")
        elif holder and (value > holder.stats[stat] or record.assisted):
            verdict = Span(f"your best is {holder.stats[stat]}", "muted")
        elif record.assisted:
            verdict = Span("")
        else:
            verdict = Span(
                "★ new best" + (f", was {holder.stats[stat]}" if holder else ""), "accent"
            )
        parts.append(Row(Span(f"{value:>5} ", bold=True), Span(f"{stat:<9}"), verdict))
    if record.assisted:
        parts += Gap(), Text("Solved with help, so it sets no record.", "muted")
    return Dialog("Level complete", parts, *choices, ink="good")
