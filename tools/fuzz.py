"""Fuzz a parser with atheris. Anything but a result or an InputError is a fault.

    pip install atheris
    python tools/fuzz.py TARGET -max_total_time=180

With no arguments it lists the targets. Other arguments go to libFuzzer.
"""

import contextlib
import io
import json
import os
import sys
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tuigrid"]):
    from tuigrid import catalog
    from tuigrid.core import encoding, paths
    from tuigrid.core.errors import InputError
    from tuigrid.games import maze, sokoban, tanks
    from tuigrid.games.maze.files.reading import read_plan
    from tuigrid.games.puzzle import parse_board
    from tuigrid.games.puzzle.files import read_picture
    from tuigrid.games.sokoban.files import slc, text  # noqa: F401
    from tuigrid.games.sokoban.notation import parse_moves
    from tuigrid.games.tanks.files import parse_stage
    from tuigrid.session.replay import Replay
    from tuigrid.storage import backup
    from tuigrid.storage.replay_file import parse_replay
    from tuigrid.ui.input.keymap import Keymap

    FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures" / "format-1"
    RECORDS = {path.stem: parse_replay(path.read_text(), "") for path in FIXTURES.glob("*.replay")}
    for name, record in RECORDS.items():
        Replay(catalog.spec(name), record)

LEVEL = "Title\n######\n#@$ .#\n######\nAuthor: me\nSolution\n2(R)\n\n5#|#@$.#|5#\n"


def as_file(data: bytes, name: str = "input") -> Path:
    (path := paths.home() / name).write_bytes(data)
    return path


def levels(data: bytes) -> None:
    collection = sokoban.read_collection(as_file(data))
    for level in collection.levels[:5]:
        if not level.error:
            level.board()
    for kind in ("xsb", "sok", "slc"):
        sokoban.write_collection(collection, kind)


def level_seeds() -> list[bytes]:
    collection, packed = sokoban.parse_collection(LEVEL), io.BytesIO()
    xml = sokoban.write_collection(collection, "slc").encode()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.sok", LEVEL)
    chinese = LEVEL.replace("Title", "推箱子").encode("gbk")
    return [LEVEL.encode(), LEVEL.encode("utf-16"), chinese, xml, packed.getvalue()]


def mazes(data: bytes) -> None:
    read_plan(as_file(data))
    maze.solve(maze.read_maze(as_file(data)))


def maze_seeds() -> list[bytes]:
    maze.write_maze(maze.generate(3, 2, seed=1), picture := paths.home() / "seed.png")
    texts = [
        "#####\nS   #\n### E\n#####",
        "1,1,1\n0,0,0\n1,1,1",
        "o---o---o\n| S   G |\no---o---o",
        "type octile\nheight 2\nwidth 3\nmap\n.@.\n...",
        "%%%%\n%P.%\n%%%%",
        "costs: digits\n#,#,#\nS,9,E\n#,#,#",
        "0 0 1 0 1 1\n1 0 1 0 1 0\n2 0 1 1 1 0",
    ]
    return [picture.read_bytes(), *map(str.encode, texts)]


def picture_seeds() -> list[bytes]:
    from PIL import Image

    files = {kind: io.BytesIO() for kind in ("BMP", "PNG", "JPEG", "GIF", "WEBP")}
    for kind, file in files.items():
        Image.radial_gradient("L").resize((6, 4)).save(file, kind)
    return [file.getvalue() for file in files.values()]


def watching(data: bytes) -> None:
    """A game's name, its moves and its start, a line each."""
    name, moves, start = [*encoding.decode(data).split("\n", 2), "", ""][:3]
    if name in RECORDS:
        replay = Replay(catalog.spec(name), replace(RECORDS[name], start=start, moves=moves))
        for step in (min(replay.length, 200), 0):
            replay.seek(step)


def settings(data: bytes) -> None:
    as_file(data, "settings.toml")
    Keymap.load().check_names({"": {"undo"}, "maze": {"hint"}})


def export_seed() -> list[bytes]:
    whole = json.loads((FIXTURES / "export.json").read_text())
    return [json.dumps({k: v if k == "tuigrid" else v[:1] for k, v in whole.items()}).encode()]


def stages(data: bytes) -> None:
    stage = parse_stage(encoding.decode(data))
    stage.problems()
    battle = tanks.Battle(stage)
    for _ in range(5):
        battle.step()


TARGETS: dict[str, tuple[Callable[[bytes], object], Callable[[], list[bytes]]]] = {
    "levels": (levels, level_seeds),
    "moves": (lambda data: parse_moves(encoding.decode(data)), lambda: [b"3(r2L)u*d"]),
    "mazes": (mazes, maze_seeds),
    "boards": (lambda data: parse_board(encoding.decode(data)), lambda: [b"1 2 3/4 5 6/7 0 8"]),
    "pictures": (lambda data: read_picture(as_file(data)), picture_seeds),
    "stages": (
        stages,
        lambda: [(paths.LEVELS / "tanks" / "01.txt").read_bytes(), b"0123450000000\n" * 13],
    ),
    "replays": (
        lambda data: parse_replay(encoding.decode(data), ""),
        lambda: [(FIXTURES / "sokoban.replay").read_bytes()],
    ),
    "watching": (
        watching,
        lambda: [f"{r.game}\n{r.moves[:80]}\n{r.start}".encode() for r in RECORDS.values()],
    ),
    "exports": (lambda data: backup.parse_backup(encoding.decode(data), ""), export_seed),
    "settings": (settings, lambda: [b'[keys]\nundo = ["z", "ctrl+z"]\n[keys.maze]\nhint = "f1"']),
}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"Targets: {' '.join(TARGETS)}")
    target, seeds = TARGETS[sys.argv[1]]

    def attempt(data: bytes) -> None:
        with contextlib.suppress(InputError):
            target(data)

    os.environ["TUIGRID_HOME"] = tempfile.mkdtemp()  # libFuzzer exits without cleaning up
    (corpus := paths.home() / "corpus").mkdir()
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], str(corpus), "-timeout=10", *sys.argv[2:]], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
