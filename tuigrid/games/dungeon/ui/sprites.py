"""Everything that stands on the floor: a character, and pictures of 4, 6 and 8 pixels a side.

In a picture `a` is the thing's own colour, `A` a lighter and `z` a darker shade of it. Creatures
face right.
"""

from typing import NamedTuple

from tuigrid.ui.board.tiles import Tile
from tuigrid.ui.terminal import palette as p
from tuigrid.ui.terminal.palette import darker, lighter

_COLOURS = {
    "k": p.INK,
    "w": p.SNOW,
    "m": p.MIST,
    "t": p.STEEL,
    "s": p.SKIN,
    "b": p.BARK,
    "o": p.ORANGE,
    "y": p.GOLD,
    "r": p.RED,
    "d": p.WOOD,
    "c": p.TEAL,
    "p": p.SAND,
}


class Sprite(NamedTuple):
    colour: int
    small: str
    middle: str
    large: str

    def draw(self, side: int) -> Tile:
        rows = self.small if side < 6 else self.large if side % 8 == 0 else self.middle
        shades = {"a": self.colour, "A": lighter(self.colour, 0.4), "z": darker(self.colour, 0.4)}
        return Tile.sprite(rows, _COLOURS | shades).resized((side, side))


_HOUND = (
    "..a. zaay aaa. a.a.",
    "...z.z z..aaa z..ayw .aaaa. .aAAa. .z..z.",
    "....z.z. ....aaa. z...ayaa z...aaaw .aaaaa.. .aaaaA.. .aAAAa.. .z...z..",
)
_SCROLL = (
    ".... pppd .pa. dppp",
    "...... .ppppd .paap. .pppp. .paap. dpppp.",
    "........ ..pppppd ..pppp.d ..paap.. ..pppp.. ..paap.. d.pppp.. dppppp..",
)
SPRITES = {
    "hero": Sprite(
        p.BLUE,
        ".mmy .sso aaad .bb.",
        ".mmm.y .sks.o .sss.d maaasd .aya.. .b.b..",
        "..rr...y .mmmm.yo .msks.oo .msss..d wmaaaasd mtaya..d .tzzz... ..b.b...",
    ),
    "grue": Sprite(
        0x7A55D0,
        "a..a yaay awwa z..z",
        "a....a aaaaaa ayaaya aaaaaa awkkwa z.zz.z",
        "a......a aa.aa.aa aaaaaaaa ayyaayya aaaaaaaa awkwwkwa zakkkkaz z.z..z.z",
    ),
    "jackal": Sprite(0xE0A458, *_HOUND),
    "hellhound": Sprite(0xE8453C, *_HOUND),
    "bat": Sprite(
        0xC58AD8,
        "a..a arra .zz. ....",
        "a....a aa..aa azzzza arzzra ..zz.. ......",
        "........ a......a aa.zz.aa aazzzzaa aarzzraa a.zzzz.a ...ww... ........",
    ),
    "archer": Sprite(
        p.GREEN,
        "ay.d aa.d bbad z.z.",
        "aaa.d. ayap.d aaap.d bbbaad bbb.d. z.z...",
        "a.aa.d.. aaaaa.d. .ayay..d .aaaa..d .bbbaawd .bbbp..d .dbd..d. .z.z.d..",
    ),
    "imp": Sprite(
        p.PINK,
        "w..w .ak. daa. .z.z",
        ".w..w. .aaaa. .kaka. ddaa.z ddaaz. .z.z..",
        "..w...w. ..aaaaa. ..akaka. .d.awa.. dddaaaa. dydaa..z .d.aazz. ..z..z..",
    ),
    "mimic": Sprite(
        p.GOLD,
        "arar wkkw kwwk zaaz",
        ".aAaa. araara wkwkwk kkrrkk awawaw zzzzzz",
        "..aAaa.. .aAaaaa. arraarra wkwkwkwk kkkkkkkk kwkrrwkw aaaarraa zzzzzzzz",
    ),
    "spider": Sprite(
        p.LIME,
        "z..z .aa. zrrz z..z",
        "z.aa.z .aAaa. zaaaaz .raar. z.ww.z z....z",
        "z..aa..z .zaAaaz. ..aaaa.. zzaaaazz ..raar.. .zaaaaz. z..ww..z z......z",
    ),
    "ogre": Sprite(
        0x9DB36A,
        ".kad aaad abba z..z",
        ".aaa.d .kak.d aawaad aaaaaa .bbbb. .z..z.",
        "..aaa.dd ..kak.dd .awawa.d aaaaaaad aaAAAaaa a.aaaa.. .bbbbb.. .zz.zz..",
    ),
    "wraith": Sprite(
        0xA9E4EE,
        ".AA. kaka aaaa z.z.",
        ".AAAA. AkAkAA aaaaaa aakaaa .aaaz. z.z..z",
        "..AAAA.. .AAAAAA. .AkAAkA. .akaaka. aaaaaaaa a.akka.a ..aaaz.. .z.z..z.",
    ),
    "warlock": Sprite(
        0xD8508F,
        ".a.o ayad aaad zzzd",
        "..a..y .aaa.o .kyk.d aaaaad .aaa.d zzzz.d",
        "...a...y ..aaa.oy .aaaaa.o .akyky.d .aaaaaad aaAaaa.d .aAaaa.d zzzzzz.d",
    ),
    "warden": Sprite(
        0xD8DDEE,
        "y..y rzzr aoya z..z",
        "y.yy.y .aaaa. .rkkr. aaaaaa azyoza .z..z.",
        "y..yy..y yyaaaayy ..rkkr.. AaaaaaaA aazyozaa a.zooz.a t.aaaa.t .zz..zz.",
    ),
    "merchant": Sprite(
        p.TEAL,
        "aaaa .ss. ayad aadd",
        "..aa.. aaaaaa .sksk. dawwa. daayas .z..z.",
        "...aa... ..aaaa.. aaaaaaaa d.sksk.. ddswws.. ddawwaas .daayaay ..z..z..",
    ),
    "gold": Sprite(
        p.GOLD,
        ".... .... .Aa. aaza",
        "...... ...... ...w.. ..Aa.. .aAaz. aazaaz",
        "........ ........ .....w.. ...Aa... ..aAaz.. .aAazaa. aazaaAaz ........",
    ),
    "potion": Sprite(
        p.RED,
        ".d.. .m.. Aaa. aaz.",
        "..dd.. ..mm.. .Aaaa. .waaz. ..az.. ......",
        "........ ...dd... ...mm... ..maam.. .awaaaa. .aAaaaz. ..aazz.. ........",
    ),
    "fire": Sprite(p.ORANGE, *_SCROLL),
    "sleep": Sprite(p.VIOLET, *_SCROLL),
    "escape": Sprite(p.BLUE, *_SCROLL),
    "mapping": Sprite(p.GREEN, *_SCROLL),
    "weapon": Sprite(
        p.SKY,
        "...w y.a. .y.. d.y.",
        ".....w ....A. .y.a.. ..y... .d.y.. ......",
        "......Aw .....AwA ....Awa. .y.Awa.. ..yaa... ..dy.... .d..y... ........",
    ),
    "armour": Sprite(
        p.SKY,
        "A..a Aaaz .az. .az.",
        "...... Aa..az AAaaaz .Aaaz. .yyyy. .aazz.",
        "........ .AA..az. AAAaaazz A.Aaaz.z ..Aaaz.. ..yyyy.. ..aazz.. ........",
    ),
    "prize": Sprite(
        p.GOLD,
        ".wa. waao .ao. mttm",
        "w.Aa.w .Awaa. .aaao. w.ao.w ..tt.. .mmmt.",
        "w..Aa..w ..Awaa.. .Awwaao. .aaaaoo. ..aaoo.. w..oo..w ...tt... ..mmmt..",
    ),
    "trap": Sprite(
        p.RED,
        ".... a.a. m.m. tttt",
        "...... .a..a. .m..m. a.a..a m.m..m tttttt",
        "........ ..a...a. ..m...m. .ttt.ttt a...a... m...m... tt.ttt.. ........",
    ),
    "down": Sprite(
        p.GOLD,
        "Akkk Aakk Aazk Aazk",
        "mmmmmm Akkkkm Aakkkm Aazkkm Aazbkm mmmmmm",
        "mmmmmmmm Akkkkkkm AAkkkkkm AAakkkkm AAaazkkm AAaazzkm AAaazzbm mmmmmmmm",
    ),
    "up": Sprite(
        p.MIST,
        "...w ..Az .Azz Azzz",
        "....ww ....aa ..AAaz ..aazz AAazzz aazzzz",
        "......ww ......aa ....AAaz ....aazz ..AAazzz ..aazzzz AAazzzzz aazzzzzz",
    ),
}
