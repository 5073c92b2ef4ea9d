"""The Tanks screen: a run through the stages, or the user's own stage, with saves and scores."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from tuigrid.core.dice import fresh_seed
from tuigrid.core.errors import InputError
from tuigrid.games.tanks.campaign import CLEARED_KEY, SAVE_KEY, Run
from tuigrid.games.tanks.fight.units import DIFFICULTIES, Crew
from tuigrid.games.tanks.files import bundled_stage, read_stage
from tuigrid.games.tanks.measures import GAME, STAGES
from tuigrid.games.tanks.rules import VERDICTS, board_of, high_scores, record_of
from tuigrid.games.tanks.stage import Stage
from tuigrid.games.tanks.ui import sidebar
from tuigrid.games.tanks.ui.play import PLAYING, PlayScreen
from tuigrid.games.tanks.ui.tally import Tally
from tuigrid.ui.dialogs.common import Choice, Dialog, Menu, confirm
from tuigrid.ui.input.actions import EDIT, NEW, OPEN, RESTART, Action
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, Part, Stats, Text
from tuigrid.ui.terminal.palette import Colour

_LOSSES = {
    "base-lost": "The base was hit.",
    "out-of-lives": "No tanks are left.",
    "timeout": "Time ran out.",
}


class TanksScreen(PlayScreen):
    ABOUT = (
        "Destroy all 20 enemy tanks, and let no shot hit your base. A direction stays on until "
        "you turn or stop. Click to drive somewhere; the right button turns and fires. Shoot a "
        "tank that flashes red, and it drops a bonus."
    )
    ACTIONS = (
        *PLAYING,
        RESTART._replace(help="Start this stage again", footer=5),
        NEW._replace(help="A new game, from stage 1", footer=0),
        Action("go", "g", "Stages", "Go to a stage", footer=4),
        Action("difficulty", "c", "Difficulty", "Change the difficulty"),
        Action("players", "2", "Players", "Switch between one player and two"),
        Action("scores", "b", "Scores", "The high scores"),
        EDIT._replace(help="Edit this stage, or draw your own", footer=5),
        OPEN._replace(help="Open a stage file", footer=0),
    )

    def __init__(
        self,
        stage: Stage | None = None,
        *,
        number: int | None = None,
        players: int | None = None,
        difficulty: str | None = None,
        seed: int | None = None,
        path: Path | None = None,
        trial: bool = False,
    ) -> None:
        """With nothing asked for, it resumes the saved run. A `trial` goes back to the editor."""
        super().__init__()
        self._asked = number, players, difficulty, seed
        self._own, self._path, self.trial = stage, path, trial
        self._protected = 0  # the stage of a saved run that this one was started beside
        self._tally: tuple[str, list[Part], list[Choice]] = "", [], []

    def start(self) -> None:
        number, players, difficulty, seed = self._asked
        saved = self.store.load(GAME, SAVE_KEY, Run.from_json)
        saved = saved if saved and saved.number else None
        self.auto_fire = self.store.setting(GAME, "auto_fire", False)
        self.records = self.store.records(GAME)
        if saved and not self._own:
            held = saved.number, len(saved.crews), saved.difficulty, saved.seed
            if all(asked in (None, has) for asked, has in zip(self._asked, held, strict=True)):
                self._fight(saved)
                return
        self._protected = saved.number if saved and saved.number > 1 else 0
        crews, seed = (Crew(),) * (players or 1), fresh_seed() if seed is None else seed
        number = 0 if self._own else number or 1
        self._fight(Run(number, seed, difficulty or "normal", crews, fresh_seed()))
        if self._protected and number:
            self.say(f"Your run at stage {self._protected} is kept, until this one passes it.")

    def _new_run(
        self, number: int | None = None, players: int | None = None, difficulty: str | None = None
    ) -> Run:
        """Like the present one, but with full lives and no score."""
        run = self.run
        crews = (Crew(),) * (players or len(run.crews))
        number = run.number if number is None else number
        return Run(number, fresh_seed(), difficulty or run.difficulty, crews, fresh_seed())

    def _fight(self, run: Run) -> None:
        self.run = run
        self.stage = self._own if self._own and not run.number else bundled_stage(run.number)
        self.table_of_scores = high_scores(self.records, self.stage, run)
        self.begin(run.battle(self.stage))
        if not run.number and (problems := self.stage.problems()):
            self.say(f"Take care: {problems[0]}.", "bad")

    def _go_on(self, run: Run) -> None:
        self._remember(run)
        self._fight(run)

    def _remember(self, run: Run) -> None:
        if run.number:
            if run.number > self._protected:
                self._protected = 0
                self.store.save(GAME, SAVE_KEY, run.to_json())
            cleared = {r.stats.get("stage") for r in self.records if r.won} - {0, None}
            self.store.save(GAME, CLEARED_KEY, len(cleared))

    def sidebar(self) -> Iterable[Part]:
        battle, run = self.battle, self.run
        best = self.table_of_scores[0].stats["total"] if self.table_of_scores else 0
        yield Heading("Tanks", "accent")
        yield Text(self.stage.title or "Untitled", bold=True, most=1)
        yield Gap()
        yield Stats(("Stage", f"{run.number}/{STAGES}" if run.number else "1/1"))
        yield from sidebar.standing(battle)
        yield Stats(("Best", best or "none yet"), ink="good" if best else "faint")
        yield from sidebar.timers(battle, self.appearance)
        yield Buttons(
            Button("Resume" if self.paused else "Pause", "pause", lit=self.paused),
            Button("Auto-fire", "auto_fire", lit=self.auto_fire),
        )
        yield Gap().optional(6)
        yield Buttons(
            Button("Restart", "restart"),
            Button(run.difficulty.title(), "difficulty"),
            Button(f"{len(run.crews)}P", "players"),
        )
        yield Gap().optional(6)
        if self.trial:
            yield Buttons(Button("Back to the editor", "back"))
        else:
            yield Buttons(
                Button("Stages", "go"), Button("Scores", "scores"), Button("Edit", "edit")
            )
        yield Gap()
        yield sidebar.Roster(battle)
        yield from sidebar.events(battle)

    def status(self) -> tuple[str, Colour]:
        if self.over:
            return "Fire, or click the field, to see the tally again.", "muted"
        if self.paused:
            return "Press p, or click the field, to resume.", "muted"
        if len(self.battle.players) == 2:
            return "Player 1 (gold) drives with wasd, player 2 (green) with the arrows.", "muted"
        return "Arrows drive, until you stop. Click to drive there; right-click to fire.", "muted"

    def available(self, name: str) -> bool:
        if self.trial and name in ("new", "go", "scores", "open"):
            return False
        return super().available(name)

    def ended(self) -> None:
        run, battle = self.run, self.battle
        record = record_of(run, battle)
        if not self.trial:
            record = self.keep(record)
            self.records = self.store.records(GAME)
        self.table_of_scores = high_scores(self.records, self.stage, run)
        parts = sidebar.tally(battle, record, self.table_of_scores, self.appearance)
        title = VERDICTS["won"]
        onward = self._new_run()
        choices = [Choice("Again", partial(self._go_on, onward), "r")]
        if battle.outcome != "won":
            title = "Game over"
            parts.insert(1, Text(_LOSSES[battle.outcome or "timeout"], "bad"))
        elif run.number == STAGES:
            title, onward = "Victory: every stage is clear", self._new_run(1)
            choices = [Choice("New game", partial(self._go_on, onward), "n")]
        elif run.number:
            onward = run.after(battle)
            choices = [Choice("Next stage", partial(self._go_on, onward), "n")]
        self._remember(onward)
        if self.trial:
            choices.append(Choice("Editor", self.action_back, "e"))
        else:
            choices += (
                Choice("Stages", self.action_go, "g"),
                Choice("Scores", self.action_scores, "b"),
            )
        self._tally = title, parts, choices

    def show_tally(self) -> None:
        title, parts, choices = self._tally
        ink: Colour = "good" if self.battle.outcome == "won" else "bad"
        self.app.push_screen(Tally(title, parts, *choices, ink=ink).after_firing(self.fired_at))

    def _give_up(self, verb: str, then: Callable[[], object], *, run_too: bool = False) -> None:
        """Ask first if a half-won battle would be lost, or with `run_too` a run's score."""
        battle = self.battle
        if run_too and self.run.number and battle.score and battle.outcome in (None, "won"):
            text = f"This ends your run, at {battle.score:,} points, and starts another."
            self.app.push_screen(confirm("End this run?", text, verb, then))
        elif battle.destroyed and not battle.outcome and not self.trial:
            text = "This stage will start again from its beginning."
            self.app.push_screen(confirm("Give up this battle?", text, verb, then))
        else:
            then()

    def _start_over(self, run: Run) -> None:
        self._give_up("Start", partial(self._go_on, run), run_too=True)

    def on_screen_resume(self) -> None:
        """The editor may have saved the file that is being played."""
        if self._path and not self.run.number and self.is_active:
            with contextlib.suppress(InputError):
                if (stage := read_stage(self._path)) != self._own and not stage.missing():
                    self._own = stage
                    self._fight(self._new_run(0))

    def action_back(self) -> None:
        self._give_up("Leave", super().action_back)

    def action_restart(self) -> None:
        if self.battle.outcome in (None, "won"):
            self._give_up("Restart", partial(self._fight, self.run))
        else:
            self._go_on(self._new_run())

    def action_new(self) -> None:
        self._start_over(self._new_run(1))

    def action_players(self) -> None:
        self._start_over(self._new_run(players=3 - len(self.run.crews)))

    def action_difficulty(self) -> None:
        choices = [
            Choice(name.title(), partial(self._start_over, self._new_run(difficulty=name)))
            for name in DIFFICULTIES
        ]
        about = [settings.about for settings in DIFFICULTIES.values()]
        chosen = list(DIFFICULTIES).index(self.run.difficulty)
        self.app.push_screen(Menu("Difficulty", choices, chosen, about))

    def action_go(self) -> None:
        choices = []
        for number in range(1, STAGES + 1):
            stage = bundled_stage(number)
            board = board_of(stage, self.run)
            wins = [r.stats.get("score", 0) for r in self.records if r.board == board and r.won]
            go = partial(self._start_over, self._new_run(number))
            detail = f"✓ {max(wins):,}" if wins else ""
            choices.append(Choice(f"{number:>2}  {stage.title}", go, detail=detail))
        choices.append(Choice("    Open a stage file…", self.action_open))
        self.app.push_screen(Menu("Stages", choices, max(self.run.number - 1, 0)))

    def action_scores(self) -> None:
        title = f"High scores: {self.run.difficulty}{', 2 players' * (len(self.run.crews) - 1)}"
        parts = sidebar.score_table(self.table_of_scores, self.run.name)
        self.app.push_screen(
            Dialog(title, parts, Choice("OK", self.show_tally if self.over else None))
        )

    def action_open(self) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_open

        def play(stage: Stage, path: Path) -> None:
            self._own, self._path = stage, path
            self._fight(self._new_run(0))

        def chosen(path: Path) -> None:
            stage = read_stage(path)
            if missing := stage.missing():
                raise InputError(missing[0], path)
            self._give_up("Open", partial(play, stage, path))

        pick_to_open(self, "Open a stage", chosen)

    def action_edit(self) -> None:
        if self.trial:
            self.action_back()
            return
        from tuigrid.games.tanks.ui.editor import StageEditor

        path = None if self.run.number else self._path
        self.app.push_screen(StageEditor(self.stage, path))
