"""What the terminal's surroundings need: tmux, and variables that Textual would misread."""

import os

# Terminals that have every colour, by TERM. COLORTERM does not survive SSH or sudo.
_TRUE_COLOUR = ("alacritty", "foot", "wezterm", "contour", "rio", "xterm-kitty", "xterm-ghostty")


def correct_colour_variables() -> None:
    if os.environ.get("NO_COLOR") == "":  # by the standard, empty means unset
        del os.environ["NO_COLOR"]
    term = os.environ.get("TERM", "")
    if not os.environ.get("COLORTERM") and (term.startswith(_TRUE_COLOUR) or "-direct" in term):
        os.environ["COLORTERM"] = "truecolor"


def through_tmux(codes: str) -> str:
    """Wrap codes for the terminal that tmux runs in. They need `allow-passthrough on`."""
    return "\x1bPtmux;" + codes.replace("\x1b", "\x1b\x1b") + "\x1b\\"
