"""The home screen: a card for each game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult

from tuigrid.core.geometry import Direction
from tuigrid.core.store import APP
from tuigrid.ui.action_screen import ActionScreen
from tuigrid.ui.actions import BACK, EVERYWHERE, MOVES, Action
from tuigrid.ui.entry import Game, Progress
from tuigrid.ui.lines import Line, Span, bar, centred, fit, on, spread, still
from tuigrid.ui.logo import Logo
from tuigrid.ui.palette import Colour, Looks
from tuigrid.ui.parts import Part, Row
from tuigrid.ui.scene import Scene
from tuigrid.ui.surface import Panel


class Card(NamedTuple):
    name: str
    title: str
    blurb: str
    colour: int
    art: Scene
    progress: Progress
    open: Callable[[], ActionScreen]


class _Cards(Part):
    """The logo over a grid of cards, as large as the room allows; a list where there is little."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards, self.chosen, self.height, self.columns = cards, 0, 0, 1
        self._pictures: dict[tuple[object, ...], list[Line]] = {}

    def lines(self, width: int, looks: Looks) -> list[Line]:
        if width < 60 or self.height < 18:
            return self._list(width)
        self.columns = min(len(self.cards), 3)
        rows = -(-len(self.cards) // self.columns)
        roomy = self.height >= 34
        logo = self._picture(_LOGO, width, 7 if roomy else 3, looks)
        if looks.plain and not roomy:
            logo = [centred((Span("t u i g r i d", "accent", bold=True),), width), ()]
        head = [(), *logo] if self.height >= 22 else []
        gap = 2 if width >= 100 else 1
        height = min((self.height - len(head)) // rows - (roomy or rows == 1), 22)
        across = min((width + gap) // self.columns - gap, 3 * height)
        lines: list[Line] = list(head)
        for first in range(0, len(self.cards), self.columns):
            indexes = range(first, min(first + self.columns, len(self.cards)))
            drawn = [self._card(index, across, height, looks) for index in indexes]
            lines += [()] * roomy
            for pieces in zip(*drawn, strict=True):
                row = [span for piece in pieces for span in (*piece, Span(" " * gap))]
                lines.append(centred(tuple(row[:-1]), width))
        return [()] * ((self.height - len(lines)) // 2) + lines

    def _picture(self, scene: Scene, width: int, height: int, looks: Looks) -> list[Line]:
        key = (scene, width, height, looks)
        if len(self._pictures) > 40:
            self._pictures.clear()
        if key not in self._pictures:
            self._pictures[key] = still(scene, width, height, looks)
        return self._pictures[key]

    def _card(self, index: int, width: int, height: int, looks: Looks) -> list[Line]:
        card, lit = self.cards[index], index == self.chosen
        colour, inner = looks.legible(card.colour), width - 4
        text, share, resume = card.progress
        verb = f"{'▶ ' * lit}{'Continue' if resume else 'Play'}"
        title = Span(card.title, colour, bold=True)
        words = [spread((title,), (Span(verb, "accent" if lit else "muted", bold=lit),), inner)]
        if height >= 13:
            words.append((Span(resume or card.blurb, "text"),))
        room = inner - len(text) - 1
        meter = bar(share, room, colour, looks) if room >= 4 else ()
        words.append((Span(text + " " * bool(meter), "muted"), *meter))
        art = self._picture(card.art, width - 2, height - 2 - len(words), looks)
        edge: Colour = colour if lit else "raised"
        corners, level, side = ("┏┓┗┛", "━", "┃") if lit else ("╭╮╰╯", "─", "│")
        body = [*art, *((Span(" "), *fit(line, inner), Span(" ")) for line in words)]
        lines = [
            (Span(corners[0] + level * (width - 2) + corners[1], edge),),
            *((Span(side, edge), *line, Span(side, edge)) for line in body),
            (Span(corners[2] + level * (width - 2) + corners[3], edge),),
        ]
        return [on(line, "backdrop", "open", index) for line in lines]

    def _list(self, width: int) -> list[Line]:
        self.columns = 1
        lines = [
            on(
                spread(
                    (Span("▶ " if index == self.chosen else "  ", "accent"), Span(card.title)),
                    (Span(card.progress.text if width > 36 else "", "muted"),),
                    width,
                ),
                "backdrop",
                "open",
                index,
            )
            for index, card in enumerate(self.cards)
        ]
        return lines[max(self.chosen - self.height + 1, 0) :]


_LOGO = Logo()


class HomeScreen(ActionScreen):
    ABOUT = (
        "Choose a game with the arrows and enter, its number, or a click. Games save themselves."
    )
    ACTIONS = (
        *MOVES,
        Action("accept", "enter space", "Play", "Play the chosen game", footer=1),
        Action("continue", "c", "Continue", "Continue the game you last played", footer=1),
        Action("following", "tab", "Next card"),
        *(
            Action(f"open_{n}", str(n), f"Open card {n}", method="open", argument=n - 1)
            for n in range(1, 7)
        ),
    )

    def __init__(self, games: Callable[[], Sequence[Game]], hidden: bool = False) -> None:
        """A `hidden` home is about to be covered, and loads nothing until it is uncovered."""
        super().__init__()
        self._games, self._hidden = games, hidden
        self._grid: _Cards | None = None
        self._last = -1
        self._stale, self._covered = True, False
        self._page = Panel("page", "backdrop")
        self._footer = Panel("footer", "backdrop")

    @classmethod
    def table(cls) -> Sequence[Action]:
        shown = {"settings": 3, "quit": 1}
        usual = (action for action in EVERYWHERE if action != BACK)
        return (*cls.ACTIONS, *(a._replace(footer=shown.get(a.name, a.footer)) for a in usual))

    @property
    def grid(self) -> _Cards:
        if self._grid is None or self._stale:
            cards = [
                Card(g.name, g.title, g.blurb, g.colour, g.art(), g.progress(self.store), g.open)
                for g in self._games()
            ]
            names, last = [card.name for card in cards], self.store.setting(APP, "last", "")
            self._last = names.index(last) if last in names else -1
            chosen = self._grid.chosen if self._grid else max(self._last, 0)
            self._grid, self._stale = _Cards(cards), False
            self._grid.chosen = chosen
        return self._grid

    def available(self, name: str) -> bool:
        return name != "continue" or (bool(self.grid) and self._last >= 0)

    def compose(self) -> ComposeResult:
        yield self._footer
        yield self._page

    def draw(self) -> None:
        if self.is_current and not self._hidden:
            self.grid.height = self.app.size.height - 2
            self._page.parts = (self.grid,)
            self._footer.parts = (Row(self._status()), self.footer())
            for news in self.store.take_notices():
                self.tell("Saved games", news)

    def _status(self) -> Span:
        if why := self.store.not_saving:
            return Span(f"Not saving: {why}.", "bad")
        card = self.grid.cards[self.grid.chosen]
        resume = f" Continue: {card.progress.resume}." if card.progress.resume else ""
        return Span(f"{card.blurb}.{resume}", "muted")

    def on_screen_suspend(self) -> None:
        self._covered = True

    def on_screen_resume(self) -> None:
        if self._covered:
            self._stale, self._hidden = True, False

    def action_move(self, direction: Direction) -> None:
        grid = self.grid
        index = grid.chosen + direction.dx + direction.dy * grid.columns
        if 0 <= index < -(-len(grid.cards) // grid.columns) * grid.columns:
            grid.chosen = min(index, len(grid.cards) - 1)

    def action_following(self) -> None:
        self.grid.chosen = (self.grid.chosen + 1) % len(self.grid.cards)

    def action_accept(self) -> None:
        self.action_open(self.grid.chosen)

    def action_continue(self) -> None:
        self.action_open(self._last)

    def action_open(self, index: int) -> None:
        if index < len(self.grid.cards):
            self.grid.chosen = index
            self.app.push_screen(self.grid.cards[index].open())
