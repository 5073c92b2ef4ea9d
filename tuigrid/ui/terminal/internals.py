"""Every use of a private name of Textual's. tests/ui/terminal checks each against the library."""

from textual.widget import Widget


def free_drawn_lines(widget: Widget) -> None:
    """Textual keeps the drawn lines of its last thousand widgets: 2 MB for each dialog closed."""
    widget._styles_cache.clear()
