"""Named actions. A screen's table of them feeds its keys, footer, help and command palette."""

from __future__ import annotations

from typing import Any, NamedTuple

from tuigrid.core.geometry import Direction


class Action(NamedTuple):
    """Runs the screen's `action_<name>()`, or `action_<method>(argument)`.

    `keys` are Textual's key names, or single characters, separated by spaces. `footer` ranks it
    for a place in the footer: 1 is the last to give way, 0 never shows. An action that is not
    `passive` ends any playback and clears the status line first.
    """

    name: str
    keys: str
    label: str
    help: str = ""
    footer: int = 0
    passive: bool = False
    method: str = ""
    argument: Any = None


def key_label(key: str) -> str:
    """A key as the footer and the help show it."""
    arrows = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
    *modifiers, last = key.split("+") if len(key) > 1 else [key]
    short = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn", "delete": "del", **arrows}.get(
        last, last
    )
    return "".join("^" if name == "ctrl" else f"{name}+" for name in modifiers) + short


def directions(method: str, label: str, *keys: str) -> tuple[Action, ...]:
    """Four actions that call `action_<method>(direction)`; keys for up, down, left, right."""
    return tuple(
        Action(f"{method}_{name}", key, f"{label} {name}", method=method, argument=direction)
        for direction, key in zip(Direction, keys, strict=True)
        for name in [direction.name.lower()]
    )


MOVES = directions("move", "Move", "up w k", "down s j", "left a h", "right d l")
UNDO = Action("undo", "u ctrl+z", "Undo", footer=2)
REDO = Action("redo", "y ctrl+y", "Redo", footer=4)
RESTART = Action("restart", "r", "Restart", footer=3)
HINT = Action("hint", "t", "Hint", footer=2)
SOLVE = Action("solve", "x", "Solve", footer=3)
NEW = Action("new", "n", "New", footer=3)
OPEN = Action("open", "o", "Open", "Open a file", footer=5)
EDIT = Action("edit", "e", "Edit")
COPY = Action("copy", "c", "Copy", passive=True)
PASTE = Action("paste", "ctrl+v", "Paste")

# These come first in a table, so they take their keys only while they are available.
PLAYBACK = (
    Action("playback_pause", "space", "Pause", "Pause or resume playback", 1, True),
    Action("playback_step", ".", "Step", "One step of playback", 1, True),
    Action("playback_faster", "+ =", "Faster", "Faster playback", 2, True),
    Action("playback_slower", "-", "Slower", "Slower playback", 2, True),
    Action("playback_skip", "enter end", "Skip", "Skip to the end of playback", 1, True),
    Action("playback_stop", "escape", "Stop", "Stop playback and take over", 1, True),
)
CANCEL = Action("cancel", "escape", "Cancel", "Cancel the work in progress", 1, True)

BACK = Action("back", "escape", "Back", footer=1)
EVERYWHERE = (
    Action("help", "? f1", "Help", footer=1, passive=True),
    Action("palette", "ctrl+p", "Menu", "Every command, by name", footer=1, passive=True),
    Action("settings", "f2", "Settings", "Theme, ASCII, motion and sound", passive=True),
    BACK,
    Action("quit", "ctrl+q ctrl+c", "Quit", passive=True),
)
