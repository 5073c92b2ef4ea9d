"""A session of solves: its averages, its trend and its list."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from textual.widget import Widget

from tuigrid.games.puzzle.rules import Board, Deal
from tuigrid.games.puzzle.spec import SPEC
from tuigrid.games.puzzle.times import AVERAGES, DNF, Series, pace, rolling, written
from tuigrid.session.replay import Replay
from tuigrid.storage.records import Record
from tuigrid.storage.statistics import Measure
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.screens.replay import ReplayScreen
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.panel import Panel
from tuigrid.ui.sidebar.parts import Gap, Need, Part, Row, Text
from tuigrid.ui.sidebar.trend import Trend

_TIME = Measure("seconds", "Time", show=written)
_COLUMNS = "{:>4}{:>10}{:>7}{:>7}{:>10}{:>10}"


class Times(Menu):
    """Lists a session's solves, the latest first. Choosing a solve replays it.

    `renewed` is called when the player begins a new session.
    """

    def __init__(
        self,
        series: Series,
        game: type[GameScreen[Deal, Board, int]],
        renewed: Callable[[], object],
    ) -> None:
        def watch(record: Record) -> None:
            self.app.push_screen(ReplayScreen(Replay(SPEC, record), game))

        def anew() -> None:
            series.begin_anew()
            renewed()

        times, choices = series.times, []
        rows = zip(series.solves, times, rolling(times, 5), rolling(times, 12), strict=True)
        for number, (record, time, *averages) in enumerate(rows, 1):
            moves, seconds = (record.stats.get(stat, 0) for stat in ("moves", "seconds"))
            cells = number, written(time), moves, pace(moves, seconds), *map(written, averages)
            choices.append(
                Choice(
                    _COLUMNS.format(*cells),
                    partial(watch, record),
                    detail="help" if record.assisted else "",
                    ink="muted" if time == DNF else "text",
                )
            )
        choices = [Choice("Begin a new session", anew, "n"), *reversed(choices)]
        super().__init__(f"Session: {series.board}", choices, min(len(times), 1), width=60)
        self._parts = list(_summary(times))
        self._summary = Panel(lambda target: None)

    def content(self) -> Iterable[Widget]:
        return self._summary, *super().content()

    def rows_wanted(self, width: int) -> int:
        self._summary.show(self._parts)
        rows = min(self._summary.rows_wanted(width), max(self.app.size.height - 11, 3))
        self._summary.styles.height = rows
        return rows + min(len(self.choices), 16)


def _summary(times: list[float]) -> Iterator[Part]:
    if not times:
        yield from (Text("No solves yet. Each shuffle that you begin counts.", "muted"), Gap())
        return

    def row(label: str, cells: Iterable[str], bold: bool = True) -> Row:
        text = "".join(f"{cell:>10}" for cell in cells)
        return Row(Span(f"{label:<6}", "muted"), Span(text, "text" if bold else "muted", bold=bold))

    columns: list[Sequence[float | None]] = [times, *(rolling(times, of) for of in AVERAGES)]
    bests = (min((t for t in column if t is not None), default=None) for column in columns)
    yield row("", ("Single", *(f"Ao{of}" for of in AVERAGES)), bold=False)
    yield row("Latest", (written(column[-1]) for column in columns))
    yield row("Best", map(written, bests))
    yield Gap()
    if finished := [time for time in times if time != DNF]:
        yield from (Trend(finished, _TIME, SPEC.colour, 5).needed(Need.SOME), Gap())
    yield Row(Span(" " + _COLUMNS.format("No.", "Time", "Moves", "TPS", "Ao5", "Ao12"), "muted"))
