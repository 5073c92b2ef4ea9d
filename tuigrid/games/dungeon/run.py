"""A run: the whole state of one game, and what each of the hero's moves does to it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tuigrid.core.dice import Dice
from tuigrid.games.dungeon import finds, hunting, supplies
from tuigrid.games.dungeon.bestiary import Monster
from tuigrid.games.dungeon.combat import hero_blow
from tuigrid.games.dungeon.digging import dig
from tuigrid.games.dungeon.floor import Floor
from tuigrid.games.dungeon.hero import roll_hero
from tuigrid.games.dungeon.journal import Journal
from tuigrid.games.dungeon.loot import GOODS, SUPPLIES, Item
from tuigrid.games.dungeon.sight import in_sight
from tuigrid.games.dungeon.squares import STEPS, apart, rings
from tuigrid.games.dungeon.tables import FLOORS, PRIZE, rules_named

WAIT, UP, DOWN, NEW_LAYOUT = ".", "<", ">", "n"
PURCHASES = "ABCDEF"  # by place in the merchant's stock
USES = {GOODS[supply].move: supply for supply in SUPPLIES}
MOVES = frozenset((*STEPS, WAIT, UP, DOWN, NEW_LAYOUT, *PURCHASES, *USES))
MAX_MOVES, MAX_LAYOUTS = 50_000, 500
_GLOOM = 3  # how near a lurker in the dark must be to be seen


class Flash(NamedTuple):
    """Something that happened at a square in the last move, for the screen to show."""

    square: int
    kind: str
    amount: int = 0


class Run:
    """One game. `act` is the only way in, for keys, mouse, bot and replay alike."""

    def __init__(self, seed: int, rules: str = "normal") -> None:
        self.seed, self.rules = seed, rules_named(rules)
        self.dice = Dice(seed, "play")
        self.hero = roll_hero(Dice(seed, "hero"), self.rules)
        self.floors = [dig(seed, 1, self.rules)]
        self.floor: Floor = self.floors[0]
        self.turn = 0
        self.moves: list[str] = []
        self.kills: dict[str, int] = {}
        self.won = self.assisted = False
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
        self.tell(f"The {PRIZE} lies ten floors down. Bring back the light.", "accent")
        self.look()

    @property
    def over(self) -> bool:
        return bool(self.fate)

    @property
    def depth(self) -> int:
        return self.floor.depth

    def act(self, move: str) -> bool:
        """Make a move. One that is refused says why, changes nothing else, and returns False."""
        if move not in MOVES:
            raise ValueError(f"{move!r} is not a move")
        if self.fate:
            return False
        self.flashes, self.alarmed = [], False
        floor, before = self.floor, self.in_view
        if refusal := self._make(move):
            self.tell(refusal, "muted")
            return False
        self.moves.append(move)
        self.turn += 1
        self.look()
        if self.floor is floor and not self.fate:  # the hero has the first move on a floor
            finds.search(self)
            hunting.take_turns(self)
            self._suffer()
        self._burn_torch()
        self._count_monsters()
        for monster in self.in_view:
            if not any(monster is known for known in before):
                self.alarmed = True
        return True

    def tell(self, text: str, tone: str = "text") -> None:
        self.journal.add(text, tone)

    def flash(self, square: int, kind: str, amount: int = 0) -> None:
        self.flashes.append(Flash(square, kind, amount))

    def look(self) -> None:
        self.visible = in_sight(self.floor.ground, self.hero.square)
        self.floor.seen |= self.visible
        self._count_monsters()

    def adjacent(self) -> Iterator[Monster]:
        return (m for m in self.in_view if apart(m.square, self.hero.square) == 1)

    def hurt(self, damage: int, cause: str) -> None:
        self.hero.health = max(self.hero.health - damage, 0)
        self.alarmed = True
        self.flash(self.hero.square, "hurt", damage)
        if not self.hero.health and not self.fate:
            self.fate = f"Killed by {cause}"
            self.tell("You die.", "bad")

    def wound(self, monster: Monster, damage: int) -> None:
        monster.health -= damage
        self.flash(monster.square, "hit", damage)
        if monster.health > 0:
            hunting.rouse(self, monster)
            return
        floor, hero = self.floor, self.hero
        floor.monsters = [other for other in floor.monsters if other is not monster]
        floor.bones |= 1 << monster.square
        self.kills[monster.kind] = self.kills.get(monster.kind, 0) + 1
        self._drop(Item("gold", monster.gold), monster.square)
        self._drop(Item("potion", monster.potions), monster.square)
        if monster.has("guardian"):
            self.tell(f"The ward about the {PRIZE} fades.", "accent")
        hero.experience += self.rules.kill_experience * self.depth
        while hero.experience >= self.rules.experience_for(hero.level):
            hero.gain_level(self.dice, self.rules)
            self.flash(hero.square, "heal")
            self.tell(f"You reach level {hero.level}, and are whole again!", "accent")

    def _drop(self, item: Item, square: int) -> None:
        """On the nearest square that has nothing on it."""
        floor = self.floor
        if item.amount:
            free = floor.ground & ~(1 << self.hero.square)
            for taken in (*floor.fixtures(), *floor.traps):
                free &= ~(1 << taken)
            if nearest := rings(square, free, floor.ground)[-1] & free:
                floor.items[nearest.bit_length() - 1] = item

    def _count_monsters(self) -> None:
        here, lit = self.hero.square, self.floor.lit
        self.in_view = [
            m
            for m in self.floor.monsters
            if self.visible >> m.square & 1
            and m.state != "disguised"
            and (not m.has("dark") or lit >> m.square & 1 or apart(m.square, here) <= _GLOOM)
        ]
        if len(self.in_view) > 1:
            self.in_view.sort(key=lambda monster: apart(monster.square, here))

    def _make(self, move: str) -> str | None:
        """Returns why not, if the move is refused."""
        if move in STEPS:
            return self._step(self.hero.square + STEPS[move])
        if move in USES:
            return supplies.use(self, USES[move])
        if move in PURCHASES:
            return supplies.buy(self, PURCHASES.index(move))
        if move in (UP, DOWN):
            return self._climb(move == DOWN)
        if move == NEW_LAYOUT:
            if sum(floor.layout for floor in self.floors) >= MAX_LAYOUTS:
                return "The walls will move no more."
            self.assisted = True
            self.floors[self.depth - 1] = dig(
                self.seed, self.depth, self.rules, self.floor.layout + 1
            )
            self.floor = self.floors[self.depth - 1]
            self.hero.square = self.floor.up
            self.tell("The walls grind into a new shape.", "info")
        return None

    def _step(self, square: int) -> str | None:
        floor = self.floor
        if not floor.ground >> square & 1:
            return "A wall is in the way."
        if square == floor.merchant:
            return "The merchant spreads out the wares."
        if monster := floor.monster_at(square):
            if monster.state != "disguised":
                self._attack(monster)
            return None  # one in disguise strikes on its own turn
        if square in floor.items and floor.items[square].kind == "prize" and floor.guarded:
            return f"The {PRIZE} is warded while the Warden stands."
        self.hero.square = square
        finds.step_on(self, square)
        return None

    def _attack(self, monster: Monster) -> None:
        damage, critical = hero_blow(self.dice, self.hero, monster)
        if not damage:
            self.tell(f"You miss the {monster.name}.", "muted")
            self.flash(monster.square, "miss")
            hunting.rouse(self, monster)
            return
        if damage >= monster.health:
            self.tell(f"{'Critical! ' * critical}You kill the {monster.name}.", "good")
        else:
            self.tell(f"{'Critical! ' * critical}You hit the {monster.name}: {damage}.")
        self.wound(monster, damage)

    def _climb(self, down: bool) -> str | None:
        if self.hero.square != (self.floor.down if down else self.floor.up):
            return f"There are no stairs {'down' if down else 'up'} here."
        depth = self.depth + (1 if down else -1)
        if depth < 1:
            return f"You will not leave without the {PRIZE}."
        if depth > FLOORS:
            return "These stairs are flooded. There is no deeper floor."
        if fresh := depth > len(self.floors):
            self.floors.append(dig(self.seed, depth, self.rules))
        self.floor = self.floors[depth - 1]
        self.arrive(self.floor.up if down else self.floor.down)
        self.tell(f"You {'descend' if down else 'climb'} to floor {depth}.", "info")
        if fresh and depth == FLOORS:
            self.tell(f"The {PRIZE} is near, and so is its Warden.", "accent")
        elif fresh and self.floor.merchant:
            self.tell("Somewhere, coins clink.", "muted")
        return None

    def arrive(self, square: int) -> None:
        """Put the hero on a square, pushing aside any monster that is there."""
        floor = self.floor
        if monster := floor.monster_at(square):
            free = hunting.free_ground(floor)
            monster.square = (rings(square, free, floor.ground)[-1] & free).bit_length() - 1
        self.hero.square = square

    def _suffer(self) -> None:
        hero = self.hero
        if hero.venom and not self.fate:
            hero.venom -= 1
            if hero.health > 1:  # venom weakens; it takes a blow to kill
                self.tell("The venom burns.", "bad")
                self.hurt(1, "venom")

    def _burn_torch(self) -> None:
        if len(self.moves) == MAX_MOVES - 1000:
            self.tell("Your torch has a thousand turns left.", "bad")
        elif len(self.moves) >= MAX_MOVES and not self.fate:
            self.fate = "Lost in the dark"
            self.tell("Your torch burns out.", "bad")
