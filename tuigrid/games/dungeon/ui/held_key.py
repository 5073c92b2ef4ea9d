"""The guard that stops a held key from walking the hero into danger."""

_REPEAT = 0.1  # a key that comes again sooner than this is being held


class HeldKey:
    def __init__(self) -> None:
        self.held = False
        """Whether the key now being handled is a repeat."""
        self.halted = False
        """Set it when something has happened that the player should see."""
        self._last = "", 0.0

    def pressed(self, key: str, now: float) -> None:
        self.held = key == self._last[0] and now - self._last[1] < _REPEAT
        self._last, self.halted = (key, now), self.halted and self.held

    @property
    def blocked(self) -> bool:
        return self.held and self.halted
