"""The settings dialog. Each change takes effect, and is remembered, at once."""

from collections.abc import Iterable

from tuigrid.ui.dialogs.common import LIST_KEYS, Choice, Menu
from tuigrid.ui.input.actions import Action
from tuigrid.ui.sidebar.parts import Part
from tuigrid.ui.terminal import themes

_SWITCHES = {
    "ascii": ("ASCII only", "Draw boards and borders with plain characters."),
    "still": ("Reduced motion", "No decorative animation; walks and slides land at once."),
    "sound": ("Sound", "Ring the terminal's bell now and then."),
}


class Settings(Menu):
    ACTIONS = (
        *LIST_KEYS,
        Action("setting_next", "right l d", "Next", method="cycle", argument=1),
        Action("setting_previous", "left h a", "Previous", method="cycle", argument=-1),
    )

    def __init__(self) -> None:
        about = ["Left and right try each theme. Keys can be changed in settings.toml."]
        super().__init__("Settings", (), about=about + [text for _, text in _SWITCHES.values()])

    def content(self) -> Iterable[Part]:
        self.choices = [Choice("Theme", detail=self.app.theme)] + [
            Choice(label, detail="on" if self.shell.switches[name] else "off")
            for name, (label, _) in _SWITCHES.items()
        ]
        return super().content()

    def action_choose(self, index: int) -> None:
        self.chosen = index
        self.action_cycle(1)

    def action_cycle(self, way: int) -> None:
        if self.chosen:
            name = list(_SWITCHES)[self.chosen - 1]
            self.shell.choose(name, not self.shell.switches[name])
        else:
            names = list(
                dict.fromkeys([t.name for t in themes.THEMES] + [*self.app.available_themes])
            )
            self.shell.choose("theme", names[(names.index(self.app.theme) + way) % len(names)])
