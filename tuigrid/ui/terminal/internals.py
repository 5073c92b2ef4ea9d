"""Every use of a private name of Textual's. tests/ui/terminal checks each against the library."""

from typing import Any

from textual.app import App
from textual.widget import Widget


def free_drawn_lines(widget: Widget) -> None:
    """Textual keeps the drawn lines of its last thousand widgets: 2 MB for each dialog closed."""
    widget._styles_cache.clear()


def write_to_terminal(app: App[Any], text: str) -> None:
    """In order with Textual's own output, untorn, and in pieces that Windows' console can take."""
    if app._driver is not None:
        app._begin_update()
        for start in range(0, len(text), 8192):
            app._driver.write(text[start : start + 8192])
        app._end_update()
