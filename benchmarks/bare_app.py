"""The baseline for start-up and latency: one label that counts keys."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Bare(App[None]):
    def compose(self) -> ComposeResult:
        self.count, self.label = 0, Static("Presses 0")
        yield self.label

    def on_key(self) -> None:
        self.count += 1
        self.label.update(f"Presses {self.count}", layout=False)


if __name__ == "__main__":
    Bare().run()
