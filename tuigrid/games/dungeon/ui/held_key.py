"""The guard that stops a held key from walking the hero into danger."""

_REPEAT = 0.1  # a key that comes again sooner than this is being held
_FIRST_REPEAT = 0.7  # but a keyboard waits up to this long before it starts to repeat


class HeldKey:
    def __init__(self) -> None:
        self.held = False
        """Whether the key now being handled is a repeat."""
        self.running = False
        """Whether it may be one, or is being tapped in a hurry."""
        self.halted = False
        """Set it when something has happened that the player should see."""
        self._last = "", 0.0

    def pressed(self, key: str, now: float) -> None:
        since = now - self._last[1] if key == self._last[0] else _FIRST_REPEAT
        self.held, self.running = since < _REPEAT, since < _FIRST_REPEAT
        self._last, self.halted = (key, now), self.halted and self.held

    def handled(self) -> None:
        self.held = self.running = False

    @property
    def blocked(self) -> bool:
        return self.held and self.halted
