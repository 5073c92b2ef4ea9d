"""The home screen: a card for each game, and one for the day's games."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tuigrid.storage.store import APP
from tuigrid.ui.entry import Game
from tuigrid.ui.input.actions import BACK, EVERYWHERE, Action
from tuigrid.ui.screens.cards import CHOOSING, Card, CardScreen
from tuigrid.ui.screens.daily import daily_card
from tuigrid.ui.sidebar.lines import Span


class HomeScreen(CardScreen):
    ABOUT = (
        "Choose a game with the arrows and enter, its number, or a click. Games save themselves."
    )
    ACTIONS = (
        *CHOOSING,
        Action("continue", "c", "Continue", "Continue the game you last played", footer=1),
        Action("records", "r", "Records", "Records and replays", footer=1),
    )

    def __init__(self, games: Callable[[], Sequence[Game]], hidden: bool = False) -> None:
        super().__init__(hidden)
        self._games = games

    @classmethod
    def table(cls) -> Sequence[Action]:
        shown = {"settings": 2, "palette": 3, "quit": 1}
        usual = (action for action in EVERYWHERE if action != BACK)
        return (*cls.ACTIONS, *(a._replace(footer=shown.get(a.name, a.footer)) for a in usual))

    def cards(self) -> Sequence[Card]:
        games = self._games()
        cards = [
            Card(g.name, g.title, g.blurb, g.colour, g.art(), g.progress(self.store), g.open)
            for g in games
        ]
        return [*cards, daily_card(games, self.store, self.shell.clock.wall().date())]

    def _last_played(self, cards: Sequence[Card]) -> int | None:
        last = self.store.setting(APP, "last", "")
        return next((index for index, card in enumerate(cards) if card.name == last), None)

    def first_chosen(self, cards: Sequence[Card]) -> int:
        return self._last_played(cards) or 0

    def available(self, name: str) -> bool:
        if name == "continue":
            return self._last_played(self.grid.cards) is not None
        return super().available(name)

    def status(self, card: Card) -> Span:
        resume = f" Continue: {card.progress.resume}." if card.progress.resume else ""
        return Span(f"{card.blurb}.{resume}", "muted")

    def action_continue(self) -> None:
        self.action_open(self._last_played(self.grid.cards) or 0)

    def action_records(self) -> None:
        from tuigrid.ui.screens.records import RecordsScreen

        self.app.push_screen(RecordsScreen(self._games()))
