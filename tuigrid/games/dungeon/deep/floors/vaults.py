"""The vaults' drawings, and putting a drawing on a floor.

Each vault is entered by its gate `'`, on the left, and keeps a chest `_`.

Terrain is drawn as in `Feature`, and monsters by their letters. Besides those, `m` is a monster of
the floor and `M` one from deeper down; `^` is spikes, `1` a fire trap, `2` a gas trap and `3` a
snare; `$` is gold, `!` a potion and `|` oil. Rock surrounds every drawing.
"""

from collections.abc import Mapping
from typing import NamedTuple

from tuigrid.core.dice import Dice
from tuigrid.core.message import Message
from tuigrid.games.dungeon.world.breeds import BREEDS, Habit, spawn
from tuigrid.games.dungeon.world.floor import Floor, Offer
from tuigrid.games.dungeon.world.loot import Item
from tuigrid.games.dungeon.world.rule_sets import FLOORS
from tuigrid.games.dungeon.world.terrain import Feature


class Drawing(NamedTuple):
    """The hero reads `hint` at the gate. A `puzzle` needs boulders to be pushed into pits."""

    name: Message
    least_depth: int
    hint: Message
    picture: str
    puzzle: bool = False

    @property
    def rows(self) -> list[str]:
        return self.picture.split()


# fmt: off
VAULTS = (
    Drawing(Message("The Barracks"), 1,
            Message("They wake to light. Shut your lantern, and creep."), """
        m.m.m#
        .....#
        '...._
        .....#
        m.m.m#"""),
    Drawing(Message("The Hayloft"), 1,
            Message("Sleepers in dry grass, and a brazier to tip over."), '''
        #.""m""
        #.""""m
        '.{"""_
        #.""""m
        #.""m""'''),
    Drawing(Message("The Toll"), 1,
            Message("There is no way in but over the spikes."), """
        ####.$
        '.^.._
        ####.!"""),
    Drawing(Message("The First Pit"), 1,
            Message("A boulder fills a pit. It can be pushed, never pulled."), """
        ....###
        '.0.###
        .#..::_
        ..0.###
        ....###""", puzzle=True),
    Drawing(Message("The Ledge"), 1,
            Message("One kick here settles a fight."), """
        ::::::::
        :::m::::
        '.....m_
        :::::m::
        ::::::::"""),
    Drawing(Message("The Larder"), 1,
            Message("Rats, and more rats. Hold the gate."), """
        #r.r.r$
        #.#.#.#
        '..r.._
        #.#.#.#
        #r.r.r!"""),
    Drawing(Message("The Kennel"), 2,
            Message("A pack, in the open."), """
        #..j..#
        ...:..j
        '..:.._
        ...:..j
        #..j..#"""),
    Drawing(Message("The Sty"), 2,
            Message("Boars charge in straight lines, and cannot stop."), """
        :.....B#
        :......#
        #...#..#
        '...#.._
        #...#..#
        :......#
        :.....B#"""),
    Drawing(Message("The Moat"), 2,
            Message("Something moves in the water."), """
        #~~~~~~
        .~e~~~~
        '~~~._~
        .~~~.$~
        #~~e~~~"""),
    Drawing(Message("The Gallery"), 2,
            Message("Archers across a drop. Keep moving."), """
        ##a##a##a#
        #:::::::::
        '........_
        #:::::::::
        ####a##a##"""),
    Drawing(Message("The Spore Bed"), 2,
            Message("One spark would clear it."), '''
        #"p""p"
        #""""""
        '."p""_
        #"""""|
        #"p""p"'''),
    Drawing(Message("The Elbow"), 2,
            Message("Two pits, round a corner. Think before you push."), """
        ...#..#
        '0....#
        .#0#..#
        ......#
        ####:##
        ####:._""", puzzle=True),
    Drawing(Message("The Rope Bridge"), 3,
            Message("The bridge is wood, and the plate on it is a fire trap."), """
        #::::::m$
        #::::::..
        '.=1===._
        #::::::..
        #::::::m!"""),
    Drawing(Message("The Sickroom"), 3,
            Message("Gas traps, and doors that hold gas in."), """
        ##...#m.m
        '+.2.+.._
        ##2..#m.!"""),
    Drawing(Message("The Champion"), 3,
            Message("It came up from far below. The traps are for your use."), """
        #.....#
        ..^.3..
        '....M_
        ..1.^..
        #.....#"""),
    Drawing(Message("The Quarry"), 3,
            Message("Three pits, and not a boulder to spare."), """
        ....####
        .0.0.###
        '.#..###
        .0..:::_
        ..#.####""", puzzle=True),
    Drawing(Message("The Thieves' Den"), 3,
            Message("Rich pickings, for them as well."), """
        #.i#$.
        #..+.i
        '..#._
        #..+..
        #.i#$$"""),
    Drawing(Message("The Parlour"), 4,
            Message("Spiders, and snares between you and them."), """
        #..3.s.
        #.#..#.
        '..3.._
        #.#..#s
        #3..s.!"""),
    Drawing(Message("The Ogre's Bed"), 4,
            Message("Roll a boulder on it while it sleeps."), """
        #....#$
        ...0O..
        '....._
        ...0O..
        #....#!"""),
    Drawing(Message("The Roost"), 4,
            Message("A narrow way, and things that need none."), """
        #:b:::b::
        #::...:::
        '...:.:._
        #::::...:
        #:b::::b:"""),
    Drawing(Message("The Cloister"), 5,
            Message("Every boulder must go the long way round."), """
        ......##
        .0##0.##
        '..#..##
        ...0..##
        #.#...##
        ####:###
        ####:###
        ####:.$_""", puzzle=True),
    Drawing(Message("The Oubliette"), 6,
            Message("A Grue is shut in here. Bring oil."), """
        #.#.#.#|
        #.......
        '+.#G#._
        #.......
        #.#.#.#|"""),
    Drawing(Message("The Chapel"), 6,
            Message("Knights, and a shaman to mend them."), """
        #.{..{.#
        ....K...
        '.....n_
        ....K...
        #.{..{.#"""),
    Drawing(Message("The Furnace"), 7,
            Message("Hounds of fire, and one pool."), '''
        #"""1"h"
        .~~"""""
        '~~"""w_
        .~~"""""
        #"""1"h"'''),
)
# fmt: on


