"""A maze as one line of text, for saves, records and jobs: `WxH START EXIT... BITS`.

Points are `x,y`. BITS is a bit a block in reading order, 1 for a passage, as a big-endian number
in base 64.
"""

import base64
import hashlib
import re
import zlib

from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.games.maze.grid import MAX_EXITS, Grid, Maze, check_size

_HEAD = re.compile(
    rf"([0-9]{{1,9}})x([0-9]{{1,9}})((?: [0-9]{{1,9}},[0-9]{{1,9}}){{2,{MAX_EXITS + 1}}}) "
)
_TO_DIGITS, _TO_BLOCKS = bytes.maketrans(b"\0\1", b"01"), bytes.maketrans(b"01", b"\0\1")


# A wall stays 0, a cost from 1 to 9 becomes 1, and any other byte becomes 2, which is no block.
_COSTS_TO_BLOCKS = (b"\0" + b"\1" * 9).ljust(256, b"\2")


def encode(maze: Maze) -> str:
    digits = b"".join(map(maze.line, range(maze.height))).translate(_TO_DIGITS)
    bits = base64.b64encode(int(digits, 2).to_bytes(-(-len(digits) // 8))).decode()
    points = " ".join(f"{x},{y}" for x, y in (maze.start, *maze.exits))
    return f"{maze.width}x{maze.height} {points} {bits}"


def decode(code: str) -> Maze:
    damaged = InputError(Message("the maze is damaged"))
    if not (head := _HEAD.match(code)):
        raise damaged
    width, height = int(head[1]), int(head[2])
    check_size(width, height)
    area = width * height
    try:
        data = base64.b64decode(code[head.end() :], validate=True)
    except ValueError:
        raise damaged from None
    if len(data) != -(-area // 8) or (number := int.from_bytes(data)) >> area:
        raise damaged
    blocks = format(number, f"0{area}b").encode().translate(_TO_BLOCKS)
    start, *exits = ((int(x), int(y)) for x, y in re.findall(r"(\d+),(\d+)", head[3]))
    return Maze(Grid.of([blocks[n : n + width] for n in range(0, area, width)]), start, exits)


def write_costs(grid: Grid) -> str:
    """Write the costs apart from the code, since they change no walk and no record."""
    return base64.b64encode(zlib.compress(grid.costs)).decode() if grid.costs else ""


def read_costs(grid: Grid, text: str) -> bytes | None:
    if not text:
        return None
    try:
        costs = zlib.decompressobj().decompress(base64.b64decode(text), len(grid.blocks) + 1)
    except (ValueError, zlib.error):
        costs = b""
    if costs.translate(_COSTS_TO_BLOCKS) != grid.blocks:
        raise InputError(Message("the maze's costs are damaged"))
    return costs


def key_of(code: str) -> str:
    """Return the key under which progress on a maze is stored."""
    return hashlib.sha256(code.encode()).hexdigest()[:20]
