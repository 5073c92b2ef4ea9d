"""What a finished run leaves: its score, its record, and its story as text."""

from tuigrid.core.text import clean, count
from tuigrid.games.dungeon.saves import write_moves, write_start
from tuigrid.games.dungeon.shelf import GAME, RULES_VERSION
from tuigrid.games.dungeon.turns.run import Run
from tuigrid.games.dungeon.world.bestiary import KINDS
from tuigrid.games.dungeon.world.hero import STATS
from tuigrid.games.dungeon.world.loot import GOODS
from tuigrid.games.dungeon.world.squares import WIDTH, point
from tuigrid.storage.records import Record


def score(run: Run) -> int:
    return 100 * len(run.floors) + run.hero.experience + run.hero.gold + 2000 * run.won


def result(run: Run) -> str:
    return (
        f"{run.fate} in {count(run.turn, 'turn')}"
        if run.won
        else f"{run.fate} on floor {run.depth}"
    )


def record_of(run: Run) -> Record:
    return Record(
        game=GAME,
        board=run.rules.name,
        title=f"{run.hero.name}, {run.rules.name} rules, seed {run.seed}",
        start=write_start(run),
        moves=write_moves(run.moves),
        rules=RULES_VERSION,
        won=run.won,
        result=result(run),
        assisted=run.assisted,
        stats={
            "score": score(run),
            "floor": len(run.floors),
            "turns": run.turn,
            "level": run.hero.level,
            "kills": sum(run.kills.values()),
        },
    )


def _last_map(run: Run) -> list[str]:
    rows = [
        "".join(
            symbol if run.floor.seen >> y * WIDTH + x & 1 else " " for x, symbol in enumerate(row)
        )
        for y, row in enumerate(run.floor.rows())
    ]
    x, y = point(run.hero.square)
    rows[y] = rows[y][:x] + "@" + rows[y][x + 1 :]
    return [row.rstrip() for row in rows if row.strip()]


def story(run: Run, date: str) -> str:
    hero = run.hero
    pack = ", ".join(f"{GOODS[name].name} x{n}" for name, n in hero.pack.items() if n)
    kills = ", ".join(f"{KINDS[kind].name} x{n}" for kind, n in run.kills.items())
    lines = [
        f"{hero.name}, level {hero.level}. {result(run)}.",
        f"Score {score(run):,}{', with help' * run.assisted}. Turn {run.turn:,}. {date}.",
        f"tuigrid dungeon play --seed {run.seed} --rules {run.rules.name}",
        "",
        f"HP {hero.health}/{hero.max_health}  EXP {hero.experience}  GOLD {hero.gold}",
        "  ".join(f"{label} {getattr(hero, stat)}" for label, stat in STATS.items()),
        f"WPN {hero.weapon_name} +{hero.weapon}  ARM {hero.armour_name} +{hero.armour}",
        f"Pack: {pack or 'empty'}",
        f"Kills: {kills or 'none'}",
        "",
        "Last messages",
        *(f"  {message}" for message in run.journal[-15:]),
        "",
        f"Floor {run.depth}",
        *_last_map(run),
    ]
    return "".join(clean(line) + "\n" for line in lines)
