"""An enemy's mind in the campaign. It flanks, takes cover, and shells the base through brick.

It goes through the same three ages as `enemy`, but hunts at once a player who sits still.
"""

from collections.abc import Iterator, Sequence

from tuigrid.core.geometry import Direction, Point
from tuigrid.games.tanks.fight import enemy
from tuigrid.games.tanks.fight.driving import roll
from tuigrid.games.tanks.fight.field import Field
from tuigrid.games.tanks.fight.gunnery import bearing, fire, in_sight
from tuigrid.games.tanks.fight.units import Difficulty, Tank
from tuigrid.games.tanks.ground import WAYS, downhill, index, lane, sides
from tuigrid.games.tanks.measures import BLOCK, ENEMIES, SECOND, STONE

_SITTING = 5 * SECOND  # at least; it is longer where enemies wander for longer
_RANGE = 9 * BLOCK
_SIEGE_RANGE = 7 * BLOCK
_FLANK = range(3, 7)  # blocks from the prey
_BRICK_COST = 2
_HIDING, _NERVE = 3 * SECOND // 2, 4 * SECOND  # how long it hides, and how soon it will again
_COVER_STEPS = 4
_SHELLING = 0.1  # the chance of a shot in a tick, at what cannot get away
_ALARM = 10 * SECOND


def pace(settings: Difficulty, mix: Sequence[int]) -> Difficulty:
    """The fewer of a stage's enemies are basic, the sooner they come and the better they aim."""
    basic = mix[0] / ENEMIES
    return settings._replace(
        arrivals=round(settings.arrivals * (0.85 + 0.3 * basic)),
        wander=round(settings.wander * (0.35 + 1.15 * basic)),
        hunt=round(settings.hunt * (0.8 + 0.8 * basic)),
        aim=settings.aim * (1.6 - basic),
    )


def act(battle: Field, tank: Tank) -> None:
    """One tick."""
    players = [p.tank for p in battle.players if p.tank and not p.tank.arriving]
    if tank.aligned and battle.tick >= tank.hid_at + _NERVE:
        _look_for_cover(battle, tank, players)
    if tank.refuge is not None and battle.tick < tank.hid_at + _HIDING:
        if not (tank.aligned and tank.node == tank.refuge):
            roll(tank, battle.ground, battle.tanks)
        return
    settings = battle.settings
    sitting = [player for player in players if player.still >= max(_SITTING, settings.wander // 2)]
    roving = tank.age < settings.wander and not sitting
    besieging = tank.age >= settings.wander + settings.hunt or not players
    if tank.aligned and not roving:
        if besieging and tank.age >= settings.wander and (way := _line_to_base(battle, tank)):
            _raise_alarm(battle)
            _stand_and_fire(battle, tank, way, _SHELLING)
            return
        for prey in sitting if besieging else players:
            if way := _line_to_prey(battle, tank, prey, prey in sitting):
                _stand_and_fire(battle, tank, way, _SHELLING if prey in sitting else settings.aim)
                return
    hunted = [] if besieging else sitting or players
    enemy.advance(battle, tank, roving, lambda: _route(battle, tank, hunted, players))


def _stand_and_fire(battle: Field, tank: Tank, way: Direction, chance: float) -> None:
    tank.age, tank.blocked, tank.run = tank.age + 1, 0, 0
    if tank.facing is not way:
        tank.heading = tank.facing = way
    elif battle.dice.chance(chance):
        fire(battle, tank)


def _line_to_base(battle: Field, tank: Tank) -> Direction | None:
    line = bearing(tank, battle.base.x * BLOCK, battle.base.y * BLOCK)
    if not line or line[1] > _SIEGE_RANGE:
        return None
    between = (battle.ground.blocks[at] for at in lane(tank.node, line[0], line[1] // BLOCK))
    return line[0] if tank.kind.piercing or STONE not in between else None


def _line_to_prey(battle: Field, tank: Tank, prey: Tank, sitting: bool) -> Direction | None:
    """It will not stand down the prey's barrel. One that sits still is dug out through brick."""
    line = bearing(tank, prey.x, prey.y)
    if not line or line[1] > _RANGE or line[0] is prey.facing.opposite:
        return None
    way, units = line
    dug = sitting and _can_dig(battle, tank.node, way, units // BLOCK)
    return way if dug or in_sight(battle, tank, way, units) else None


def _can_dig(battle: Field, node: Point, way: Direction, blocks: int) -> bool:
    """Whether enough shots would get through. A hunter leaves the base and its wall alone."""
    between = lane(node, way, blocks)
    return not any(at in battle.keep or battle.ground.blocks[at] == STONE for at in between)


def _raise_alarm(battle: Field) -> None:
    if battle.tick >= battle.alarm_until:
        battle.alarm_until = battle.tick + _ALARM
        battle.log("The base is under fire", "bad")


def _route(battle: Field, tank: Tank, hunted: list[Tank], players: list[Tank]) -> Direction | None:
    """To the side or the back of the hunted, or else to the base, out of the lines of fire."""
    until, costs = battle.routes.get(bool(hunted), (0, []))
    if battle.tick >= until:
        goals = [node for prey in hunted for node in _flanks(battle, prey)]
        goals = goals or [prey.node for prey in hunted] or [battle.base]
        feared = [index(node) for player in players for node in _line_of_fire(battle, player)]
        costs = battle.ground.distances(goals, _BRICK_COST, feared=feared)
        battle.routes[bool(hunted)] = battle.tick + SECOND, costs
    return downhill(costs, tank.node, tank.heading)


def _flanks(battle: Field, prey: Tank) -> Iterator[Point]:
    ground, node = battle.ground, prey.node
    for way in WAYS:
        for blocks in _FLANK if way is not prey.facing else ():
            place = node.step(way, blocks)
            if ground.bricks_at(*place) >= 0 and _can_dig(battle, node, way, blocks):
                yield place


def _line_of_fire(battle: Field, player: Tank) -> Iterator[Point]:
    node, way = player.node, player.facing
    for blocks in range(2, battle.ground.sight(node, way)[0] + 2):
        x, y = node.step(way, blocks)
        for aside in (-1, 0, 1):
            if battle.ground.bricks_at(*(at := Point(x + aside * way.dy, y + aside * way.dx))) >= 0:
                yield at


def _look_for_cover(battle: Field, tank: Tank, players: list[Tank]) -> None:
    """Under fire, it leaves the line: for a place behind a wall if there is one near."""
    for player in players:
        if battle.tick > player.loaded_at + SECOND // 2 or not player.loaded_at:
            continue
        line = bearing(player, tank.x, tank.y)
        if line and line[0] is player.facing and in_sight(battle, player, *line):
            tank.hid_at, tank.refuge = battle.tick, None
            if places := list(_refuges(battle, tank, player)):
                *_, way, tank.refuge = min(places, key=lambda place: place[:2])
                tank.heading = tank.facing = way
            return


def _refuges(
    battle: Field, tank: Tank, player: Tank
) -> Iterator[tuple[bool, int, Direction, Point]]:
    """Whether each is in the open, the steps and the way to it, and the place."""
    ground, back = battle.ground, player.facing.opposite
    for way in sides(back):
        for steps in range(1, _COVER_STEPS + 1):
            place = tank.node.step(way, steps)
            if ground.bricks_at(*place):
                break
            off = place.x - player.node.x if way.dx else place.y - player.node.y
            if abs(off) > 1:
                flown, walls = ground.sight(place, back)
                yield not walls or flown > 2, steps, way, place
