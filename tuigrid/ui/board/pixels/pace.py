"""Noticing that a game in real time is drawing too slowly."""

_FRAMES, _SLOWEST = 30, 1 / 27  # the median of so many frames, in seconds


class Pace:
    """It times the wait after each frame that redrew something. A slow terminal lengthens that."""

    def __init__(self) -> None:
        self._drew_at: float | None = None
        self._waits: list[float] = []

    def lags(self, now: float, drew: bool) -> bool:
        if self._drew_at is not None:
            self._waits = [*self._waits[1 - _FRAMES :], now - self._drew_at]
        self._drew_at = now if drew else None
        return len(self._waits) == _FRAMES and sorted(self._waits)[_FRAMES // 2] > _SLOWEST
