"""tuigrid's own themes, and the `Looks` that any Textual theme gives."""

from textual.color import Color
from textual.theme import Theme

from tuigrid.ui.terminal.palette import Appearance, mix

DEFAULT = "dark"
THEMES = (
    Theme(
        "dark",
        primary="#74c3ff",
        accent="#ffc857",
        foreground="#e4e7f2",
        background="#11131c",
        surface="#1a1d2b",
        panel="#2a3047",
        success="#6fdc8f",
        error="#ff7385",
    ),
    Theme(
        "light",
        primary="#1f62c4",
        accent="#a85a00",
        foreground="#232738",
        background="#f6f2e8",
        surface="#e9e3d3",
        panel="#d5cdb8",
        success="#1c7a42",
        error="#c22840",
        dark=False,
    ),
    Theme(
        "contrast",
        primary="#5fd7ff",
        accent="#ffff00",
        foreground="#ffffff",
        background="#000000",
        surface="#121212",
        panel="#3a3a3a",
        success="#5fff5f",
        error="#ff5f5f",
    ),
)


def appearance_of(theme: Theme, *, plain: bool, still: bool) -> Appearance:
    def rgb(name: str | None, default: int) -> int:
        return int(Color.parse(name).hex6[1:], 16) if name else default

    backdrop = rgb(theme.background, 0x121212 if theme.dark else 0xEFEFEF)
    text = rgb(theme.foreground, 0xE0E0E0 if theme.dark else 0x202020)
    panel = rgb(theme.surface, mix(backdrop, text, 0.05))
    info = rgb(theme.primary, text)
    return Appearance(
        dark=theme.dark,
        backdrop=backdrop,
        panel=panel,
        raised=mix(panel, text, 0.11),
        text=text,
        muted=mix(panel, text, 0.62 if theme.dark else 0.7),
        faint=mix(panel, text, 0.36 if theme.dark else 0.45),
        accent=rgb(theme.accent, info),
        info=info,
        good=rgb(theme.success, info),
        bad=rgb(theme.error, info),
        plain=plain,
        still=still,
    )
