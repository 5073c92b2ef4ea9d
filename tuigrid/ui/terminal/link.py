"""The app's line to its terminal: it asks, picks a way of drawing, and puts pictures in frames."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol
from weakref import WeakSet

from tuigrid.ui.terminal.probe import ASK_CELL, QUESTIONS, REPORT_RELEASES, Probe, measured_cell

if TYPE_CHECKING:
    from tuigrid.ui.graphics.pictures import Graphics, Placement

_USUAL_CELL = (10, 20)


class HasPlacements(Protocol):
    def placements(self) -> Sequence[Placement]:
        """What the terminal should lay over the screen for it now."""


class TerminalLink:
    """`send` writes to the terminal. `on_change` is called when `graphics` is another."""

    def __init__(self, send: Callable[[str], None], on_change: Callable[[], None]) -> None:
        self._send, self._on_change = send, on_change
        self.probe = Probe()
        self.graphics: Graphics | None = None
        self.boards: WeakSet[HasPlacements] = WeakSet()
        self._wanted, self._size = "blocks", (0, 0)
        self._made_for: tuple[object, ...] = ("blocks",)
        self._translator: Graphics | None = None

    def want(self, protocol: str) -> None:
        """A protocol to use whatever the terminal says, or `auto`."""
        self._wanted = protocol
        self._choose()

    def connect(self) -> None:
        """The app has taken the terminal, at the start or after being suspended."""
        self.probe.cell = measured_cell() or self.probe.cell
        self._send(REPORT_RELEASES + QUESTIONS)

    def disconnect(self) -> None:
        if self._translator:
            self._send(self._translator.erase())
        self._size = (0, 0)  # the size is reported on resuming, and that redraws everything

    def hear(self, reply: str) -> None:
        if question := self.probe.hear(reply):
            self._send(question)
        self._choose()

    def resized(self, columns: int, rows: int) -> None:
        """The font may have changed too."""
        if cell := measured_cell():
            self.probe.cell = cell
        elif self.probe.cell:
            self._send(ASK_CELL)
        self._size = columns, rows
        self._choose()

    def translate(self, frame: str) -> str:
        if not self._translator:
            return frame
        placements = [each for board in self.boards for each in board.placements()]
        return self._translator.translate(frame, placements)

    def _choose(self) -> None:
        probe = self.probe
        protocol = probe.protocol if self._wanted == "auto" else self._wanted
        made_for: tuple[object, ...] = (protocol, self._size, probe.cell, probe.colours, probe.tmux)
        if protocol == "blocks" or not all(self._size):
            made_for = ("blocks",)
        if made_for != self._made_for:
            if self._translator:
                self._send(self._translator.erase())
            self._made_for, self._translator = made_for, self._make(str(made_for[0]))
            self.graphics = None if made_for == ("blocks",) else self._translator
            self._on_change()

    def _make(self, protocol: str) -> Graphics:
        probe, cell = self.probe, self.probe.cell or _USUAL_CELL
        if protocol == "kitty":
            from tuigrid.ui.graphics.kitty import Kitty

            return Kitty(cell, tmux=probe.tmux, overlays=probe.cell is not None)
        if protocol == "sixel":
            from tuigrid.ui.graphics.sixel import Sixel

            return Sixel(cell, max(probe.colours, 2), self._size[1])
        from tuigrid.ui.graphics.pictures import Graphics

        return Graphics(cell)  # a dialog may still hold the cells of a picture
