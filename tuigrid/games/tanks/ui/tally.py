"""The dialog at the end of a battle."""

from __future__ import annotations

from typing import Self

from textual import events

from tuigrid.ui.dialogs.common import Dialog

_PAUSE = 0.7


class Tally(Dialog):
    """Enter also fires, so it chooses only once the player has stopped tapping it."""

    _tapped = -_PAUSE

    def after_firing(self, when: float) -> Self:
        self._tapped = when
        return self

    def take(self, event: events.Key | events.Paste) -> None:
        now = self.shell.clock.now()
        if isinstance(event, events.Key) and event.key == "enter" and now - self._tapped < _PAUSE:
            self._tapped = now
        else:
            super().take(event)
