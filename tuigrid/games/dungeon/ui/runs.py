"""Between runs: opening one, how the last one ended, and the best of them."""

from functools import partial

from tuigrid.core.dice import fresh_seed
from tuigrid.games.dungeon.rules import Setup
from tuigrid.games.dungeon.run import Run
from tuigrid.games.dungeon.spec import GAME, slot_of, unfinished
from tuigrid.games.dungeon.ui import dialogs
from tuigrid.games.dungeon.world.rule_sets import MAX_SEED
from tuigrid.storage.records import Record
from tuigrid.ui.dialogs.common import Choice, Prompt, whole_number
from tuigrid.ui.input.actions import action
from tuigrid.ui.screens.game_screen import GameScreen


class Runs:
    def __init__(self, screen: GameScreen[Setup, Run, str], table: str) -> None:
        self._screen = screen
        self._table = table
        """The rules for the next new run."""
        self._story = self._story_is_at = ""

    def open(self, setup: Setup) -> None:
        screen = self._screen
        screen.put_down()
        screen.begin(screen.slots.open(slot_of(setup), setup))
        if screen.session.moves:
            screen.session.touch()  # it is now the latest

    def ended(self, record: Record) -> None:
        from tuigrid.games.dungeon.ui import story

        self._story = story.story_of(self._screen.session.state, record)
        self._story_is_at = story.keep_story(self._story, record)
        self.action_summary()

    def _is_free_play(self) -> bool:
        return self._screen.is_free_play()

    @action("n", "New", "A new run, or another saved one", footer=6, when=_is_free_play)
    def action_new(self) -> None:
        screen = self._screen
        others = [run for run in unfinished(screen.store) if run.setup != screen.session.start]

        def play(setup: Setup) -> None:
            self._table = setup.rule_set
            self.open(setup)

        screen.show_dialog(dialogs.new_run(self._table, others, play))

    @action("g", "Seed", "See this run's seed, or play another", when=_is_free_play)
    def action_seed(self) -> None:
        table, seed = self._screen.session.start
        about = "The same seed gives the same floors. The run that you leave is kept."

        def play(seed: int) -> None:
            self.open(Setup(table, seed))

        prompt = Prompt("Play a seed", about, play, whole_number(0, MAX_SEED), str(seed))
        self._screen.show_dialog(prompt)

    @action("b", "Scores", "The best runs")
    def action_scores(self) -> None:
        screen, table = self._screen, self._screen.session.start.rule_set
        screen.show_dialog(dialogs.scores(table, screen.store.records(GAME, table)))

    def _is_over(self) -> bool:
        return self._screen.session.state.over

    @action("enter", "Summary", "How the finished run went", footer=1, when=_is_over)
    def action_summary(self) -> None:
        screen, session = self._screen, self._screen.session
        if not (record := session.record):
            return
        choices = [Choice("Close")]
        if self._is_free_play():
            fresh = Setup(self._table, fresh_seed())
            choices.append(Choice("New run", partial(self.open, fresh), "n"))
        copy = partial(screen.copy, self._story, "the story of the run")
        choices.append(Choice("Copy story", copy, "c"))
        roomy = screen.app.size.height >= 32 and not screen.appearance.plain
        records = screen.store.records(GAME, session.start.rule_set)
        screen.show_dialog(
            dialogs.ending(session.state, record, records, self._story_is_at, roomy, *choices)
        )
