"""The hero's moves, and the order of a turn."""

from tuigrid.games.dungeon.turns import attacks, finds, hunting, supplies
from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.digging import dig
from tuigrid.games.dungeon.world.loot import GOODS, SUPPLIES
from tuigrid.games.dungeon.world.squares import STEPS
from tuigrid.games.dungeon.world.tables import FLOORS, PRIZE

WAIT, UP, DOWN, NEW_LAYOUT = ".", "<", ">", "n"
PURCHASES = "ABCDEF"  # by place in the merchant's stock
USES = {GOODS[supply].move: supply for supply in SUPPLIES}
MOVES = frozenset((*STEPS, WAIT, UP, DOWN, NEW_LAYOUT, *PURCHASES, *USES))
MAX_MOVES, MAX_LAYOUTS = 50_000, 500


class Run(RunState):
    """One game. `act` is the only way in, for keys, mouse, bot and replay alike."""

    def act(self, move: str) -> bool:
        """Make a move. One that is refused says why, changes nothing else, and returns False."""
        if move not in MOVES:
            raise ValueError(f"{move!r} is not a move")
        if self.fate:
            return False
        self.flashes, self.alarmed = [], False
        floor, before = self.floor, self.in_view
        if refusal := self._make(move):
            self.log(refusal, "muted")
            return False
        self.moves.append(move)
        self.turn += 1
        self.look()
        if self.floor is floor and not self.fate:  # the hero has the first move on a floor
            finds.search(self)
            hunting.take_turns(self)
            self._suffer()
        self._burn_torch()
        self.count_monsters()
        for monster in self.in_view:
            if not any(monster is known for known in before):
                self.alarmed = True
        return True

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
            self.floors[self.depth - 1] = dig(
                self.seed, self.depth, self.rules, self.floor.layout + 1
            )
            self.floor = self.floors[self.depth - 1]
            self.hero.square = self.floor.up
            self.log("The walls grind into a new shape.", "info")
        return None

    def _step(self, square: int) -> str | None:
        floor = self.floor
        if not floor.ground >> square & 1:
            return "A wall is in the way."
        if square == floor.merchant:
            return "The merchant spreads out the wares."
        if monster := floor.monster_at(square):
            if monster.state != "disguised":
                attacks.attack(self, monster)
            return None  # one in disguise strikes on its own turn
        if square in floor.items and floor.items[square].kind == "prize" and floor.guarded:
            return f"The {PRIZE} is warded while the Warden stands."
        self.hero.square = square
        finds.step_on(self, square)
        return None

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
        self.log(f"You {'descend' if down else 'climb'} to floor {depth}.", "info")
        if fresh and depth == FLOORS:
            self.log(f"The {PRIZE} is near, and so is its Warden.", "accent")
        elif fresh and self.floor.merchant:
            self.log("Somewhere, coins clink.", "muted")
        return None

    def _suffer(self) -> None:
        hero = self.hero
        if hero.venom and not self.fate:
            hero.venom -= 1
            if hero.health > 1:  # venom weakens; it takes a blow to kill
                self.log("The venom burns.", "bad")
                self.hurt(1, "venom")

    def _burn_torch(self) -> None:
        if len(self.moves) == MAX_MOVES - 1000:
            self.log("Your torch has a thousand turns left.", "bad")
        elif len(self.moves) >= MAX_MOVES and not self.fate:
            self.fate = "Lost in the dark"
            self.log("Your torch burns out.", "bad")
