"""Every use of a private name of Textual's. tests/ui/terminal checks each against the library."""

import codecs
import sys
from functools import partial
from typing import Any

from textual.app import App
from textual.widget import Widget


class QuietlyFailingApp(App[None]):
    """It keeps the first error that ends it as `failure`, and prints nothing about it."""

    failure: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic()

    def _print_error_renderables(self) -> None:
        """The thread that reads keys reports its errors only as one of these."""
        if self._exit_renderables and not self.failure:
            with self.console.capture() as captured:
                self.console.print(*self._exit_renderables)
            self.failure = RuntimeError(f"Textual stopped\n{captured.get()}")
        self._exit_renderables.clear()


def ignore_bytes_that_are_not_text() -> None:
    """A terminal in another encoding sends them, and Textual's reader of keys would raise."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = partial(codecs.getincrementaldecoder("utf-8"), "ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: decoder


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
