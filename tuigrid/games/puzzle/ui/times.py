"""A session of solves: its averages, its trend and its list."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from textual.widget import Widget

from tuigrid.games.puzzle.rules import Board, Deal
from tuigrid.games.puzzle.spec import SPEC
from tuigrid.games.puzzle.times import (
    AVERAGES,
    DNF,
    TIME,
    Series,
    best_of,
    pace,
    rolling,
    time_of,
    written,
)
from tuigrid.session.replay import Replay
from tuigrid.storage.records import Record
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.screens.replay import ReplayScreen
from tuigrid.ui.sidebar.bests import Trend
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.panel import Panel
from tuigrid.ui.sidebar.parts import Gap, Need, Part, Row, Text

_TIME = TIME._replace(show=written)
_COLUMNS = "{:>4}{:>10}{:>7}{:>7}{:>10}{:>10}"


class Times(Menu):
    """Lists one session's solves, the latest first. Choosing a solve replays it."""

    def __init__(self, series: Series, screen: GameScreen[Deal, Board, int], back: int = 0) -> None:
        """`back` counts the sessions since the one to show."""

        def watch(record: Record) -> None:
            self.app.push_screen(ReplayScreen(Replay(SPEC, record), type(screen)))

        def show(back: int) -> None:
            screen.show_dialog(Times(series, screen, back))

        sessions = series.sessions()
        solves, earlier = sessions[-1 - back], len(sessions) - back - 1
        times, choices = [time_of(record) for record in solves], []
        rows = zip(solves, times, rolling(times, 5), rolling(times, 12), strict=True)
        for place, (record, time, *averages) in enumerate(rows, 1):
            moves, seconds = (record.stats.get(stat, 0) for stat in ("moves", "seconds"))
            cells = place, written(time), moves, pace(moves, seconds), *map(written, averages)
            choices.append(
                Choice(
                    _COLUMNS.format(*cells),
                    partial(watch, record),
                    detail="help" if record.assisted else "",
                    ink="muted" if time == DNF else "text",
                )
            )
        above = [Choice("Begin a new session", series.begin_anew, "n")]
        if back:
            above = [Choice("The session after this", partial(show, back - 1), "l")]
        if earlier:
            above.append(Choice("The session before this", partial(show, back + 1), "e"))
        title = f"Session {earlier + 1}" if sessions[1:] else "Session"
        chosen = len(above) if times else 0
        super().__init__(f"{title}: {series.board}", [*above, *choices[::-1]], chosen, width=60)
        self._parts = list(_summary(solves, sessions))
        self._summary = Panel(lambda target: None)

    def content(self) -> Iterable[Widget]:
        return self._summary, *super().content()

    def rows_wanted(self, width: int) -> int:
        self._summary.show(self._parts)
        rows = min(self._summary.rows_wanted(width), max(self.app.size.height - 11, 3))
        self._summary.styles.height = rows
        return rows + min(len(self.choices), 16)


def _summary(solves: Sequence[Record], sessions: Sequence[Sequence[Record]]) -> Iterator[Part]:
    if not any(sessions):
        yield from (Text("No solves yet. Each shuffle that you begin counts.", "muted"), Gap())
        return

    def row(label: str, cells: Iterable[str], bold: bool = True) -> Row:
        text = "".join(f"{cell:>10}" for cell in cells)
        return Row(Span(f"{label:<6}", "muted"), Span(text, "text" if bold else "muted", bold=bold))

    times = [time_of(record) for record in solves]
    columns: list[Sequence[float | None]] = [times, *(rolling(times, of) for of in AVERAGES)]
    yield row("", ("Single", *(f"Ao{of}" for of in AVERAGES)), bold=False)
    yield row("Latest", (written(column[-1] if column else None) for column in columns))
    for label, among in (("Best", [solves]), ("Ever", sessions)):
        yield row(label, (written(best_of(among, of)) for of in (1, *AVERAGES)))
    yield Gap()
    if finished := [time for time in times if time != DNF]:
        yield from (Trend(finished, _TIME, SPEC.colour, 5).needed(Need.SOME), Gap())
    yield Row(Span(" " + _COLUMNS.format("No.", "Time", "Moves", "TPS", "Ao5", "Ao12"), "muted"))
