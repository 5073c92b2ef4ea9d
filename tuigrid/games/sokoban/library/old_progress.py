"""Finding the levels of progress that an earlier release stored without them."""

import contextlib

from msgspec.structs import replace

from tuigrid.core import progress
from tuigrid.core.errors import InputError
from tuigrid.core.files import QUICK_TO_READ
from tuigrid.games.sokoban import sources
from tuigrid.games.sokoban.rules import Board, TitledBoard
from tuigrid.games.sokoban.saved import copies
from tuigrid.games.sokoban.saved.old_saves import SOUGHT, levels_opened
from tuigrid.games.sokoban.saved_levels import SokobanKeeper
from tuigrid.games.sokoban.sources import GAME
from tuigrid.games.sokoban.spec import SPEC, summary
from tuigrid.session.keeper import Keeper
from tuigrid.session.saves import Shelf
from tuigrid.storage.store import Store

_QUICK_TO_LINK = 50  # levels


def unlinked(store: Store) -> set[str]:
    """The keys of the boards, won or begun, that are not tied to a level's identity."""
    sought = {name.removeprefix(SOUGHT) for name in store.keys(GAME, SOUGHT)}
    played = {*copies.begun(store), *store.boards_won(GAME)}
    return played - copies.identities(store).keys() - sought


def is_slow_to_link(store: Store, keys: set[str]) -> bool:
    size = sum(place.source.size for place in sources.places(store))
    return len(keys) > _QUICK_TO_LINK or size > QUICK_TO_READ


def link(store: Store) -> None:
    """Find the board of each unlinked key, and tie it to its level's identity.

    A record holds its own board. That of an unfinished game is sought once, in the collections that
    have been opened, since an import may have brought its file after the game was converted.
    """
    keeper = Keeper(SPEC, store)  # which converts the saves of earlier releases
    wanted, links = unlinked(store), dict[str, object]()
    begun = wanted & copies.begun(store)
    for key in progress.counted(sorted(wanted)):
        for record in store.records(GAME, key)[:1]:
            with contextlib.suppress(InputError):
                links |= copies.link(Board.from_rows(record.start.split("\n")), key)
                wanted.discard(key)
    for selection in levels_opened(store) if begun else ():
        if (key := selection.level.key) in begun and not selection.level.fault:
            links |= copies.link(selection.level.board(), key)
            for pulling in (False, True):
                _fill_in(keeper, selection.start._replace(pulling=pulling))
            begun.discard(key)
            wanted.discard(key)
    store.save_all(GAME, links | {SOUGHT + key: True for key in wanted})


def _fill_in(keeper: SokobanKeeper, start: TitledBoard) -> None:
    """Write the level into the saves that lack it. They keep their keys and their times."""
    for kept in (each for shelf in Shelf for each in keeper.read(keeper.times(shelf, start.slot))):
        if not kept.has_start and (session := keeper.resume(kept, start)):
            text = session.rules.write_saved_start(start)
            described = summary(start, session.state, session.moves)
            keeper.store.amend(GAME, kept.key, replace(kept.game, start=text, summary=described))
