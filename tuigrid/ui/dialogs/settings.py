"""The settings dialog. Each change takes effect, and is remembered, at once."""

from tuigrid.ui.app import CHOICES
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.input.actions import Binding, action, actions
from tuigrid.ui.sidebar.lines import Line
from tuigrid.ui.terminal import themes

_SETTINGS = {
    "theme": ("Theme", "Left and right try each theme. Keys can be changed in settings.toml."),
    "graphics": (
        "Pictures",
        "Auto asks the terminal. Kitty and sixel are real pixels; blocks work anywhere.",
    ),
    "ascii": ("ASCII only", "Draw boards and borders with plain characters."),
    "still": ("Reduced motion", "No decorative animation; walks and slides land at once."),
    "sound": ("Sound", "Ring the terminal's bell now and then."),
    "keys": (
        "Tank keys",
        "Hold: drive while a key is down, if the terminal can tell. Latch: until you stop.",
    ),
}
_CYCLE_KEYS = (
    (Binding("setting_next", "right l d", "Next"), 1),
    (Binding("setting_previous", "left h a", "Previous"), -1),
)


class Settings(Menu):
    def __init__(self) -> None:
        labels, about = zip(*_SETTINGS.values(), strict=True)
        super().__init__("Settings", [Choice(label) for label in labels], about=about)

    def row(self, index: int, width: int) -> Line:
        name, app = list(_SETTINGS)[index], self.app
        if name in app.switches:
            value = "on" if app.switches[name] else "off"
        else:
            value = app.choices.get(name, app.theme)
        return self.choices[index]._replace(detail=value).row(width)

    @action("enter space", "Choose")
    def action_accept(self) -> None:
        self.cycle(1)

    @actions(_CYCLE_KEYS)
    def cycle(self, way: int) -> None:
        name, app = list(_SETTINGS)[self.rows.chosen], self.app
        if name == "theme":
            names = list(dict.fromkeys([*(t.name for t in themes.THEMES), *app.available_themes]))
            app.choose(name, names[(names.index(app.theme) + way) % len(names)])
        elif options := CHOICES.get(name):
            app.choose(name, options[(options.index(app.choices[name]) + way) % len(options)])
        else:
            app.choose(name, not app.switches[name])
        self.rows.fill(len(_SETTINGS), self.rows.chosen)
