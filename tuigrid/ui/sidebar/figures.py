"""A screen's reactive figures, and the blocks of its sidebar that are bound to them.

    moves = Figure(0)

    @shows(moves)
    def _moves(self) -> Iterable[Part]:
        yield Stats(("Moves", self.moves))

The block is built once, and again only when `moves` is given another value.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial
from typing import Any, TypeVar, cast

from textual.dom import DOMNode
from textual.reactive import Reactive

from tuigrid.ui.sidebar.parts import Part

T = TypeVar("T")


class Figure(Reactive[T]):
    """A value that a screen shows. Changing it repaints the blocks that show it, and no more."""

    def __init__(self, default: T) -> None:
        super().__init__(default, repaint=False, init=False)

    def __set__(self, screen: Any, value: T) -> None:
        if getattr(screen, self.name) != value:  # Textual does much else before it compares
            super().__set__(screen, value)


class _Derived(Figure[T]):
    def __init__(self, read: Callable[[Any], T]) -> None:
        super().__init__(cast(T, None))  # it is read before the first frame
        self.read = read


def derived(read: Callable[[Any], T]) -> Figure[T]:
    """A figure for state that sends no event, such as a collaborator's. Each frame reads it anew.

    The method must be quick, and give a value that compares with `==` and is not changed in place.
    """
    return _Derived(read)


def update_derived(screen: DOMNode, declared_by: type | None = None) -> None:
    """Read the screen's derived figures, or only those that one of its base classes has."""
    for figure in _derived_in(declared_by or type(screen)):
        setattr(screen, figure.name, figure.read(screen))


@cache
def _derived_in(kind: type) -> Sequence[_Derived[Any]]:
    attributes = {name: each for owner in kind.__mro__[::-1] for name, each in vars(owner).items()}
    return [each for each in attributes.values() if isinstance(each, _Derived)]


class Block:
    """Some rows of a panel. `changed` is called when they need to be built again."""

    def __init__(self, build: Callable[[], Iterable[Part]], changed: Callable[[], None]) -> None:
        self.build, self._changed = build, changed
        self._parts: Sequence[Part] | None = None

    @property
    def parts(self) -> Sequence[Part]:
        if self._parts is None:
            self._parts = tuple(self.build())
        return self._parts

    def outdate(self) -> None:
        self._parts = None
        self._changed()


def shows(
    *figures: Reactive[Any],
) -> Callable[[Callable[[Any], Iterable[Part]]], "cached_property[Block]"]:
    """Make a `Page`'s method a Block that watches these figures.

    Every block also watches the page's `surroundings`, so it may read the size and the theme.
    """

    def declare(build: Callable[[Any], Iterable[Part]]) -> "cached_property[Block]":
        def bind(page: Any) -> Block:
            block = Block(partial(build, page), page.request_frame)
            for name in ("surroundings", *(figure.name for figure in figures)):
                page.watch(page, name, block.outdate, init=False)
            return block

        return cached_property(bind)

    return declare
