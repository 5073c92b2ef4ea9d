"""A battle in real time: the countdown, the ticks, pausing, and the orders between two ticks."""

from collections.abc import Callable

from tuigrid.core.clock import Clock, Ticker
from tuigrid.core.geometry import Direction, Point
from tuigrid.games.tanks.bot import Bot, advise
from tuigrid.games.tanks.fight.battle import AUTO_FIRE, FIRE, STOP
from tuigrid.games.tanks.fight.steering import DriveTo, shoot
from tuigrid.games.tanks.held_keys import HeldKeys
from tuigrid.games.tanks.measures import BLOCK, SECOND
from tuigrid.games.tanks.rules import TanksSession

_COUNT = SECOND * 2 // 3  # ticks a number of the countdown
_AFTERMATH = SECOND * 3 // 2
_HINT = 5 * SECOND
_STALL = SECOND  # after a longer gap, as when the machine slept, the battle does not catch up


class LiveBattle:
    """`on_over` is called when the battle is decided and its last blasts have died down."""

    def __init__(
        self, session: TanksSession, clock: Clock, auto_fire: bool, on_over: Callable[[], object]
    ) -> None:
        self._session, self._clock, self._on_over = session, clock, on_over
        self.auto_fire = auto_fire
        self.drive: DriveTo | None = None
        self.pilot: Bot | None = None
        """Until its player gives an order, it drives the last player's tank."""
        self._hint_ends = 0
        self._countdown, self._aftermath = 3 * _COUNT, _AFTERMATH
        self._orders: list[tuple[int, str]] = []
        self._keys = HeldKeys()
        self._ticker: Ticker | None = None
        self._ticked = 0.0  # when the last tick was due

    @property
    def over(self) -> bool:
        return not self._aftermath

    @property
    def paused(self) -> bool:
        return self._ticker is None and not self.over

    @property
    def count(self) -> int:
        """The number that the countdown has reached; 0 once the battle is on."""
        return -(-self._countdown // _COUNT)

    @property
    def hint(self) -> tuple[Point, str] | None:
        """For a while after `show_hint`: where player 1 should go now, and why."""
        battle = self._session.state
        tank = battle.players[0].tank
        shown = battle.tick < self._hint_ends and not battle.outcome
        return advise(battle, tank) if tank and shown else None

    def show_hint(self) -> None:
        self._session.mark_helped()
        self._hint_ends = self._session.state.tick + _HINT

    def toggle_pilot(self) -> None:
        battle = self._session.state
        seat = len(battle.players) - 1
        if self.pilot:
            self._take_over(seat)
        else:
            self._session.mark_helped()
            self.pilot, self._countdown = Bot(battle, seat, self._queue), 0
            self.drive = self.drive if seat else None
            self.resume()

    def _take_over(self, seat: int) -> None:
        if self.pilot and self.pilot.seat == seat:
            self.pilot = None
            self._queue(STOP, seat)

    def resume(self) -> None:
        if self.paused:
            self._ticked, self._ticker = (
                self._clock.now(),
                Ticker(self._clock, 1 / SECOND, self._catch_up),
            )

    def pause(self) -> None:
        """No timer runs unless the battle does. Keys are let go, as no release may be seen."""
        self._orders += self._keys.release_all()
        if self._ticker:
            self._ticker.cancel()
        self._ticker = None

    def order(self, letter: str, seat: int = 0) -> None:
        """From the player. The first order ends the countdown."""
        if self._ticker and not self._session.over:
            self._countdown = 0
            self._take_over(seat)
            if seat == 0 and letter != FIRE:
                self.drive = None
            self._queue(letter, seat)

    def hold(self, letter: str, seat: int) -> None:
        """An order that stands until `let_go`."""
        if self._ticker and (order := self._keys.press(letter, seat)):
            self.order(order, seat)

    def let_go(self, letter: str, seat: int) -> None:
        if order := self._keys.release(letter, seat):
            self.order(order, seat)

    def drive_to(self, block: Point) -> None:
        battle = self._session.state
        if (tank := battle.players[0].tank) and self._ticker and not battle.outcome:
            self._take_over(0)
            self._countdown, self.drive = 0, DriveTo(battle, tank, block)

    def fire_at(self, block: Point) -> None:
        if tank := self._session.state.players[0].tank:
            across = block.x * BLOCK + BLOCK // 2 - (tank.x + BLOCK)
            down = block.y * BLOCK + BLOCK // 2 - (tank.y + BLOCK)
            self.order(
                max(Direction, key=lambda way: way.dx * across + way.dy * down).letter.upper()
            )
            self.order(FIRE)

    def _queue(self, letter: str, seat: int) -> None:
        """An order that would change nothing is left out of the record."""
        own = [given for player, given in self._orders if player == seat]
        if not (own[-1] == letter if own else self._session.state.ignores(letter, seat)):
            self._orders.append((seat, letter))

    def _catch_up(self) -> None:
        """Rounding keeps a timer that is a little early or late at one tick a frame."""
        due = round((self._clock.now() - self._ticked) * SECOND)
        self._ticked += due / SECOND
        for _ in range(due if due <= _STALL else 1):
            if self._ticker:
                self._tick()

    def _tick(self) -> None:
        battle = self._session.state
        if self._countdown:
            self._countdown -= 1
        elif battle.outcome:
            battle.step()  # only the blasts go on
            self._aftermath, self.drive = self._aftermath - 1, None
            if self.over:
                self.pause()
                self._on_over()
        else:
            if self.drive and not self.drive.step(self._queue):
                self.drive = None
            if self.pilot:
                self.pilot.play()
            self._repeat_held_keys()
            for seat, player in enumerate(battle.players):
                if player.auto_fire != self.auto_fire:
                    self._orders.append((seat, AUTO_FIRE))
            orders, self._orders = tuple(self._orders), []
            self._session.play(orders)

    def _repeat_held_keys(self) -> None:
        battle = self._session.state
        for seat, letter in self._keys.standing():
            tank, busy = battle.players[seat].tank, battle.players[seat].orders
            if not tank or tank.arriving or busy or any(own == seat for own, _ in self._orders):
                continue
            if letter == FIRE:
                shoot(battle, tank, self._queue)
            elif not (seat == 0 and self.drive):
                self._queue(letter, seat)
