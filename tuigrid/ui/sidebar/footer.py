"""The line of main keys at the foot of every screen."""

from collections.abc import Mapping

from rich.cells import cell_len

from tuigrid.ui.input.actions import Action, Section
from tuigrid.ui.input.key_table import KeyTable
from tuigrid.ui.sidebar.lines import Line, Span, width_of
from tuigrid.ui.sidebar.parts import Part
from tuigrid.ui.terminal.palette import Appearance


class Footer(Part):
    """Each key can be clicked. Those ranked lowest give way when the line is full."""

    def __init__(self, table: KeyTable, relabelled: Mapping[str, str] = {}) -> None:
        self.entries: dict[str, tuple[Action, str]] = {}
        for action in table.actions:
            if action.binding.footer and (keys := table.labels(action)) and action.offered:
                label = action.binding.label
                self.entries.setdefault(keys[0], (action, relabelled.get(label, label)))

    def lines(self, width: int, appearance: Appearance) -> list[Line]:
        entries = [(key, *entry) for key, entry in self.entries.items()]
        while entries and sum(cell_len(key + label) + 3 for key, _, label in entries) - 2 > width:
            entries.remove(max(reversed(entries), key=lambda entry: entry[1].binding.footer))
        left: list[Span] = []
        right: list[Span] = []
        for key, action, label in entries:
            side = right if action.binding.section is Section.EVERYWHERE else left
            side += Span(key, "accent", None, True, action), Span(f" {label}", action=action)
            side.append(Span("  "))
        del (right or left)[-1:]
        return [(*left, Span(" " * (width - width_of(left + right))), *right)]
