"""Small fields for the tests, drawn a tile a character."""

from tuigrid.core.geometry import Direction
from tuigrid.games.tanks import Battle, parse_stage
from tuigrid.games.tanks.constants import BLOCK
from tuigrid.games.tanks.fight.units import KINDS, Tank


def stage(*rows):
    """The top left of a 13x13 field of road. Missing pieces go along the bottom."""
    grid = [row.replace(".", "0").ljust(13, "0") for row in (*rows, *[""] * 13)][:13]
    for symbol, x in (("P", 0), ("B", 6), ("E", 12)):
        if symbol not in "".join(grid):
            grid[12] = grid[12][:x] + symbol + grid[12][x + 1 :]
    return parse_stage("\n".join(grid))


def quiet(*rows, players=1, rules="classic"):
    """A battle to which no enemy comes, unless the test puts one there."""
    battle = Battle(stage(*rows), players=players, rules=rules)
    battle._waiting.clear()
    for player in battle.players:
        player.tank.shield = 0
    return battle


def enemy(battle, x, y, kind=0, facing="d"):
    """At a tile, frozen for good."""
    way, kind = Direction(facing), KINDS[kind]
    battle.tanks.append(Tank(kind, 2 * x * BLOCK, 2 * y * BLOCK, way, way, kind.armour, 0))
    battle.timers["freeze"] = 10**6
    return battle.tanks[-1]


def run(battle, ticks, orders=""):
    for letter in orders:
        battle.order(letter)
    for _ in range(ticks):
        battle.step()


def own(battle):
    return battle.players[0].tank


def tile(tank):
    return tank.x / BLOCK / 2, tank.y / BLOCK / 2
