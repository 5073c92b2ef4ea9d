"""Driving by holding keys down, where the terminal says when a key is let go."""

from tuigrid.games.tanks.fight.battle import FIRE, STOP


class HeldKeys:
    """Each key is an order for a seat. Of a seat's directions, the last one pressed is in force."""

    def __init__(self) -> None:
        self._held: list[tuple[int, str]] = []

    def press(self, letter: str, seat: int) -> str | None:
        """The order to give. A key's repeats give none."""
        if (seat, letter) in self._held:
            return None
        self._held.append((seat, letter))
        return letter

    def release(self, letter: str, seat: int) -> str | None:
        before = self._way(seat)
        self._held = [key for key in self._held if key != (seat, letter)]
        return self._way(seat) if self._way(seat) != before else None

    def release_all(self) -> list[tuple[int, str]]:
        """The orders that stop whoever was driving."""
        seats = sorted({seat for seat, letter in self._held if letter != FIRE})
        self._held = []
        return [(seat, STOP) for seat in seats]

    def standing(self) -> list[tuple[int, str]]:
        """What is being asked for now, which a tank that has just arrived should obey too."""
        return [key for key in self._held if key[1] in (FIRE, self._way(key[0]))]

    def _way(self, seat: int) -> str:
        ways = [letter for own, letter in self._held if own == seat and letter != FIRE]
        return ways[-1] if ways else STOP
