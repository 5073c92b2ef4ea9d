"""A window of the app with no screen: a game's Play, on its own connection to a data folder."""

from importlib import import_module

from tests.clock import SteppedClock
from tuigrid import catalog
from tuigrid.core.dice import Dice
from tuigrid.core.jobs import Jobs
from tuigrid.games.sokoban import sources
from tuigrid.session.importing import Importer
from tuigrid.session.keeper import Keeper
from tuigrid.storage.backup import Backup
from tuigrid.storage.store import Store


class Window:
    def __init__(self, game, folder=None):
        self.game, self.store, self.clock = game, Store(folder), SteppedClock()
        kind = getattr(import_module(f"tuigrid.games.{game}.play"), f"{game.title()}Play")
        self.play = kind(catalog.spec(game), self.store, self.clock, Jobs())
        # The tutorial's first level would be won in three moves.
        is_first_level = game == "sokoban" and not sources.places(self.store)
        self.play.start(*[sources.Source("bundled", "06-vault")] * is_first_level)

    @property
    def session(self):
        return self.play.session

    @property
    def line(self):
        return line_of(self.session)

    def move(self, count=1, seed=0):
        """Make that many legal moves, chosen by the seed, unless the game ends first."""
        dice = Dice(seed, self.session.moves)
        for _ in range(count):
            dice.shuffle(moves := self._moves())
            assert self.session.over or any(map(self.session.play, moves))
        return self

    def _moves(self):
        match self.game, self.session.state:
            case "sokoban", position:
                return [position.spelled(letter) for letter in "lurd"]
            case "puzzle", board:
                return list(board.tiles)
            case "tanks", _:
                return [((0, letter),) for letter in "lurd"]
            case "dungeon", _:
                return list("lurd.")
        return list("lurd")

    def begin_another(self):
        if self.game == "sokoban":
            self.play.turn(1)
        elif self.game == "tanks":
            self.play.start_over(self.play.run.number % 9 + 1, 1, "easy")
        else:
            self.play.new_game()
        return self

    def wait(self, seconds=0.5):
        """Long enough for a save. A tank battle stands still meanwhile."""
        if self.game == "tanks":
            self.play.live.pause()
        self.clock.advance(seconds)
        return self

    def quit(self):
        self.play.close_game()
        self.store.close()
        return self

    def kill(self):
        self.store._database._connection.close()


def line_of(session):
    """The game's name, its start, and the moves that have been played."""
    start = session.rules.write_start(session.start).partition(";")[0]  # a picture may follow
    return session.spec.name, start, tuple(map(comparable, session.timeline.played))


def comparable(move):
    return tuple(move) if isinstance(move, list) else move


def unfinished(game, folder=None):
    """The lines that can be resumed, the latest first."""
    with Store(folder) as store:
        keeper = Keeper(catalog.spec(game), store)
        lines = [line_of(keeper.resume(kept)) for kept in keeper.read(keeper.unfinished())]
        assert not store.notices
        return lines


def carry_over(source, target):
    """Export from one data folder, and import into another. Returns how many saves were new."""
    with Store(source) as store:
        backup = Backup(store.records(), store.saves(), [])
    with Store(target) as store:
        return Importer(store, catalog.specs(), print, print).merge(backup).saves
