"""Replaying a battle from its orders."""

from collections.abc import Iterable

from tuigrid.games.tanks.measures import SECOND
from tuigrid.games.tanks.rules import read_moves, read_start
from tuigrid.games.tanks.ui import sidebar
from tuigrid.games.tanks.ui.battle_scene import BattleScene
from tuigrid.storage.records import Record
from tuigrid.ui.entry import Reel
from tuigrid.ui.sidebar.parts import Gap, Part

_KEPT_EVERY = 10 * SECOND  # a battle cannot run backwards, so seeking starts from a copy
_AFTERMATH = SECOND * 2 // 3


class TanksReel(Reel):
    rate = SECOND
    scene: BattleScene

    def __init__(self, record: Record) -> None:
        run, stage = read_start(record.start)
        self._tape, end = read_moves(record.moves, len(run.crews))
        self.length = end + _AFTERMATH
        self.battle = run.battle(stage)
        self._copies = [self.battle.copy()]
        self.scene = BattleScene(self.battle)

    def seek(self, step: int) -> None:
        nearest = self._copies[min(step // _KEPT_EVERY, len(self._copies) - 1)]
        if not nearest.tick - 1 <= self.battle.tick <= step:
            self.battle = nearest.copy()
            self.scene.show(self.battle)
        battle = self.battle
        while battle.tick < step:
            for seat, letter in self._tape.get(battle.tick, ()):
                battle.order(letter, seat)
            battle.step()
            if battle.tick == len(self._copies) * _KEPT_EVERY:
                self._copies.append(battle.copy())

    def sidebar(self) -> Iterable[Part]:
        yield from sidebar.standing(self.battle)
        yield Gap()
        yield from sidebar.events(self.battle)
