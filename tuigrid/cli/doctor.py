"""`tuigrid doctor`: what this terminal and this build can do, and how to get more."""

import json
import os
import sys
from collections.abc import Iterator
from typing import NamedTuple

import click

from tuigrid.cli.options import example, json_option
from tuigrid.core import kernels, paths
from tuigrid.core.text import clean
from tuigrid.ui.terminal.probe import Probe

_COLOURS = {"truecolor": 1 << 24, "256": 256, "standard": 16, "windows": 16}
_PICTURE_TERMINALS = "kitty, Ghostty, WezTerm, iTerm2, foot, Konsole or Windows Terminal"


class Finding(NamedTuple):
    key: str
    value: object
    label: str
    words: str
    advice: str = ""


def _colours() -> int:
    from rich.console import Console

    from tuigrid.ui.terminal.environment import correct_colour_variables

    correct_colour_variables()
    if "NO_COLOR" in os.environ:
        return 2
    return _COLOURS.get(Console(force_terminal=True).color_system or "", 2)


def _pictures(probe: Probe, colours: int, attached: bool) -> Finding:
    protocol = probe.protocol if colours > 16 else "blocks"
    if protocol != "blocks":
        cell = " in cells of {}x{}".format(*probe.cell) if probe.cell else ""
        return Finding("graphics", protocol, "Pictures", f"real pixels by {protocol}{cell}")
    if colours <= 16:
        return Finding("graphics", protocol, "Pictures", "characters", "They need 256 colours.")
    if not attached:
        advice = "Run this in the terminal that you play in."
    elif probe.tmux:
        advice = "tmux needs `set -g allow-passthrough on`, and kitty or Ghostty outside it."
    elif probe.sixel:
        advice = "This terminal's sixel has too few colours, or no cell size. Try --graphics sixel."
    else:
        advice = f"For real pixels, use a recent {_PICTURE_TERMINALS}."
    return Finding("graphics", protocol, "Pictures", "half blocks", advice)


def findings(probe: Probe, attached: bool) -> Iterator[Finding]:
    from tuigrid.ui.terminal.clipboard import has_system_clipboard

    unnamed = "it gives no name" if probe.answered else "it does not answer"
    name = clean(probe.name) + (", outside tmux" if probe.tmux and "tmux" not in probe.name else "")
    words = name if probe.name else unnamed if attached else "none"
    yield Finding("terminal", probe.name or None, "Terminal", words)
    yield _pictures(probe, colours := _colours(), attached)
    advice = "If the terminal has more, set COLORTERM=truecolor."
    advice = "NO_COLOR is set." if "NO_COLOR" in os.environ else advice * (colours <= 256)
    yield Finding("colours", colours, "Colours", f"{colours:,}", advice)
    if probe.key_release:
        yield Finding("key_release", True, "Key release", "yes: a tank drives while a key is held")
    else:
        advice = "kitty, Ghostty, foot and Alacritty report releases. tmux does not pass them on."
        yield Finding(
            "key_release", False, "Key release", "no: a tank's direction stays on", advice
        )
    if has_system_clipboard():
        yield Finding("clipboard", True, "Clipboard", "the system's")
    else:
        advice = "On Linux, install wl-clipboard or xclip."
        yield Finding("clipboard", False, "Clipboard", "none: text is shown to be copied", advice)
    if kernels.compiled():
        yield Finding("compiled", True, "Solvers", "compiled")
    else:
        advice = "Install a C compiler, and then tuigrid again. Sixel is quicker then too."
        advice = "They are being compiled now." if kernels.pending() else advice
        yield Finding("compiled", False, "Solvers", "interpreted, and so slower", advice)
    folder = paths.home()
    writable = os.access(next(p for p in (folder, *folder.parents) if os.path.exists(p)), os.W_OK)
    advice = "" if writable else "It cannot be written to. TUIGRID_HOME names another."
    yield Finding("data_folder", str(folder), "Data folder", clean(str(folder)), advice)


@click.command("doctor", epilog=example("tuigrid doctor", "tuigrid doctor --json"))
@json_option
def doctor_command(as_json: bool) -> None:
    """Say what this terminal and this build can do, and how to get more."""
    from tuigrid.ui.terminal.interview import interview

    screen = next((s for s in (sys.stdout, sys.stderr) if s and s.isatty()), None)
    probe, attached = Probe(), bool(screen and sys.stdin and sys.stdin.isatty())
    if screen and attached:
        interview(probe, screen)
    found = list(findings(probe, attached))
    if as_json:
        advice = {each.key: each.advice for each in found if each.advice}
        print(json.dumps({each.key: each.value for each in found} | {"advice": advice}))
        return
    for each in found:
        print(f"{each.label:<13}{each.words}" + (f"\n{'':13}{each.advice}" if each.advice else ""))
