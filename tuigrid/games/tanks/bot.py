"""A bot that plays with the player's controls, and battles without a screen."""

from tuigrid.core.geometry import Direction, Point
from tuigrid.games.tanks.fight.battle import AUTO_FIRE, STOP, Battle
from tuigrid.games.tanks.fight.gunnery import REACH, bearing, endangers_base, in_sight
from tuigrid.games.tanks.fight.steering import Order, follow, plan, shoot
from tuigrid.games.tanks.fight.units import Tank
from tuigrid.games.tanks.ground import index
from tuigrid.games.tanks.measures import BLOCK, CLASSIC, SECOND
from tuigrid.games.tanks.stage import Stage

_REPLAN = SECOND // 2
_RANGE = 14 * BLOCK
_NEAR_BASE = 12


class Bot:
    """It shoots down what is coming, then what it can see, and else closes on the worst threat."""

    def __init__(self, battle: Battle, seat: int = 0, order: Order | None = None) -> None:
        """Its orders go straight to the battle, unless `order` takes them."""
        self.battle, self.seat, self._order = battle, seat, order or battle.order
        self._costs: list[int] = []
        self._planned_at = -_REPLAN

    def play(self) -> None:
        """Give this tick's orders."""
        battle = self.battle
        tank = battle.players[self.seat].tank
        if tank is None or tank.arriving:
            return
        if way := self._incoming(tank) or self._target(tank):
            if way is not tank.facing:
                self._order(way.letter.upper(), self.seat)
            elif tank.driving:
                self._order(STOP, self.seat)
            shoot(battle, tank, self._order)
            return
        if battle.tick - self._planned_at >= _REPLAN:
            self._plan(tank)
        follow(battle, tank, self._costs, self._order)

    def _incoming(self, tank: Tank) -> Direction | None:
        for shot in self.battle.shots if tank.shield < SECOND // 2 else ():
            if shot.owner.seat is None:
                line = bearing(tank, shot.x - BLOCK, shot.y - BLOCK, BLOCK // 2)
                if line and line[0] is shot.direction.opposite and self._can_shoot(tank, *line):
                    return line[0]
        return None

    def _target(self, tank: Tank) -> Direction | None:
        best: tuple[Direction, int] | None = None
        for foe in self.battle.enemies:
            line = bearing(tank, foe.x, foe.y)
            if line and line[1] < (best[1] if best else _RANGE) and self._can_shoot(tank, *line):
                best = line
        if best and best[1] > 3 * BLOCK and self._exposed(tank, best[0]):
            return None
        return best[0] if best else None

    def _exposed(self, tank: Tank, way: Direction) -> bool:
        """Whether a shot is coming that would graze it, and so cannot be met head on."""
        for shot in self.battle.shots:
            if shot.direction is way.opposite and shot.owner.seat is None:
                off = abs(shot.y - BLOCK - tank.y if way.dx else shot.x - BLOCK - tank.x)
                if BLOCK // 2 <= off < REACH:
                    return True
        return False

    def _can_shoot(self, tank: Tank, way: Direction, units: int) -> bool:
        battle = self.battle
        safe = units < 4 * BLOCK or not endangers_base(battle, tank, way)
        return safe and in_sight(battle, tank, way, units)

    def _plan(self, tank: Tank) -> None:
        battle, (goal, _) = self.battle, advise(self.battle, tank)
        self._costs, self._planned_at = plan(battle, [goal], 3, index(tank.node)), battle.tick


def advise(battle: Battle, tank: Tank) -> tuple[Point, str]:
    """Where a player's tank should go, and why."""

    def urgency(foe: Tank) -> int:
        return 2 * foe.node.distance(battle.base) + foe.node.distance(tank.node) - foe.age // SECOND

    foe = min(battle.enemies, key=urgency, default=None)
    if foe and foe.node.distance(battle.base) <= _NEAR_BASE:
        return foe.node, "Stop the marked tank: it is close to your base."
    if battle.bonus:
        return battle.bonus.at, "Take the marked bonus while your base is safe."
    if foe:
        return foe.node, "Head off the marked tank before it nears your base."
    return tank.node, "No enemy is out. Wait here."


def simulate(
    stage: Stage,
    seed: int = 0,
    difficulty: str = "normal",
    *,
    idle: bool = False,
    rules: str = CLASSIC,
) -> Battle:
    """A battle played to its end by the bot, or with `idle` by a player who does nothing."""
    battle = Battle(stage, seed, difficulty, rules=rules)
    bot = Bot(battle)
    while not battle.outcome:
        if not idle:
            bot.play()
        battle.step()
    return battle


def stand_still(stage: Stage, seed: int, facing: Direction, rules: str) -> Battle:
    """A battle played to its end with auto-fire, by a player who only turns to face one way."""
    battle = Battle(stage, seed, rules=rules)
    battle.order(AUTO_FIRE)
    while not battle.outcome:
        if (tank := battle.players[0].tank) and tank.facing is not facing:
            battle.order(facing.letter.upper())
        battle.step()
    return battle
