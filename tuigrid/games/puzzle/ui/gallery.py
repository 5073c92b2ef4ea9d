"""Choosing a picture, with a preview."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.widget import Widget

from tuigrid.games.puzzle.pictures import BUILT_IN, Picture
from tuigrid.games.puzzle.ui.thumbnail import Thumbnail
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.sidebar.panel import Panel


class Gallery(Menu):
    def __init__(
        self,
        pictures: Sequence[Picture],
        current: str,
        choose: Callable[[Picture], object],
        *more: Choice,
    ) -> None:
        choices = [
            Choice(
                each.title, partial(choose, each), detail="" if each.key in BUILT_IN else "yours"
            )
            for each in pictures
        ]
        chosen = next((index for index, each in enumerate(pictures) if each.key == current), 0)
        super().__init__("Pictures", [*choices, *more], chosen, width=44)
        self._thumbnails = [Thumbnail(picture, 0, self.action_accept) for picture in pictures]
        self._preview = Panel(lambda target: self.action_accept())

    def content(self) -> Iterable[Widget]:
        return self._preview, *super().content()

    def rows_wanted(self, width: int) -> int:
        rows = min(self.app.size.height - 5 - min(len(self.choices), 9), 20)
        shown = self._preview.display = rows >= 5 and not self.app.appearance.plain
        self._preview.styles.height = max(rows + 1, 1)
        for thumbnail in self._thumbnails:
            thumbnail.rows = max(rows, 1)
        return len(self.choices) + (rows + 1 if shown else 0)

    def changed(self) -> None:
        self._preview.show(self._thumbnails[self.rows.chosen :][:1])
