"""Which picture the board wears, and the switches for numbers and arrows."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from tuigrid.games.puzzle import GAME, pictures
from tuigrid.games.puzzle.pictures import Picture
from tuigrid.games.puzzle.ui.advice import AdvisedScreen
from tuigrid.games.puzzle.ui.scene import BoardScene
from tuigrid.games.puzzle.ui.thumbnail import Thumbnail

SWITCHES = ("numbers", "numbers only", "inverted")


class DressedScreen(AdvisedScreen):
    picture: Picture
    switches: dict[str, bool]

    @property
    def _title(self) -> str:
        return "Numbers" if self.switches["numbers only"] else self.picture.title

    def _dress(self) -> None:
        picture = None if self.switches["numbers only"] else self.picture
        self.scene = BoardScene(self.attempt.board, picture, self.switches["numbers"])
        self.inverted = self.switches["inverted"]
        self._thumbnail = Thumbnail(self.picture, 0, "goal").optional(4)

    def _choose(self, picture: Picture) -> None:
        self.picture, self.switches["numbers only"] = picture, False
        self.store.save(GAME, "picture", picture.key)
        self.store.save(GAME, "numbers only", False)

    def _show(self, picture: Picture) -> None:
        self._choose(picture)
        self._dress()
        self.changed()
        if self.appearance.plain:
            self.say("Pictures need colour and block characters, so these are numbers.", "muted")

    def action_switch(self, name: str) -> None:
        on = self.switches[name] = not self.switches[name]
        self.store.save(GAME, name, on)
        self._dress()
        self.changed()
        if name == "inverted":
            self.say(f"An arrow moves {'the gap' if on else 'a tile'} that way.")

    def action_picture(self) -> None:
        keys = pictures.keys(self.store)
        after = keys.index(self.picture.key) + 1 if self.picture.key in keys else 0
        self._show(pictures.find(self.store, keys[after % len(keys)]))

    def action_browse(self) -> None:
        from tuigrid.games.puzzle.ui.gallery import Gallery
        from tuigrid.ui.dialogs.common import Choice

        every = [pictures.find(self.store, key) for key in pictures.keys(self.store)]
        own = Choice("Open your own…", partial(self.perform, "open"), "o")
        self.app.push_screen(Gallery(every, self.picture.key, self._show, own))

    def action_open(self) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_open

        def read(path: Path) -> None:
            self.work(
                "Opening the picture",
                "tuigrid.games.puzzle.files:read_job",
                {"path": str(path)},
                lambda copy: self._show(pictures.add(self.store, copy)),
                seconds=60,
                failed=partial(self.tell, "That did not work"),
            )

        pick_to_open(self, "Open a BMP, PNG, JPEG, GIF or WebP picture", read)
