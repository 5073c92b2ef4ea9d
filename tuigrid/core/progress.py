"""How long work says how far it has got, and is stopped. A read needs no argument for that."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Report = Callable[[float], None]  # tells the share of some work that is done
_listener: ContextVar[Callable[[float], object] | None] = ContextVar("listener", default=None)


@contextlib.contextmanager
def listening(listener: Callable[[float], object]) -> Iterator[None]:
    """Pass each share reported in this block to `listener`, which may raise to stop the work."""
    earlier = _listener.get()
    _listener.set(listener)
    try:
        yield
    finally:
        _listener.set(earlier)


def report(share: float) -> None:
    if listener := _listener.get():
        listener(share)


def part(start: float, stop: float) -> contextlib.AbstractContextManager[None]:
    """Scale the shares reported in this block, from 0 to 1, to a stretch of the whole work."""
    whole = _listener.get()
    return listening(lambda share: whole and whole(start + share * (stop - start)))


def counted(items: Sequence[T], every: int = 200) -> Iterator[T]:
    for index, item in enumerate(items):
        if index % every == 0:
            report(index / len(items))
        yield item
