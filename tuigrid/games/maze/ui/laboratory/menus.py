"""Choosing a solver: from a list, by A*'s settings, or from a table that compares them all."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label

from tuigrid.core.errors import InputError
from tuigrid.core.message import Message, Words
from tuigrid.games.maze.laboratory.scoring import Score
from tuigrid.games.maze.solvers import MAX_WEIGHT, SOLVERS, Method
from tuigrid.games.maze.solvers.ranking import HEURISTICS
from tuigrid.ui.dialogs.common import Choice, Menu, Prompt
from tuigrid.ui.dialogs.dialog import Dialog
from tuigrid.ui.sidebar.lines import Line, Span, fit

Use = Callable[[Method], object]
_WEIGHTS = {
    0.5: "Trusts the guess less: still cheapest, but more is visited.",
    1: "Plain A*: cheapest, as long as the guess is never too high.",
    2: "Quicker, and with a fair guess at most twice the cheapest.",
    5: "Nearly greedy: the cost so far hardly counts.",
}
_COLUMNS = {"steps": "Steps", "cost": "Cost", "visited": "Visited", "frontier": "Frontier"}
_NAME_WIDTH, _COLUMN_WIDTH = 22, 10


def solvers(title: str, current: Method, use: Use) -> Menu:
    methods = [current._replace(solver=name) for name in SOLVERS]
    choices = [Choice(each.title, partial(use, each), str(n)) for n, each in enumerate(methods, 1)]
    return Menu(title, choices, methods.index(current), [each.about for each in methods])


def _parse_weight(text: str) -> float:
    try:
        return Method(weight=float(text)).checked().weight
    except ValueError:
        cause = Message("Type a number from 0 to {most}, such as 1.5.", most=MAX_WEIGHT)
        raise InputError(cause) from None


def tune(current: Method, use: Use, show_dialog: Callable[[Dialog[Any]], None]) -> None:
    astar = current._replace(solver="astar")

    def choice(label: str, method: Method) -> Choice:
        return Choice(label, partial(use, method), detail="in use" if method == astar else "")

    def weigh(weight: float) -> None:
        use(astar._replace(weight=weight))

    def ask() -> None:
        about = "A* ranks squares by f = g + weight x h."
        show_dialog(Prompt("Weight", about, weigh, _parse_weight, f"{astar.weight:g}"))

    choices = [
        *(
            choice(f"Heuristic: {heuristic.title}", astar._replace(heuristic=name))
            for name, heuristic in HEURISTICS.items()
        ),
        *(choice(f"Weight {weight:g}", astar._replace(weight=weight)) for weight in _WEIGHTS),
        Choice("Another weight…", ask, detail="" if astar.weight in _WEIGHTS else "in use"),
    ]
    about: list[Words] = [*(each.about for each in HEURISTICS.values()), *_WEIGHTS.values(), ""]
    show_dialog(Menu("A*: f = g + weight x h", choices, 0, about))


class Table(Menu):
    """The lowest figure in each column is starred. Choosing a row watches that solver."""

    def __init__(self, scores: Sequence[Score], current: Method, use: Use) -> None:
        methods = [score.method for score in scores]
        super().__init__(
            "Every solver on this maze",
            [Choice(each.title, partial(use, each), str(n)) for n, each in enumerate(methods, 1)],
            methods.index(current),
            [each.about for each in methods],
            width=_NAME_WIDTH + len(_COLUMNS) * _COLUMN_WIDTH + 8,
        )
        self._scores = scores

    def content(self) -> Iterable[Widget]:
        heads = "".join(f"{heading} ".rjust(_COLUMN_WIDTH) for heading in _COLUMNS.values())
        return Label(Content("  Solver".ljust(_NAME_WIDTH + 2) + heads)), *super().content()

    def rows_wanted(self, width: int) -> int:
        return super().rows_wanted(width) + 1

    def row(self, index: int, width: int) -> Line:
        score, solved = self._scores[index], [s for s in self._scores if s.status == "solved"]
        spans = [*fit([Span(str(score.method.title))], _NAME_WIDTH)]
        for name in _COLUMNS:
            if (value := getattr(score, name)) is None:
                words = "gave up " if score.status == "gave-up" else "none "
                spans.append(Span(words.rjust(_COLUMN_WIDTH), "bad"))
            elif score in solved and value == min(getattr(each, name) for each in solved):
                spans.append(Span(f"{value}★".rjust(_COLUMN_WIDTH), "good", bold=True))
            else:
                spans.append(Span(f"{value} ".rjust(_COLUMN_WIDTH)))
        return tuple(spans)
