"""What a hero of the deep rules is built from: weapons, relics, and the other rewards."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Style(Enum):
    KNOCK = auto()
    LUNGE = auto()
    PASS = auto()
    REACH = auto()
    STAB = auto()
    SWEEP = auto()


class Weapon(NamedTuple):
    damage: int
    style: Style
    gist: str
    about: str


# fmt: off
WEAPONS = {
    "sword": Weapon(4, Style.LUNGE, "lunges for double",
                    "Step towards a monster two squares off to lunge at it, for double."),
    "spear": Weapon(3, Style.REACH, "reaches two squares",
                    "It strikes two squares ahead, and through one monster into the next."),
    "axe": Weapon(4, Style.SWEEP, "sweeps all round",
                  "Each blow strikes every monster round you, corners included."),
    "hammer": Weapon(5, Style.KNOCK, "knocks back",
                     "It knocks a monster back two squares, unless your last move was a blow."),
    "dagger": Weapon(4, Style.STAB, "stabs sleepers",
                     "Silent, and you dodge 25% more. It does five times that to the unaware, "
                     "and three times to any that reel or aim."),
    "flail": Weapon(3, Style.PASS, "hits as you pass",
                    "Any step that keeps a monster in the eight squares round you strikes it."),
}
# fmt: on


class Relic(StrEnum):
    BELLOWS = auto()
    BURNING_GLASS = auto()
    DANCERS_SASH = auto()
    EEL_SKIN = auto()
    EMBER_RING = auto()
    FELT_BOOTS = auto()
    GREEN_SEED = auto()
    IRON_KNUCKLE = auto()
    JUGGLERS_GLOVE = auto()
    LEECH_TOOTH = auto()
    MULES_SHOE = auto()
    NIGHT_CLOAK = auto()
    OWLS_EYE = auto()
    PATIENT_STONE = auto()
    PHOENIX_PLUME = auto()
    PLAGUE_MASK = auto()
    RAMS_HORN = auto()
    RED_TORC = auto()
    SALAMANDER_SCALE = auto()
    SEXTONS_BELL = auto()
    SPORE_POUCH = auto()
    STORM_BEAD = auto()
    TALLOW_CHARM = auto()
    THORN_MAIL = auto()


class Reward(NamedTuple):
    name: str
    about: str


# fmt: off
RELICS = {relic: Reward(name, about) for relic, name, about in (
    (Relic.BELLOWS, "Bellows", "Fire and gas harm monsters twice as much."),
    (Relic.BURNING_GLASS, "Burning Glass",
     "Opening your lantern sends monsters within 3 squares reeling, for 15 oil."),
    (Relic.DANCERS_SASH, "Dancer's Sash",
     "After you step off a marked square, your next blow is double."),
    (Relic.EEL_SKIN, "Eel Skin",
     "In water you strike 2 harder, not half as hard. Sparks spare you."),
    (Relic.EMBER_RING, "Ember Ring", "Your blows and kicks set monsters burning."),
    (Relic.FELT_BOOTS, "Felt Boots",
     "Neither your light nor your blows wake sleepers. You spring no traps."),
    (Relic.GREEN_SEED, "Green Seed",
     "When you wait with a monster in view, tall grass springs up round you."),
    (Relic.IRON_KNUCKLE, "Iron Knuckle",
     "A monster that you slam into something takes 4 more, and reels."),
    (Relic.JUGGLERS_GLOVE, "Juggler's Glove",
     "Knives strike twice as hard, and one that kills comes back."),
    (Relic.LEECH_TOOTH, "Leech Tooth", "Killing a monster that is reeling or unaware heals 1."),
    (Relic.MULES_SHOE, "Mule's Shoe", "Your kick is ready again twice as soon."),
    (Relic.NIGHT_CLOAK, "Night Cloak",
     "With your lantern shut, you strike 2 harder and dodge 25% more."),
    (Relic.OWLS_EYE, "Owl's Eye",
     "You see 4 squares in the dark, and the Grue takes twice as long."),
    (Relic.PATIENT_STONE, "Patient Stone", "After you wait, your next move's blow is double."),
    (Relic.PHOENIX_PLUME, "Phoenix Plume",
     "Once, in place of dying, you rise at half health in a ring of fire."),
    (Relic.PLAGUE_MASK, "Plague Mask", "Gas does not harm you, and hides you as grass does."),
    (Relic.RAMS_HORN, "Ram's Horn",
     "Kicks and knocks go 2 squares farther, and you are never knocked back."),
    (Relic.RED_TORC, "Red Torc", "At half health or less, you strike 2 harder."),
    (Relic.SALAMANDER_SCALE, "Salamander Scale", "Flames do not harm you."),
    (Relic.SEXTONS_BELL, "Sexton's Bell", "Each monster that the terrain kills heals you by 2."),
    (Relic.SPORE_POUCH, "Spore Pouch",
     "A monster that dies two or more squares from you bursts into gas."),
    (Relic.STORM_BEAD, "Storm Bead",
     "Your blows leap for 2 to monsters that touch the target or share its pool."),
    (Relic.TALLOW_CHARM, "Tallow Charm", "Each kill gives 4 oil."),
    (Relic.THORN_MAIL, "Thorn Mail", "A monster that lands a quick blow on you takes 2."),
)}
# fmt: on


class Gift(NamedTuple):
    """`goods` are keys of `GOODS`, and `stats` are fields of the hero, each raised by 1."""

    name: str
    about: str
    goods: tuple[str, ...] = ()
    stats: tuple[str, ...] = ()


# fmt: off
TRAINING = {
    "might": Gift("Might", "STR +1: every blow is 1 harder.", stats=("strength",)),
    "grace": Gift("Grace", "DEX +2: you dodge 10% more quick blows.", stats=("dexterity",) * 2),
    "vigour": Gift("Vigour", "CON +3: 6 more health.", stats=("constitution",) * 3),
    "cunning": Gift("Cunning", "INT +2 and CHA +2: harder throws, and lower prices.",
                    stats=("intelligence", "charisma") * 2),
}
BUNDLES = {
    "physic": Gift("Healer's bag", "Two healing potions.", ("potion",) * 2),
    "arson": Gift("Arsonist's bag", "Two firebombs and a gas flask.",
                  ("firebomb", "firebomb", "fumes")),
    "tricks": Gift("Rogue's bag", "Three knives, a spark and a pearl.",
                   ("knife", "knife", "knife", "spark", "pearl")),
    "lamplight": Gift("Lamplighter's bag", "Two flasks of oil.", ("oil",) * 2),
}
# fmt: on
GIFTS = TRAINING | BUNDLES
REWARDS: dict[str, Reward] = {
    **{
        key: Reward(key.title(), f"Damage {each.damage}. {each.about}")
        for key, each in WEAPONS.items()
    },
    **{relic.value: reward for relic, reward in RELICS.items()},
    **{key: Reward(gift.name, gift.about) for key, gift in GIFTS.items()},
}
