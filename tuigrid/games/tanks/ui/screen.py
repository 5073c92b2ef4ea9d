"""The Tanks screen: a run through the stages, the user's own stage, or one on trial."""

import math
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from pathlib import Path

from textual import events

from tuigrid.core.errors import InputError
from tuigrid.core.geometry import Direction
from tuigrid.games.tanks.campaign import Campaign, afresh, high_scores, new_run, was_helped
from tuigrid.games.tanks.constants import ENDLESS, GAME, SECOND, SIDE
from tuigrid.games.tanks.fight.battle import FIRE, STOP, Battle
from tuigrid.games.tanks.fight.units import DIFFICULTIES
from tuigrid.games.tanks.files import read_if_changed, read_stage
from tuigrid.games.tanks.live import LiveBattle
from tuigrid.games.tanks.rules import Mission, Orders, Run, TanksSession
from tuigrid.games.tanks.spec import SPEC
from tuigrid.games.tanks.stage import Stage
from tuigrid.games.tanks.ui import dialogs, keys, sidebar
from tuigrid.games.tanks.ui.battle_scene import BattleScene
from tuigrid.games.tanks.ui.legend import LegendDialog, read_or_ask
from tuigrid.games.tanks.ui.overview import Overview
from tuigrid.session.events import Ended, Event
from tuigrid.session.rules import Outcome
from tuigrid.session.session import Session
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.dialogs.common import Choice
from tuigrid.ui.input.actions import action, actions
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.screens.page import Figure, Page, Status
from tuigrid.ui.sidebar.parts import Button, Buttons, Part, Stats, spaced


