"""Driving a player's tank to a place, with the same orders that the keys give."""

from collections.abc import Callable, Iterable

from tuigrid.core.geometry import Point
from tuigrid.games.tanks.fight.battle import FIRE, STOP, Battle
from tuigrid.games.tanks.fight.gunnery import endangers_base
from tuigrid.games.tanks.fight.units import Tank
from tuigrid.games.tanks.ground import FAR, downhill, index
from tuigrid.games.tanks.measures import LAST, SECOND

Order = Callable[[str, int], None]  # a letter, for a player
_GIVES_UP = 4 * SECOND
_CLICK_BRICK_COST = 6


def plan(battle: Battle, goals: Iterable[Point], brick: int, until: int = -1) -> list[int]:
    """Costs for `follow`, by routes that leave the base and its wall alone."""
    ground, base = battle.ground, battle.base
    around = (Point(base.x + dx, base.y + dy) for dy in range(-2, 3) for dx in range(-2, 3))
    shunned = [index(at) for at in around if ground.bricks_at(*at) > 0]
    return ground.distances(goals, brick, shunned, until)


def follow(battle: Battle, tank: Tank, costs: list[int], order: Order) -> bool:
    """Give this tick's orders, shooting away brick on the route. False at the route's end."""
    seat = tank.seat or 0
    if tank.coast > 0 or (tank.driving and not tank.aligned and not tank.blocked):
        return True
    node = tank.node
    if (way := downhill(costs, node, tank.heading)) is None:
        if tank.driving:
            order(STOP, seat)
        return False
    if way is not tank.facing or not tank.driving:
        if tank.driving and not battle.ground.is_open(node, way):
            order(STOP, seat)  # or the turn would look for a gap
        order(way.letter, seat)
    elif tank.blocked and not endangers_base(battle, tank, way):
        shoot(battle, tank, order)
    return True


def shoot(battle: Battle, tank: Tank, order: Order) -> None:
    """Fire only if the gun is ready, so that no press is left over for after a turn."""
    seat = tank.seat or 0
    flying = sum(shot.owner is tank for shot in battle.shots)
    if battle.tick + 1 >= tank.loaded_at and flying <= (battle.players[seat].stars >= 2):
        order(FIRE, seat)


class DriveTo:
    """A drive to a block that was clicked, or as near to it as the tank can get."""

    def __init__(self, battle: Battle, tank: Tank, block: Point) -> None:
        self.battle, self.tank = battle, tank
        reach = plan(battle, [tank.node], 0)

        def remoteness(at: Point) -> tuple[int, int, int]:
            off = abs(2 * (at.x - block.x) + 1) + abs(2 * (at.y - block.y) + 1)
            return off, battle.ground.bricks_at(*at), reach[index(at)]

        nodes = (Point(x, y) for y in range(LAST + 1) for x in range(LAST + 1))
        self.goal = min((at for at in nodes if reach[index(at)] < FAR), key=remoteness)
        self._costs = plan(battle, [self.goal], _CLICK_BRICK_COST)

    def step(self, order: Order) -> bool:
        """False once it is over."""
        tank = self.tank
        if tank not in self.battle.tanks or tank.blocked > _GIVES_UP:
            return False
        return follow(self.battle, tank, self._costs, order)
