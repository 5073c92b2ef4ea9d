"""The rule sets. Classic, normal and hard have the same laws, and differ only in these numbers."""

from typing import NamedTuple

from tuigrid.core.message import Message

FLOORS = 10
MAX_SEED = 10**20 - 1
DEFAULT_RULES = "deep"


class RuleSet(NamedTuple):
    name: str
    """Commands, saves and records know the rule set by this name."""
    title: Message
    """The player reads this in a phrase such as "normal rules"."""
    about: Message
    is_deep: bool = False
    build: int = 0
    """What a new hero's STR and DEX add up to; 0 rolls each."""
    hero_health: int = 0
    """Added to a new hero's health."""
    stat_die: int = 6
    """The die that a level adds to each stat."""
    hardiness: float = 0
    """Extra health a level, for each point of CON above 10."""
    kill_experience: int = 10
    """Times the floor."""
    curve: tuple[int, int, int] = (1, 0, 10)
    """A level takes more than a * level^b * c^level experience."""
    monster_strength: tuple[float, float] = (0, 0)
    """Added to a monster's roll: so much, and so much more for each floor."""
    monster_dexterity: tuple[float, float] = (0, 0)
    monster_health: tuple[float, float] = (0, 0)

    def experience_for(self, level: int) -> int:
        """The least experience that takes a hero beyond `level`."""
        scale, power, growth = self.curve
        return int(scale * level**power * growth**level) + 1


_NORMAL = RuleSet(
    "normal",
    Message("normal"),
    Message("A fair fight: careful play usually wins."),
    build=28,
    hero_health=20,
    stat_die=1,
    hardiness=0.34,
    kill_experience=2,
    curve=(10, 2, 1),
    monster_strength=(0.7, 1.62),
    monster_dexterity=(0, 1),
    monster_health=(0, 1.7),
)
RULE_SETS = {
    rules.name: rules
    for rules in (
        RuleSet(
            "deep",
            Message("deep"),
            Message("Small floors, where terrain, light and relics decide."),
            is_deep=True,
            curve=(10, 2, 1),
        ),
        RuleSet(
            "classic",
            Message("classic"),
            Message("The old numbers: the opening roll matters most."),
        ),
        _NORMAL,
        _NORMAL._replace(
            name="hard",
            title=Message("hard"),
            about=Message("Stronger, tougher monsters: every potion counts."),
            monster_strength=(1, 1.8),
            monster_health=(1, 2.1),
        ),
    )
}


def rule_set_named(name: str) -> RuleSet:
    if name not in RULE_SETS:
        raise ValueError(f"there are no {name!r} rules; choose from {', '.join(RULE_SETS)}")
    return RULE_SETS[name]
