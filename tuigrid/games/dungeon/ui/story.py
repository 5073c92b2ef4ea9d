"""The story of a finished run, as text and as a file."""

from tuigrid.core import paths
from tuigrid.core.errors import InputError
from tuigrid.core.files import make_folder, write_whole
from tuigrid.core.text import clean
from tuigrid.games.dungeon.rules import result_text, score
from tuigrid.games.dungeon.run import Run
from tuigrid.games.dungeon.ui.dialogs import pack_contents
from tuigrid.games.dungeon.ui.sidebar import relic_names
from tuigrid.games.dungeon.world.bestiary import NAMES
from tuigrid.games.dungeon.world.hero import STATS
from tuigrid.games.dungeon.world.loot import gear_name
from tuigrid.games.dungeon.world.squares import WIDTH, point
from tuigrid.storage.records import Record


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


def story_of(run: Run, record: Record) -> str:
    hero = run.hero
    kills = ", ".join(f"{NAMES[kind].bare} x{n}" for kind, n in run.kills.items())
    weapon = gear_name(hero.weapon_kind, hero.weapon)
    armour = gear_name(hero.armour_kind, hero.armour)
    helped = ", with help" if record.assisted else ""
    lines = [
        f"{hero.name}, level {hero.level}. {result_text(run)}.",
        f"Score {score(run):,}{helped}. Turn {run.turn:,}. {record.day}.",
        f"tuigrid dungeon play --seed {run.seed} --rules {run.rule_set.name}",
        "",
        f"HP {hero.health}/{hero.max_health}  EXP {hero.experience}  GOLD {hero.gold}",
        "  ".join(f"{label} {getattr(hero, stat)}" for stat, label in STATS.items()),
        f"WPN {weapon}  ARM {armour}",
        f"Pack: {pack_contents(run) or 'empty'}",
        *([f"Relics: {relic_names(run)}"] if hero.relics else []),
        f"Kills: {kills or 'none'}",
        "",
        "Last messages",
        *(f"  {entry.words}" for entry in run.journal[-15:]),
        "",
        f"Floor {run.depth}",
        *_last_map(run),
    ]
    return "".join(clean(line) + "\n" for line in lines)


def keep_story(text: str, record: Record) -> str:
    """Write a story to the data folder, and say where it is or why it was not written."""
    path = paths.home() / record.game / f"{record.day}-{record.identity[:6]}.txt"
    try:
        make_folder(path.parent)
        write_whole(path, text)
    except InputError as error:
        return f"Its story was not saved, but you can still copy it. {error}"
    return f"Its story is in {record.game}/{path.name}, in your tuigrid data folder."
