"""Where Textual and Rich would misread the environment."""

import os

# Terminals that have every colour, by TERM. COLORTERM does not survive SSH or sudo.
_TRUE_COLOUR = ("alacritty", "foot", "wezterm", "contour", "rio", "xterm-kitty", "xterm-ghostty")


def correct_colour_variables() -> None:
    if os.environ.get("NO_COLOR") == "":  # by the standard, empty means unset
        del os.environ["NO_COLOR"]
    term = os.environ.get("TERM", "")
    if not os.environ.get("COLORTERM") and (term.startswith(_TRUE_COLOUR) or "-direct" in term):
        os.environ["COLORTERM"] = "truecolor"