_FEATURES = {feature.symbol: feature for feature in Feature}
TRAP_SYMBOLS = {"^": "spikes", "1": "flame", "2": "vent", "3": "snare"}
_ITEMS = {"!": "potion", "|": "oil"}
_KINDS = {breed.letter: kind for kind, breed in BREEDS.items()}
_DEEPER = 3
"""The monster `M` comes from this many floors farther down."""


def natives(depth: int) -> list[str]:
    """Return the breeds that live at that depth."""
    return [kind for kind, breed in BREEDS.items() if depth in breed.floors]


def gold(dice: Dice) -> Item:
    return Item("gold", dice.between(12, 24))


def build(dice: Dice, floor: Floor, drawn: Mapping[int, str]) -> None:
    """Put a drawing on a floor. `drawn` has a character for each square. Monsters begin asleep."""
    deeper = max(natives(min(floor.depth + _DEEPER, FLOORS)), key=lambda k: BREEDS[k].health)
    for square, symbol in drawn.items():
        floor.ground |= (symbol != "#") << square
        if symbol in _FEATURES:
            floor.terrain.add(_FEATURES[symbol], 1 << square)
        elif symbol in TRAP_SYMBOLS:
            floor.traps[square] = TRAP_SYMBOLS[symbol]
        elif symbol in _ITEMS:
            floor.items[square] = Item(_ITEMS[symbol])
        elif symbol == "$":
            floor.items[square] = gold(dice)
        elif symbol == "_":
            floor.offers[square] = Offer("chest", [])
        elif symbol == "'":
            floor.terrain.doors |= 1 << square
        elif symbol.isalpha():
            kind = dice.pick(natives(floor.depth)) if symbol == "m" else _KINDS.get(symbol, deeper)
            floor.monsters.append(spawn(kind, square, "asleep"))
            floor.terrain.water |= (Habit.SWIMS in BREEDS[kind].habits) << square
