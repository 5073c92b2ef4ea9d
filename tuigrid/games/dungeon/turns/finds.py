"""What the hero comes upon: treasure underfoot, traps, and things that a sharp eye spots."""

import re

from tuigrid.games.dungeon.turns import hunting
from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.bestiary import Trait
from tuigrid.games.dungeon.world.loot import TRAPS, Item
from tuigrid.games.dungeon.world.squares import apart
from tuigrid.games.dungeon.world.tables import PRIZE

_NEAR, _TRAP_CUNNING, _MIMIC_CUNNING = 2, 24, 30


def step_on(run: RunState, square: int) -> None:
    if item := run.floor.items.pop(square, None):
        _take(run, item)
    elif trap := run.floor.traps.pop(square, None):
        _spring(run, trap)


def _take(run: RunState, item: Item) -> None:
    hero = run.hero
    if item.kind == "gold":
        hero.gold += item.amount
        # A trail of coins is one line, so that it does not push a fight out of the log.
        earlier = run.journal and re.fullmatch(
            r"You find ([0-9]{1,9}) gold\.", run.journal[-1].text
        )
        if earlier:
            run.journal.pop()
        run.log(f"You find {item.amount + (int(earlier[1]) if earlier else 0)} gold.", "accent")
    elif item.kind == "prize":
        run.won, run.fate = True, f"Won the {PRIZE}"
        run.log(f"You lift the {PRIZE}, and the dark gives way!", "accent")
    elif item.kind not in ("weapon", "armour"):
        hero.pack[item.kind] = hero.carries(item.kind) + item.amount
        run.log(f"You take a {item}.", "info")
    elif item.amount < getattr(hero, item.kind):
        hero.gold += 1
        run.log(f"You scrap the {item} for 1 gold.", "muted")
    else:
        setattr(hero, item.kind, item.amount)
        setattr(hero, f"{item.kind}_name", item.name)
        run.log(f"You {'wield' if item.kind == 'weapon' else 'put on'} the {item}.", "good")


def _spring(run: RunState, trap: str) -> None:
    run.alarmed = True
    if trap == "spikes":
        damage = run.dice.roll(6) + run.depth
        run.log(f"Spikes shoot up: {damage}!", "bad")
        run.hurt(damage, "a spike trap")
    elif trap == "darts":
        run.log("A venomous dart strikes you!", "bad")
        hunting.poison(run)
    else:
        run.log("A gong booms. Things are coming.", "bad")
        for monster in run.floor.monsters:
            if monster.state != "disguised" and not monster.has(Trait.GUARDIAN):
                hunting.rouse(run, monster)


def search(run: RunState) -> None:
    """Each turn, INT + d20 may beat the cunning of a trap or a disguise that is close by."""
    floor, hero = run.floor, run.hero

    def notices(square: int, cunning: int) -> bool:
        near = run.visible >> square & 1 and apart(square, hero.square) <= _NEAR
        return bool(near) and hero.intelligence + run.dice.roll(20) > cunning

    for square, trap in floor.traps.items():
        if notices(square, _TRAP_CUNNING) and not floor.spotted >> square & 1:
            floor.spotted |= 1 << square
            run.alarmed = True
            run.log(f"You spot a {TRAPS[trap].lower()}.", "info")
    for monster in floor.monsters:
        if monster.state == "disguised" and notices(monster.square, _MIMIC_CUNNING):
            monster.state = "asleep"
            run.log(f"That gold is breathing: a {monster.name}!", "info")
