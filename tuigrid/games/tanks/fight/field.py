"""Everything on the field of a battle, which every part of a tick reads and changes."""

from collections.abc import Sequence
from typing import Literal

from tuigrid.core.dice import Dice
from tuigrid.core.geometry import Point
from tuigrid.games.tanks.fight.units import (
    BOSSES,
    Blast,
    Bonus,
    Crew,
    Difficulty,
    Event,
    Player,
    Shot,
    Tank,
    Tone,
)
from tuigrid.games.tanks.ground import Ground, footprint, index, ring
from tuigrid.games.tanks.measures import (
    BASE,
    BLOCK,
    ENEMIES,
    SECOND,
)
from tuigrid.games.tanks.stage import Stage

Outcome = Literal["won", "base-lost", "out-of-lives", "timeout"]


class Field:
    def __init__(
        self, stage: Stage, seed: int, settings: Difficulty, crews: Sequence[Crew]
    ) -> None:
        self.stage, self.settings = stage, settings
        self.dice = Dice("tanks", seed, stage.key)
        self.ground = Ground(stage.rows)
        self.base = stage.pieces[BASE][0]
        self.keep = frozenset(map(index, footprint(self.base) + ring(self.base)))
        self.players = [Player(*crew) for crew in crews]
        self.tanks: list[Tank] = []
        self.shots: list[Shot] = []
        self.blasts: list[Blast] = []
        self.wrecks: list[Point] = []
        self.events: list[Event] = []
        self.bonus: Bonus | None = None
        self.timers = {"freeze": 0, "wall": 0}
        self.fortified: list[int] = []
        self.routes: dict[bool, tuple[int, list[int]]] = {}
        self.boss = BOSSES.get(stage.boss)
        self.tick = self.sent = self.destroyed = self.alarm_until = 0
        self.fought = 0
        """The ticks up to the outcome."""
        self.outcome: Outcome | None = None

    @property
    def score(self) -> int:
        return sum(player.score for player in self.players)

    @property
    def enemies_left(self) -> int:
        return ENEMIES + bool(self.boss) - self.destroyed

    @property
    def enemies(self) -> list[Tank]:
        """Those that have arrived."""
        return [tank for tank in self.tanks if tank.seat is None and not tank.arriving]

    def log(self, text: str, tone: Tone, seat: int | None = None) -> None:
        who = f"P{seat + 1} " if seat is not None and len(self.players) > 1 else ""
        self.events.append(Event(who + text, tone))

    def destroy(self, tank: Tank, seat: int | None) -> None:
        self.tanks.remove(tank)
        self.blasts.append(Blast(tank.x + BLOCK, tank.y + BLOCK, self.tick, True))
        self.wrecks.append(tank.node)
        if tank.seat is not None:
            player = self.players[tank.seat]
            player.tank, player.stars, player.back_at = None, 0, self.tick + SECOND // 2
            player.lives -= 1
            self.log("Tank lost", "bad", tank.seat)
        elif seat is not None:
            self.destroyed += 1
            self.players[seat].kills[tank.kind] += 1
            self.players[seat].score += tank.kind.points
            self.log(f"{tank.kind.label} +{tank.kind.points}", "text", seat)

    def lose_base(self, by: Tank) -> None:
        if not self.outcome:
            self.outcome = "base-lost"
            x, y = (self.base.x + 1) * BLOCK, (self.base.y + 1) * BLOCK
            self.blasts.append(Blast(x, y, self.tick, True))
            self.log("The base is hit" if by.seat is None else "You hit your own base", "bad")
