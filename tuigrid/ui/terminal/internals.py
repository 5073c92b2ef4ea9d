"""Every use of a private name of Textual's. tests/ui/terminal checks each against the library."""

import codecs
import sys
from collections.abc import Iterable
from functools import partial
from typing import Any

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.events import Paste
from textual.message import Message
from textual.widget import Widget

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"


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


class QuickPasteParser(XTermParser):
    """It takes a paste in whole pieces. Textual goes a character at a time: 2 s a megabyte."""

    _pasted: list[str] | None = None

    def feed(self, data: str) -> Iterable[Message]:
        if not data:  # the end of input
            yield from super().feed(data)
        while data:
            if self._pasted is None:
                keys, begun, data = data.partition(_PASTE_START)
                yield from super().feed(keys) if keys else ()
                self._pasted = [""] if begun else None
            else:  # the end may be split between this piece and the last
                text, ended, data = (self._pasted.pop() + data).partition(_PASTE_END)
                self._pasted += text[: -len(_PASTE_END)], text[-len(_PASTE_END) :]
                if ended:
                    yield Paste("".join(self._pasted).replace("\0", ""))
                    self._pasted = None


def mend_input() -> None:
    """Pastes are quick, and bytes that are not UTF-8 are dropped, where Textual would raise."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = partial(codecs.getincrementaldecoder("utf-8"), "ignore")
        vars(linux_driver).update(
            getincrementaldecoder=lambda encoding: decoder, XTermParser=QuickPasteParser
        )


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
