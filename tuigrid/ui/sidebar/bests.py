"""How every game shows its best, and a result beside it."""

from collections.abc import Sequence

from tuigrid.storage.records import Record
from tuigrid.storage.statistics import Measure, Verdict
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Part, Stats


def best_row(best: str, records: Sequence[Record] = ()) -> Part:
    """`best` is empty if none of the `records` counts."""
    if best:
        return Stats(("Best", best), ink="good")
    return Stats(("Best", "with help" if any(r.won for r in records) else "none yet"), ink="faint")


def against_best(measure: Measure, record: Record, earlier: Sequence[Record]) -> Span:
    verdict, was = measure.compare(record, earlier)
    if verdict is Verdict.NEW_BEST:
        return Span(
            "★ new best" if was is None else f"★ new best, was {measure.show(was)}", "accent"
        )
    if was is None:
        return Span("")
    equal = verdict is Verdict.EQUAL
    return Span("equals your best" if equal else f"your best is {measure.show(was)}", "muted")
