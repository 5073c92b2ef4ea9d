"""Letting a screen's collaborators declare actions of their own."""

from collections.abc import Sequence
from typing import Any

from tuigrid.ui.input.actions import Declared, declared_in


def with_actions_of(own: Sequence[Declared[Any]], **collaborators: type) -> list[Declared[Any]]:
    """A screen's actions, and those of each collaborator, named by the attribute that holds it."""

    def lent(each: Declared[Any], name: str) -> Declared[Any]:
        return Declared(
            each.binding,
            lambda screen: each.run(getattr(screen, name)),
            lambda screen: each.when(getattr(screen, name)),
        )

    more = (lent(each, name) for name, kind in collaborators.items() for each in declared_in(kind))
    return sorted([*own, *more], key=lambda each: each.binding.section)
