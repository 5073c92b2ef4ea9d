"""The warehouse keeper's sprite, at each size and facing."""

import re

from tuigrid.ui.board.tiles import Tile
from tuigrid.ui.terminal import palette as p

# h hat, s skin, e eye, c coat, d its shade, k buckle, l legs, b boots
_FRONT = {
    3: ".s. ccc l.l",
    4: ".hh. .ss. cccc .ll.",
    5: ".hhh. .sss. ccccc .ccc. .l.l.",
    6: ".hhhh. .esse. .ssss. sccccs .cddc. .b..b.",
    7: "..hhh.. .HHHHH. .seses. .sssss. scccccs .ccdcc. .bb.bb.",
    8: "..hhhh.. .HHHHHH. .sesses. .ssssss. .cccccc. scckkccs ..dddd.. .bb..bb.",
    10: """...hhhh... ..hhhhhh.. .HHHHHHHH. ..sesses.. ..ssssss..
           .cccccccc. .sccccccs. ..ddkkdd.. ..ll..ll.. .bbb..bbb.""",
    12: """....hhhh.... ...hhwhhh... ..hhhhhhhh.. .HHHHHHHHHH. ..ssessess.. ..ssssssss..
           ...ssmmss... .cccccccccc. .scdccccdcs. ...ddkkdd... ...ll..ll... ..bbb..bbb..""",
}
_COLOURS = {
    "h": p.GOLD,
    "H": p.darker(p.GOLD, 0.18),
    "w": p.lighter(p.GOLD, 0.6),
    "s": p.SKIN,
    "m": p.mix(p.SKIN, p.BRICK, 0.5),
    "e": p.INK,
    "r": p.BARK,
    "c": p.mix(p.BLUE, p.SKY, 0.45),
    "d": p.BLUE,
    "k": p.SNOW,
    "l": p.BLUE,
    "b": p.WOOD,
}


def keeper(side: int, facing: str, dark: bool) -> Tile:
    """`facing` is a LURD letter. On a light floor the pale colours are deepened."""
    size = 8 if side == 16 else max(size for size in _FRONT if size <= side)
    rows = _FRONT[size].split()
    if facing == "u" and size > 5:
        rows = [row if "c" in row else row.translate(str.maketrans("sem", "rrr")) for row in rows]
    elif facing in "lr":
        rows = [re.sub(r"es{1,2}es?", lambda eyes: "ese".rjust(len(eyes[0]), "s"), r) for r in rows]
    colours = _COLOURS if dark else {key: p.darker(c, 0.16) for key, c in _COLOURS.items()}
    sprite = Tile.sprite(rows, colours)
    sprite = sprite.mirrored() if facing == "l" else sprite
    return sprite.resized((16, 16)) if side == 16 else sprite
