"""The whole state of one run, which every part of a turn reads and changes."""

from collections.abc import Iterator
from typing import NamedTuple

from tuigrid.core.dice import Dice
from tuigrid.games.dungeon.world.bestiary import Monster, Trait
from tuigrid.games.dungeon.world.digging import dig
from tuigrid.games.dungeon.world.floor import Floor
from tuigrid.games.dungeon.world.hero import roll_hero
from tuigrid.games.dungeon.world.journal import Journal, Tone
from tuigrid.games.dungeon.world.sight import in_sight
from tuigrid.games.dungeon.world.squares import apart, rings
from tuigrid.games.dungeon.world.tables import PRIZE, rules_named

_GLOOM = 3  # how near a lurker in the dark must be to be seen


class Flash(NamedTuple):
    """Something that happened at a square in the last move, for the screen to show."""

    square: int
    kind: str
    amount: int = 0


class RunState:
    def __init__(self, seed: int, rules: str = "normal") -> None:
        self.seed, self.rules = seed, rules_named(rules)
        self.dice = Dice(seed, "play")
        self.hero = roll_hero(Dice(seed, "hero"), self.rules)
        self.floors = [dig(seed, 1, self.rules)]
        self.floor: Floor = self.floors[0]
        self.turn = 0
        self.moves: list[str] = []
        self.kills: dict[str, int] = {}
        self.won = False
        self.fate = ""
        """How it ended; empty while it goes on."""
        self.journal = Journal()
        self.flashes: list[Flash] = []
        self.alarmed = False
        """Whether the last move hurt the hero, or brought a monster or a trap into view."""
        self.visible = 0
        self.in_view: list[Monster] = []
        """Nearest first."""
        self.hero.square = self.floor.up
        self.log(f"The {PRIZE} lies ten floors down. Bring back the light.", "accent")
        self.look()

    @property
    def over(self) -> bool:
        return bool(self.fate)

    @property
    def depth(self) -> int:
        return self.floor.depth

    def log(self, text: str, tone: Tone = "text") -> None:
        self.journal.add(text, tone)

    def flash(self, square: int, kind: str, amount: int = 0) -> None:
        self.flashes.append(Flash(square, kind, amount))

    def look(self) -> None:
        self.visible = in_sight(self.floor.ground, self.hero.square)
        self.floor.seen |= self.visible
        self.count_monsters()

    def adjacent(self) -> Iterator[Monster]:
        return (m for m in self.in_view if apart(m.square, self.hero.square) == 1)

    def hurt(self, damage: int, cause: str) -> None:
        self.hero.health = max(self.hero.health - damage, 0)
        self.alarmed = True
        self.flash(self.hero.square, "hurt", damage)
        if not self.hero.health and not self.fate:
            self.fate = f"Killed by {cause}"
            self.log("You die.", "bad")

    def count_monsters(self) -> None:
        here, lit = self.hero.square, self.floor.lit
        self.in_view = [
            m
            for m in self.floor.monsters
            if self.visible >> m.square & 1
            and m.state != "disguised"
            and (not m.has(Trait.DARK) or lit >> m.square & 1 or apart(m.square, here) <= _GLOOM)
        ]
        if len(self.in_view) > 1:
            self.in_view.sort(key=lambda monster: apart(monster.square, here))

    def arrive(self, square: int) -> None:
        """Put the hero on a square, pushing aside any monster that is there."""
        floor = self.floor
        if monster := floor.monster_at(square):
            free = floor.free_ground
            monster.square = (rings(square, free, floor.ground)[-1] & free).bit_length() - 1
        self.hero.square = square
