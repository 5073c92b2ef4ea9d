"""How tanks move: rolling, turning into gaps, and sliding on ice."""

from collections.abc import Sequence

from tuigrid.core.geometry import Direction, Point
from tuigrid.games.tanks.constants import BLOCK, ICE, TANK
from tuigrid.games.tanks.fight.units import Tank
from tuigrid.games.tanks.ground import Ground

_EARLIEST_TURN = BLOCK * 3 // 2  # how far before a gap a turn still finds it
_LONGEST_SLIDE = BLOCK * 3 // 2


def is_free(tanks: Sequence[Tank], x: int, y: int, mover: Tank | None = None) -> bool:
    for other in tanks:
        if -TANK < other.x - x < TANK and -TANK < other.y - y < TANK and other is not mover:
            return False
    return True


def roll(tank: Tank, ground: Ground, tanks: Sequence[Tank]) -> bool:
    """Move a tank along its heading for one tick. Return False if something is in the way."""
    speed, way = tank.kind.speed, tank.heading
    x, y = tank.x + way.dx * speed, tank.y + way.dy * speed
    if ground.has_room(x, y) and is_free(tanks, x, y, tank):
        tank.x, tank.y, tank.blocked = x, y, 0
        tank.run_up += speed
        return True
    tank.run_up = tank.coast = 0
    tank.blocked += 1
    return False


def on_ice(tank: Tank, ground: Ground) -> bool:
    return ground.under(tank.x + BLOCK, tank.y + BLOCK) == ICE


def halt(tank: Tank, ground: Ground) -> None:
    tank.driving = False
    _start_sliding(tank, ground)


def steer(tank: Tank, way: Direction, ground: Ground) -> None:
    """Set a player's tank going. The gun turns now; the tracks follow where they can."""
    if way is tank.heading:
        tank.coast = 0
    elif way is not tank.facing:
        rolling = tank.driving and tank.run_up > 0
        _start_sliding(tank, ground)
        if rolling and way is not tank.heading.opposite and not ground.is_open(tank.node, way):
            tank.coast = max(tank.coast, _gap_ahead(tank, way, ground))
            tank.run_up = (
                0 if tank.coast else BLOCK
            )  # still rolling, so it may slip back into a gap
    tank.facing, tank.driving = way, True


def drive(tank: Tank, ground: Ground, tanks: Sequence[Tank]) -> None:
    """Move a player's tank for one tick."""
    if tank.coast > 0:
        tank.coast -= tank.kind.speed
        roll(tank, ground, tanks)
        tank.run_up = 0
    elif (tank.facing is tank.heading or _turn(tank, ground, tanks)) and tank.driving:
        roll(tank, ground, tanks)


def _start_sliding(tank: Tank, ground: Ground) -> None:
    """On ice a tank slides on by a third of its run-up, so that short moves stay exact."""
    slide = min(tank.run_up // 3, _LONGEST_SLIDE)
    tank.coast = max(tank.coast, slide) if on_ice(tank, ground) else 0
    tank.run_up = 0


def _gap_ahead(tank: Tank, way: Direction, ground: Ground) -> int:
    """Return the units to the first opening towards `way`, or 0 if none is near."""
    for units in range(tank.kind.speed, _EARLIEST_TURN + 1, tank.kind.speed):
        x, y = tank.x + tank.heading.dx * units, tank.y + tank.heading.dy * units
        if not ground.has_room(x, y):
            break
        if not (x % BLOCK or y % BLOCK) and ground.is_open(Point(x // BLOCK, y // BLOCK), way):
            return units
    return 0


def _turn(tank: Tank, ground: Ground, tanks: Sequence[Tank]) -> bool:
    """Turn the tracks, and snap the tank to a lane. Return False if other tanks leave no room."""
    if tank.facing is not tank.heading.opposite:
        nearest = tank.node
        lanes = [nearest, Point(tank.x // BLOCK, tank.y // BLOCK)]
        lanes.append(Point(-(-tank.x // BLOCK), -(-tank.y // BLOCK)))
        if tank.run_up:
            lanes.append(nearest.step(tank.heading, -1))
            gaps = [at for at in lanes if ground.is_open(at, tank.facing)]
            lanes[:0] = (at for at in gaps if _units_between(tank, at) <= BLOCK)
        for lane in lanes:
            x, y = lane.x * BLOCK, lane.y * BLOCK
            if ground.has_room(x, y) and is_free(tanks, x, y, tank):
                tank.x, tank.y = x, y
                break
        else:
            return False
    tank.heading, tank.run_up = tank.facing, 0
    return True


def _units_between(tank: Tank, node: Point) -> int:
    return abs(tank.x - node.x * BLOCK) + abs(tank.y - node.y * BLOCK)
