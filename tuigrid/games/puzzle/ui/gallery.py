"""Choosing a picture, with a preview."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from tuigrid.games.puzzle.pictures import BUILT_IN, Picture
from tuigrid.games.puzzle.ui.thumbnail import Thumbnail
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.sidebar.parts import Gap, Part


class Gallery(Menu):
    WIDTH = 44

    def __init__(
        self,
        pictures: Sequence[Picture],
        current: str,
        choose: Callable[[Picture], object],
        *more: Choice,
    ) -> None:
        choices = [
            Choice(each.title, partial(choose, each), detail="yours" * (each.key not in BUILT_IN))
            for each in pictures
        ]
        chosen = next((index for index, each in enumerate(pictures) if each.key == current), 0)
        super().__init__("Pictures", [*choices, *more], chosen)
        self._thumbnails = [Thumbnail(picture, 0, "accept") for picture in pictures]

    def content(self) -> Iterable[Part]:
        rows = min(self.app.size.height - 5 - min(len(self.choices), 9), 20)
        if rows >= 5 and not self.appearance.plain:
            shown = 0
            if self.chosen < len(self._thumbnails):
                thumbnail = self._thumbnails[self.chosen]
                thumbnail.rows = rows
                shown = len(thumbnail.lines(self.WIDTH - 4, self.appearance))
                yield thumbnail
            yield from (Gap().optional(0) for _ in range(rows + 1 - shown))  # the list stays put
        yield from super().content()
