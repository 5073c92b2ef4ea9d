"""Time and memory of whole commands, at a usual size and at ten times that. Linux only.

Then how long the interface stalls while a large level file is read.
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import LEFT, RIGHT, TUIGRID, running

LEVEL = "#######\n#@ $ .#\n#######\nTitle: Level {}\n\n"
# A process inherits its parent's peak memory, so a small one stands between.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def export(records: int, files: int) -> str:
    record = {"game": "dungeon", "board": "normal", "start": "normal 1", "moves": "rl" * 500}
    record |= {"rules": 1, "won": False, "assisted": False, "result": "", "date": "2026-01-01"}
    stories = (base64.b64encode(b"story %d" % n * 100).decode() for n in range(files))
    return json.dumps(
        {
            "tuigrid": 2,
            "records": [record | {"title": str(n)} for n in range(records)],
            "saves": [],
            "files": [{"name": f"dungeon/{n}.txt", "base64": s} for n, s in enumerate(stories)],
        }
    )


def levels(total: int) -> str:
    return "".join(map(LEVEL.format, range(total)))


# The command, the usual size, and a file of any size.
CASES = {
    "importing records": (["import"], 2000, lambda n: export(n, 0)),
    "importing records, each with a file": (["import"], 2000, lambda n: export(n, n)),
    "listing levels": (["sokoban", "list"], 5000, levels),
    "carriage returns": (["sokoban", "list"], 80_000, lambda n: levels(1) + "\r" * n),
}


def run(arguments: list[str], text: str) -> tuple[float, float]:
    """Seconds, and the most megabytes held."""
    with tempfile.TemporaryDirectory() as home:
        (file := Path(home, "input")).write_text(text)
        started = time.perf_counter()
        environment = os.environ | {"TUIGRID_HOME": home}
        command = [sys.executable, "-c", METER, *TUIGRID, *arguments, file]
        held = subprocess.check_output(command, env=environment)
        return time.perf_counter() - started, int(held) / 1000


def keys_while_reading() -> None:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "large.xsb")).write_text(levels(200_000))
        with running([*TUIGRID, "sokoban"], "Help") as (terminal, _):
            started, waits = time.perf_counter(), []
            terminal.type(f"\x1b[200~{file}\x1b[201~")
            while b"/200000" not in terminal.output:
                terminal.output, asked = b"", time.perf_counter()
                terminal.type([RIGHT, LEFT][len(waits) % 2])
                terminal.until(lambda: b"Moves" in terminal.output)
                waits.append(time.perf_counter() - asked)
                terminal.drain(0.05)
        print(
            f"a dropped file of {file.stat().st_size / 1e6:.0f} MB: open in"
            f" {time.perf_counter() - started:.1f} s; a key meanwhile takes"
            f" {sorted(waits)[len(waits) // 2]:.2f} s, and {max(waits):.2f} s at worst"
        )


if __name__ == "__main__":
    for name, (arguments, size, make) in CASES.items():
        figures = [(n, *run(arguments, make(n))) for n in (size, 10 * size)]
        print(f"{name}:", "; ".join(f"{n:,} in {s:.1f} s, {mb:.0f} MB" for n, s, mb in figures))
    keys_while_reading()
