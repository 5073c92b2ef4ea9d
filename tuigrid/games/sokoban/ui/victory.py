"""The dialog on winning a level: the result against the best."""

from collections.abc import Callable, Sequence
from functools import partial

from tuigrid.storage.records import Record, best
from tuigrid.ui.dialogs.common import Choice, Dialog
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Gap, Part, Row, Text


def victory(
    record: Record, earlier: Sequence[Record] | None, choices: Sequence[Choice], *extra: Part
) -> Dialog:
    """`earlier` is None where no records are kept."""
    parts: list[Part] = [Text(record.title, bold=True, most=1), Gap()]
    for stat in ("moves", "pushes"):
        value, holder = record.stats[stat], best(earlier or (), stat)
        if holder and value == holder.stats[stat]:
            verdict = Span("equals your best", "muted")
        elif holder and (value > holder.stats[stat] or record.assisted):
            verdict = Span(f"your best is {holder.stats[stat]}", "muted")
        elif record.assisted or earlier is None:
            verdict = Span("")
        else:
            was = f", was {holder.stats[stat]}" if holder else ""
            verdict = Span(f"★ new best{was}", "accent")
        parts.append(Row(Span(f"{value:>5} ", bold=True), Span(f"{stat:<9}"), verdict))
    if record.assisted and earlier is not None:
        parts += Gap(), Text("Solved with help, so it sets no record.", "muted")
    return Dialog("Level complete", [*parts, *extra], *choices, ink="good")


def improvement(
    mine: str,
    by_moves: str,
    by_pushes: str,
    moves_proved: bool,
    pushes_proved: bool,
    watch: Callable[[str], None],
) -> Dialog:
    """A solution beside the shortest that were found."""

    def size(moves: str) -> tuple[int, int]:
        return len(moves), sum(map(str.isupper, moves))

    def row(label: str, moves: str, proved: bool = False) -> Row:
        figures = "{:>5} {:>6}".format(*size(moves))
        return Row(
            Span(f"{label:<14}"), Span(figures, bold=True), Span("  the optimum" * proved, "good")
        )

    parts = [
        Row(Span(" " * 14 + "moves pushes", "muted")),
        row("Yours", mine),
        row("Fewest moves", by_moves, moves_proved),
        row("Fewest pushes", by_pushes, pushes_proved),
    ]
    choices = []
    if size(by_moves) < size(mine):
        choices.append(Choice("Fewer moves", partial(watch, by_moves), "m"))
    if size(by_pushes)[1] < size(mine)[1]:
        choices.append(Choice("Fewer pushes", partial(watch, by_pushes), "p"))
    ending = Text("Watch one?" if choices else "Nothing shorter was found.", "muted")
    return Dialog("Shorter solutions", [*parts, Gap(), ending], *choices, Choice("Close"))
