"""Replaying a run."""

from collections.abc import Iterable
from typing import Any

from tuigrid.core.errors import InputError, LimitError
from tuigrid.games.dungeon import saves
from tuigrid.games.dungeon.turns.run import MAX_LAYOUTS, NEW_LAYOUT
from tuigrid.games.dungeon.ui.scene import FloorScene
from tuigrid.games.dungeon.ui.sidebar import Foes, figures, messages, progress, vitals
from tuigrid.storage.records import Record
from tuigrid.ui.entry import Reel
from tuigrid.ui.sidebar.parts import Gap, Part

_STRIDE = 400  # moves between the states that are kept for seeking


class DungeonReel(Reel):
    rate = 20
    scene: FloorScene

    def __init__(self, record: Record) -> None:
        run, self._moves = saves.parse_start(record.start), saves.parse_moves(record.moves)
        if self._moves.count(NEW_LAYOUT) > MAX_LAYOUTS:
            raise LimitError(f"a run has at most {MAX_LAYOUTS} new layouts")
        self.length = len(self._moves)
        self._states: list[dict[str, Any]] = [saves.to_json(run)]
        for number, move in enumerate(self._moves, 1):
            if not run.act(move):
                raise InputError(f"move {number} is not possible")
            if number % _STRIDE == 0 and not run.over:
                self._states.append(saves.to_json(run))
        self.run = saves.from_json(self._states[0])
        self.scene = FloorScene(self.run)

    def seek(self, step: int) -> None:
        if not 0 <= step - self.run.turn <= _STRIDE:
            self.run = saves.from_json(self._states[min(step // _STRIDE, len(self._states) - 1)])
        for move in self._moves[self.run.turn : step]:
            self.run.act(move)
        if self.scene.floor is not self.run.floor:
            self.scene = FloorScene(self.run)
        self.scene.follow()

    def sidebar(self) -> Iterable[Part]:
        yield progress(self.run)
        yield from vitals(self.run)
        yield from (part.optional(2) for part in figures(self.run))
        yield Gap()
        yield Foes(self.run, 3)
        yield messages(self.run, 3)
