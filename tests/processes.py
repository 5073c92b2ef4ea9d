"""Looking for processes that should have ended."""

import subprocess
import time


def _table():
    listing = subprocess.Popen(["ps", "-Ao", "pid=,ppid=,stat="], stdout=subprocess.PIPE, text=True)
    rows = (line.split() for line in listing.communicate()[0].splitlines())
    alive = {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}
    alive.pop(listing.pid, None)
    return alive


def children_of(pid):
    return [child for child, parent in _table().items() if parent == pid]


def ends(pid, patience=20):
    """Whether a process is gone, or soon goes."""
    deadline = time.monotonic() + patience
    while pid in _table():
        if time.monotonic() > deadline:
            return False
    return True
