"""Playing one battle in real time: the clock, the keys, the mouse and pausing."""

from __future__ import annotations

import math

from tuigrid.core.geometry import Direction, Point
from tuigrid.games.tanks.fight.battle import AUTO_FIRE, FIRE, STOP, Battle
from tuigrid.games.tanks.fight.steering import DriveTo
from tuigrid.games.tanks.measures import BLOCK, GAME, SECOND
from tuigrid.games.tanks.ui.battle_scene import BattleScene
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.clock import Alarm
from tuigrid.ui.input.actions import MOVES, Action, directions
from tuigrid.ui.screens.game_screen import GameScreen

_COUNT = SECOND * 2 // 3  # ticks a number of the countdown
_AFTERMATH = SECOND * 3 // 2
_STALL = SECOND  # after a longer gap, as when the machine slept, the battle does not catch up

PLAYING = (
    # Those for two players come first, and take their keys only while there are two.
    *directions("second", "Player 2: drive", "up", "down", "left", "right"),
    Action("first_fire", "space", "P1 fire", "Player 1 of two: fire", 1, method="fire", argument=0),
    Action("first_stop", "q", "P1 stop", "Player 1 of two: stop", 2, method="stop", argument=0),
    Action("second_fire", "enter", "P2 fire", "Player 2: fire", 2, method="fire", argument=1),
    Action("second_stop", ".", "P2 stop", "Player 2: stop", 2, method="stop", argument=1),
    *(move._replace(label=move.label.replace("Move", "Drive")) for move in MOVES),
    Action("fire", "space enter", "Fire", footer=1),
    Action("stop", ".", "Stop", footer=2),
    Action("auto_fire", "f", "Auto-fire", "Switch auto-fire on or off", footer=3),
    Action("pause", "p", "Pause", "Pause or resume", footer=1),
)


class PlayScreen(GameScreen):
    GAME = GAME
    NAME = "Tanks"
    scene: BattleScene
    battle: Battle

    def __init__(self) -> None:
        super().__init__()
        self.paused = self.auto_fire = False
        self.countdown = 0
        self.fired_at = -math.inf
        self._aftermath = 0
        self._errand: DriveTo | None = None
        self._ticker: Alarm | None = None
        self._ticked = 0.0  # when the last tick was due

    def ended(self) -> None:
        """The tick on which the battle was decided."""

    def show_tally(self) -> None:
        """The last blasts have died down."""

    def begin(self, battle: Battle) -> None:
        self.battle, self._errand = battle, None
        self.countdown, self._aftermath = 3 * _COUNT, _AFTERMATH
        if hasattr(self, "scene"):
            self.scene.show(battle)
        else:
            self.scene = BattleScene(battle)
        if self.auto_fire:
            self._switch_auto_fire()
        self._run(True)

    @property
    def over(self) -> bool:
        return bool(self.battle.outcome) and not self._aftermath

    def _run(self, running: bool) -> None:
        """No timer runs unless the battle does."""
        if self._ticker:
            self._ticker.stop()
        self.paused, self._ticker = not running and not self.over, None
        if running and not self.over:
            self._ticked = self.shell.clock.now()
            self._ticker = self.shell.clock.every(self, 1 / SECOND, self._catch_up)
        self.redraw()

    def _catch_up(self) -> None:
        """Rounding keeps a timer that is a little early or late at one tick a frame."""
        due = round((self.shell.clock.now() - self._ticked) * SECOND)
        self._ticked += due / SECOND
        for _ in range(due if due <= _STALL else 1):
            if self._ticker:
                self._tick()

    def _tick(self) -> None:
        battle = self.battle
        if self.countdown:
            self.countdown -= 1
            if self.countdown % _COUNT == 0:
                self.redraw()
            return
        decided, lives = battle.outcome, sum(player.lives for player in battle.players)
        if self._errand and (decided or not self._errand.step()):
            self._errand = None
        battle.step()
        if decided:
            self._aftermath -= 1
            if self.over:
                self._run(False)
                self.show_tally()
        elif battle.outcome:
            self.shell.ring()
            self.ended()
        elif sum(player.lives for player in battle.players) < lives:
            self.shell.ring()
        self.redraw()

    def draw(self) -> None:
        scene, outcome = self.scene, self.battle.outcome
        scene.mark = self._errand.goal if self._errand else None
        if outcome:
            scene.banner = "Stage clear" if outcome == "won" else "Game over"
        elif self.paused:
            scene.banner = "Paused"
        else:
            scene.banner = f"Ready: {-(-self.countdown // _COUNT)}" if self.countdown else ""
        super().draw()

    def available(self, name: str) -> bool:
        if name.startswith(("second_", "first_")):
            return len(self.battle.players) == 2
        return super().available(name)

    def blurred(self) -> None:
        if not self.battle.outcome:
            self._run(False)

    def on_screen_suspend(self) -> None:
        if not self.is_active:  # else a dialog has closed again already, and begun a battle
            self._run(False)

    def on_screen_resume(self) -> None:
        if self.battle.outcome and self.is_active:
            self._run(True)

    def _order(self, letter: str, seat: int = 0) -> None:
        """The first order ends the countdown."""
        if self._ticker and not self.battle.outcome:
            self.countdown = 0
            if seat == 0 and letter != FIRE:
                self._errand = None
            self.battle.order(letter, seat)

    def action_move(self, direction: Direction) -> None:
        self._order(direction.letter)

    def action_second(self, direction: Direction) -> None:
        self._order(direction.letter, 1)

    def action_fire(self, seat: int = 0) -> None:
        if self.over:
            self.show_tally()
        else:
            self.fired_at = self.shell.clock.now()
        self._order(FIRE, seat)

    def action_stop(self, seat: int = 0) -> None:
        self._order(STOP, seat)

    def action_auto_fire(self) -> None:
        self.auto_fire = not self.auto_fire
        self.store.save(GAME, "auto_fire", self.auto_fire)
        if not self.battle.outcome:
            self._switch_auto_fire()

    def _switch_auto_fire(self) -> None:
        for seat in range(len(self.battle.players)):
            self.battle.order(AUTO_FIRE, seat)

    def action_pause(self) -> None:
        if not self.battle.outcome:
            self._run(self.paused)

    def pointer(self, pointer: Pointer) -> None:
        kind, block, right = pointer
        tank = self.battle.players[0].tank
        if kind == "press" and self.over:
            self.show_tally()
        elif kind == "press" and self.paused:
            self._run(True)
        elif tank is None or block is None or self.paused or self.battle.outcome:
            return
        elif right and kind == "press":
            self._order(_towards(Point(tank.x + BLOCK, tank.y + BLOCK), block).letter.upper())
            self._order(FIRE)
        elif not right and kind in ("press", "drag"):
            self.countdown, self._errand = 0, DriveTo(self.battle, tank, block)


def _towards(middle: Point, block: Point) -> Direction:
    across = block.x * BLOCK + BLOCK // 2 - middle.x
    down = block.y * BLOCK + BLOCK // 2 - middle.y
    return max(Direction, key=lambda way: way.dx * across + way.dy * down)
