"""A search that can be wound to any moment.

A second search, the scout, runs ahead to find the length, and leaves copies of itself on the way.
Going to a moment takes the last copy before it and runs on from there, so what is shown is always a
real search.
"""

from tuigrid.games.maze.search import Search

END = 1 << 62  # a moment later than the end of any search
_STEPS_A_SLICE = 4000  # steps that fit between two frames
_LEAST_SPACING = 500  # the fewest steps between two copies
_MOST_BYTES = 64_000_000  # bytes for all the copies
_BYTES_A_BLOCK = 8


class Recording:
    """`now` is the search at the moment that is shown. Call `work` while `busy` is true."""

    def __init__(self, search: Search) -> None:
        self.now, self._scout, self._copies = search, search.copy(), [search.copy()]
        copies = _MOST_BYTES // (_BYTES_A_BLOCK * len(search.marks))
        self._spacing = max(2 * search.maze.passages() // copies, _LEAST_SPACING) if copies else END
        self._wanted = 0

    @property
    def length(self) -> int:
        """The number of steps in the search, as far as it is known."""
        return max(self._scout.moment, self.now.moment)

    @property
    def measured(self) -> bool:
        return self._scout.over

    @property
    def wanted(self) -> int:
        """The moment that was last asked for."""
        return min(self._wanted, self.length)

    @property
    def seeking(self) -> bool:
        return self.now.moment > self._wanted or (
            self.now.moment < self._wanted and not self.now.over
        )

    @property
    def busy(self) -> bool:
        return self.seeking or not self.measured

    def forward(self) -> None:
        if not (self.now.over or self.seeking):
            self.now.step()
            self._wanted += 1

    def seek(self, moment: int) -> None:
        self._wanted = max(moment, 0)
        self.work()

    def work(self) -> None:
        """Do one slice of work: towards the wanted moment first, and then on the length."""
        scout, budget = self._scout, _STEPS_A_SLICE
        if self._wanted < scout.moment:
            nearest = self._copies[min(self._wanted // self._spacing, len(self._copies) - 1)]
            if not nearest.moment <= self.now.moment <= self._wanted:
                self.now = nearest.copy()
            while self.seeking and budget > 0:
                budget -= self.now.effort
                self.now.step()
        while not scout.over and budget > 0:
            if self.now.moment != self._wanted == scout.moment:
                self.now = scout.copy()
            budget -= scout.effort
            scout.step()
            if scout.moment % self._spacing == 0:
                self._copies.append(scout.copy())
        if scout.over and self._wanted >= scout.moment:
            self.now = scout
