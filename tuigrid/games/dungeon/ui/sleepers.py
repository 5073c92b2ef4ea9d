"""Where the hero last saw monsters asleep, so that they can be crept up on in the dark."""

from tuigrid.games.dungeon.run import Run


class Sleepers:
    """It knows only what was seen: one that wakes unseen stays until its square is in view."""

    def __init__(self) -> None:
        self.unseen: dict[int, str] = {}
        """The kind that was on each square, for those that are out of sight now."""
        self._known: dict[int, tuple[int, str]] = {}
        self._floor: tuple[int, int] | None = None

    def notice(self, run: Run) -> None:
        """Call it after every move."""
        if self._floor != (floor := (run.depth, run.floor.layout)):
            self._floor, self._known = floor, {}
        in_view = {id(monster) for monster in run.in_view}
        self._known = {
            who: (square, kind)
            for who, (square, kind) in self._known.items()
            if who not in in_view and not run.visible >> square & 1
        }
        self.unseen = dict(self._known.values())
        self._known |= {id(m): (m.square, m.kind) for m in run.in_view if m.state == "asleep"}
