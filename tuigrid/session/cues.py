"""What happened in a move, as far as a sound or a flash needs to know."""

from enum import Enum, auto


class Cue(Enum):
    STEP = auto()
    # The Session adds these three itself.
    BLOCKED = auto()
    WON = auto()
    LOST = auto()
    # Sokoban and the puzzle
    PUSH = auto()
    SLIDE = auto()
    PLACED = auto()
    """A box has reached a goal, or a tile its own square."""
    # The maze
    MEOW = auto()
    # Fights
    SHOT = auto()
    """A tank has fired, or something has been thrown or shot."""
    HIT = auto()
    """An enemy was struck, and still stands."""
    MISS = auto()
    KILL = auto()
    HURT = auto()
    """The player was struck."""
    LIFE_LOST = auto()
    BONUS = auto()
    """The player has picked up, bought or chosen something."""
    # Tanks
    BRICK = auto()
    STEEL = auto()
    BASE_IN_DANGER = auto()
    # The dungeon
    STAIRS = auto()
    LEVEL_UP = auto()