class TanksScreen(GameScreen[Mission, Battle, Orders]):
    SPEC = SPEC
    ABOUT = (
        "Destroy all 20 enemy tanks, and let no shot hit your base. Click to drive somewhere; the "
        "right button turns and fires. Shoot a tank that flashes red, and it drops a bonus."
    )
    lives = Figure(0)
    enemies = Figure(0)
    score = Figure(0)
    seconds = Figure(0)
    scene: BattleScene
    scene_for = staticmethod(BattleScene)
    replay_sidebar = staticmethod(sidebar.for_replay)

    def __init__(
        self,
        stage: Stage | None = None,
        *,
        number: int | None = None,
        players: int | None = None,
        difficulty: str | None = None,
        seed: int | None = None,
        rules: str | None = None,
        path: Path | None = None,
        trial: bool = False,
        day: date | None = None,
    ) -> None:
        """With nothing asked for, it resumes the saved run. A `trial` goes back to the editor."""
        super().__init__(day)
        self._asked, self._rules = ((0 if stage else number), players, difficulty, seed), rules
        self._own, self._path, self._on_trial, self._fought_at = stage, path, trial, -math.inf

    @staticmethod
    def replay_rate(moves: int) -> float:
        return SECOND

    @property
    def run(self) -> Run:
        return self.session.start.run

    # Which battle

    def start(self) -> None:
        number, players, difficulty, seed = self._asked
        self.campaign = Campaign(self.slots, self._rules)
        if saved := self.campaign.resume(*self._asked):
            self._take_up(saved)
            return
        number, rules = 1 if number is None else number, self.campaign.rules
        self._fight(new_run(number, players or 1, difficulty or "normal", rules, seed))

    def _fight(self, run: Run) -> None:
        self.put_down()
        if not self.campaign.has_stage_for(run):
            self.clear_board()
            self.campaign.make_stage_for(run, self.jobs, partial(self._fight, run))
            return
        if self._on_trial and self._own:
            self._take_up(Session(SPEC, Mission(run, self._own)))
        else:
            self._take_up(self.campaign.battle(run, self._own))
        if not run.number and (faults := self.session.start.stage.faults()):
            self.set_status(f"Take care: {faults[0].message}.", "bad")
        elif kept := self.campaign.kept_beside(run):
            self.set_status(f"Your run at stage {kept} is kept, until this one passes it.")

    def _take_up(self, session: TanksSession) -> None:
        self.begin(session)
        session.touch()
        self.campaign.look_ahead(session.start.run, self.jobs)
        self._overview = Overview(self.scene)
        auto_fire = self.store.setting(GAME, "auto_fire", False)
        self.live = LiveBattle(session, self.timers, auto_fire, self._show_tally)
        self.live.resume()
        self._scores = high_scores(self.store.records(GAME), session.start)

    def put_down(self) -> None:
        if self.begun:
            self.live.pause()
        super().put_down()

    def _give_up(self, verb: str, then: Callable[[], object], *, if_unsaved: bool = False) -> None:
        """Ask before a battle, or a run that has just won one, is thrown away."""
        session = self.session

        def give_up() -> None:
            session.give_up()
            then()

        carries_on = self.run.number and self.score and session.outcome is not Outcome.LOST
        safe = self._on_trial or (if_unsaved and (session.slot or session.over))
        if safe or not (session.at_stake or carries_on):
            then()
        else:
            ending = " This battle is recorded as lost." if session.at_stake else ""
            self.confirm(
                "End this run?", f"It ends at {self.score:,} points.{ending}", verb, give_up
            )

    def _start_over(self, number: int, players: int, difficulty: str) -> None:
        run = new_run(number, players, difficulty, self.campaign.rules)
        self._give_up("Start", partial(self._fight, run))

    def _go_endless(self) -> None:
        self.put_down()
        if saved := self.campaign.resume(ENDLESS, None, None, None):
            self._take_up(saved)
        else:
            self._fight(afresh(self.run._replace(number=ENDLESS, rules=self.campaign.rules)))

    def _play_own(self, stage: Stage, path: Path | None) -> None:
        self._own, self._path = stage, path
        self._fight(afresh(self.run._replace(number=0, rules=self.campaign.rules)))

    def leave(self) -> None:
        if self.begun:
            self._give_up("Leave", super().leave, if_unsaved=True)
        else:
            super().leave()

    # What is shown

    def follow(self, event: Event | None) -> None:
        battle = self.session.state
        lives = sum(player.lives for player in battle.players)
        self.lives, self.enemies = lives, battle.enemies_left
        self.score, self.seconds = battle.score, battle.ticks_fought // SECOND

    def show_board(self) -> None:
        live, outcome = self.live, self.session.state.outcome
        self.scene.mark = live.hint[0] if live.hint else live.drive.goal if live.drive else None
        if outcome:
            self.scene.banner = "Stage clear" if outcome == "won" else "Game over"
        else:
            self.scene.banner = (
                "Paused" if live.paused else f"Ready: {live.count}" if live.count else ""
            )

    def shown_scene(self) -> Scene:
        graphics = self.appearance.graphics
        fits = self.app.size.height >= SIDE + 2 or (graphics and not graphics.slow)
        return self._overview if self._has_two() and not fits else self.scene

    def sidebar(self) -> Iterable[Part]:
        battle, (run, stage), live = self.session.state, self.session.start, self.live
        best = self._scores[0].stats["total"] if self._scores else 0
        yield from sidebar.heading(self.session.start, self.session.assisted)
        yield from sidebar.standing(battle, self.enemies, self.score, self.seconds)
        yield Stats(("Best", best or "none yet"), ink="good" if best else "faint")
        yield from sidebar.timers(battle, self.appearance)
        pause = Button(self.action_pause, "Resume" if live.paused else "Pause", live.paused)
        if live.over:
            won = self._has_won()
            pause = Button(self.action_onward, lit=True) if won else Button(self.action_tally)
        difficulty = Button(self.action_difficulty, str(DIFFICULTIES[run.difficulty].label))
        yield from spaced(
            Buttons(pause, Button(self.action_auto_fire, lit=live.auto_fire)),
            Buttons(
                self.action_restart, difficulty, Button(self.action_players, f"{len(run.crews)}P")
            ),
            Buttons(Button(self.action_back, "Back to the editor"))
            if self._on_trial
            else Buttons(self.action_go, self.action_scores, self.action_edit),
        )
        if stage.digits:
            yield from spaced(Buttons(Button(self.action_legend, "Change the legend")))
        yield sidebar.Roster(battle)
        yield from sidebar.events(battle)

    def status(self) -> Status:
        if self.live.over:
            return "Press space, or click the field, to see the tally again.", "muted"
        if hint := self.live.hint:
            return f"{hint[1]}{' Press p to resume.' if self.live.paused else ''}", "info"
        if self.live.paused:
            return "Press p, or click the field, to resume.", "muted"
        if pilot := self.live.pilot:
            whose = "player 2's" if pilot.seat else "your"
            return f"The computer drives {whose} tank. Drive it, or press x, to take over.", "info"
        return sidebar.advice(self.session, self.app.holds_keys)

    def about(self) -> str:
        driving = sidebar.about_keys(self.app.holds_keys, self.app.link.probe.key_release)
        return f"{self.ABOUT} {driving}"

    def ended(self, event: Ended) -> None:
        self._onward = self.campaign.go_on(self.session)
        self._scores = high_scores(self.store.records(GAME), self.session.start)

    def _way_on(self) -> tuple[str, Choice]:
        won = self.session.state.outcome == "won"
        return dialogs.title_and_first_button(self.run, won, partial(self._fight, self._onward))

    def _is_decided(self) -> bool:
        return self.begun and self.live.over

    def _has_won(self) -> bool:
        """The user's own stage has no next stage, so a win there does not count."""
        return self._is_decided() and self.session.outcome is Outcome.WON and self.run.number > 0

    @action("n", "Next", "After a win: go on", footer=1, when=_has_won)
    def action_onward(self) -> None:
        self._fight(self._onward)

    @action("space enter", "Tally", "After a battle: its tally", footer=1, when=_is_decided)
    def action_tally(self) -> None:
        self._show_tally()

    def _show_tally(self) -> None:
        battle, record = self.session.state, self.session.record
        won, (title, first) = battle.outcome == "won", self._way_on()
        others = [Choice("Stages", self.action_go, "g"), Choice("Scores", self.action_scores, "b")]
        others = [Choice("Editor", self.action_back, "e")] if self._on_trial else others
        helped, table = was_helped(self.store.records(GAME), self.run), self._scores
        parts = dialogs.tally(battle, record, table, helped, self.appearance) if record else []
        tally = dialogs.Tally(title, parts, first, *others, tone="good" if won else "bad")
        tally.fought_at = self._fought_at
        self.show_dialog(tally)

    # Driving

    def on_screen_suspend(self) -> None:
        if self.begun and not self.is_active:  # else a dialog has closed again already
            self.live.pause()

    def on_screen_resume(self) -> None:
        if not (self.begun and self.is_active):
            return
        if self.session.over:
            self.live.resume()
        own = None if self.run.number else self._own
        if own and self._path and (edited := read_if_changed(self._path, own)):
            self._play_own(edited, self._path)

    def blurred(self) -> None:
        if self.begun and not self.session.over:
            self.live.pause()

    def pointer(self, pointer: Pointer) -> None:
        kind, block, right = pointer
        if block and self.shown_scene() is self._overview:
            block = self._overview.block_at(block)
        if kind == "press" and self.live.over:
            self._show_tally()
        elif kind == "press" and self.live.paused:
            self.live.resume()
        elif block and right and kind == "press":
            self._fought_at = self.timers.now()
            self.live.fire_at(block)
        elif block and not right and kind in ("press", "drag"):
            self._fought_at = self.timers.now()
            self.live.drive_to(block)

    def _press(self, letter: str, seat: int) -> None:
        self._fought_at = self.timers.now()
        held = self.by_key and self.app.holds_keys and letter != STOP
        (self.live.hold if held else self.live.order)(letter, seat)

    def handle_release(self, press: events.Key) -> None:
        if (found := self.key_table.find(press)) and (order := keys.HELD.get(found.binding.name)):
            self.live.let_go(*order)

    def _has_two(self) -> bool:
        return len(self.run.crews) == 2

    # Those for two players come first, and take their keys only while there are two.
    @actions(keys.SECOND, when=_has_two)
    def drive_second(self, direction: Direction) -> None:
        self._press(direction.letter, 1)

    @actions(keys.FIRST)
    def drive(self, direction: Direction) -> None:
        self._press(direction.letter, 0)

    def _two_fight(self) -> bool:
        return self._has_two() and not self._is_decided()

    @actions(keys.FOR_TWO, when=_two_fight)
    def command(self, order: tuple[str, int]) -> None:
        self._press(*order)

    def _is_running(self) -> bool:
        return not self._is_decided()

    @action("space enter", "Fire", footer=1, when=_is_running)
    def action_fire(self) -> None:
        self.command((FIRE, 0))

    @action(".", "Stop", footer=2, when=_is_running)
    def action_stop(self) -> None:
        self.live.order(STOP)

    @action("f", "Auto-fire", "Switch auto-fire on or off", footer=3)
    def action_auto_fire(self) -> None:
        self.live.auto_fire = not self.live.auto_fire
        self.store.save(GAME, "auto_fire", self.live.auto_fire)

    @action("p", "Pause", "Pause or resume", footer=1, when=_is_running)
    def action_pause(self) -> None:
        if not self.session.over:
            (self.live.resume if self.live.paused else self.live.pause)()

    def _is_on(self) -> bool:
        return not self.session.over

    @action("t", "Hint", "Mark where to go next", footer=6, when=_is_on)
    def action_hint(self) -> None:
        self.before_helping("Show a hint?", "Show", self.live.show_hint)

    @action("x", "Autopilot", "Let the computer drive you, or player 2", footer=6, when=_is_on)
    def action_autopilot(self) -> None:
        self.before_helping("Let the computer drive?", "Drive", self.live.toggle_pilot)

    # Other battles

    def _not_on_trial(self) -> bool:
        return not self._on_trial

    def _has_digits(self) -> bool:
        return self.session.start.stage.digits is not None

    @action("r", "Restart", "Start this stage again, with full lives and no score", footer=5)
    def action_restart(self) -> None:
        if self.session.at_stake or self.session.over:
            self._give_up("Restart", partial(self._fight, afresh(self.run)))
        else:
            self._fight(self.run)

    def _may_begin_anew(self) -> bool:
        """After a win, its key goes on instead, as it does in the tally."""
        return not (self._on_trial or self._has_won())

    @action("n", "New", "A new game, from stage 1", when=_may_begin_anew)
    def action_new(self) -> None:
        self._start_over(1, len(self.run.crews), self.run.difficulty)

    @action("g", "Stages", "Go to a stage", footer=4, when=_not_on_trial)
    def action_go(self) -> None:
        go = partial(self._start_over, players=len(self.run.crews), difficulty=self.run.difficulty)
        run = self.run._replace(rules=self.campaign.rules)
        endless = partial(self._give_up, "Leave", self._go_endless, if_unsaved=True)
        records = self.store.records(GAME)
        self.show_dialog(dialogs.stages(run, records, go, endless, self.action_open))

    @action("c", "Difficulty", "Change the difficulty")
    def action_difficulty(self) -> None:
        choose = partial(self._start_over, self.run.number, len(self.run.crews))
        self.show_dialog(dialogs.difficulties(self.run.difficulty, choose))

    @action("2", "Players", "Switch between one player and two")
    def action_players(self) -> None:
        self._start_over(self.run.number, 1 if self._has_two() else 2, self.run.difficulty)

    @action("b", "Scores", "The high scores", when=_not_on_trial)
    def action_scores(self) -> None:
        close = self._show_tally if self.live.over else None
        self.show_dialog(dialogs.scores(self._scores, self.run, close))

    @action("e", "Edit", "Edit this stage, or draw your own", footer=5)
    def action_edit(self) -> None:
        from tuigrid.games.tanks.ui.editor import StageEditor

        if self._on_trial:
            self.leave()
        else:
            path = None if self.run.number else self._path
            self.app.push_screen(StageEditor(trial_of, self.session.start.stage, path))

    @action("o", "Open", "Open a stage file", when=_not_on_trial)
    def action_open(self) -> None:
        def play(path: Path, stage: Stage) -> None:
            if missing := stage.missing():
                raise InputError(missing[0].message, path)
            self._give_up("Open", partial(self._play_own, stage, path), if_unsaved=True)

        def chosen(path: Path) -> None:
            read_or_ask(self, partial(read_stage, path), partial(play, path))

        self.pick_to_open("Open a stage", chosen)

    @action("=", "Legend", "Say what the file's digits mean", footer=2, when=_has_digits)
    def action_legend(self) -> None:
        def play(stage: Stage) -> None:
            self._give_up("Use", partial(self._play_own, stage, self._path), if_unsaved=True)

        self.show_dialog(LegendDialog(self.session.start.stage, play))


def trial_of(stage: Stage) -> Page:
    """Nothing there is saved, and it leaves no record."""
    return TanksScreen(stage, trial=True)


SCREEN = TanksScreen
