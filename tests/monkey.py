"""Seeded random input: keys, clicks, drags, pastes, resizes and the passing of time."""

import string
from collections import Counter

from textual import events

from tuigrid.core.dice import Dice
from tuigrid.ui.screens.page import Page

KEYS = [*string.ascii_letters, *string.digits, *"?.,;<>+-!'/[]", "space", "enter", "tab", "escape"]
KEYS += ["backspace", "delete", "home", "end", "pageup", "pagedown", "ctrl+p", "f2", "推"]
ARROWS = ["up", "down", "left", "right"]
SIZES = [(80, 24), (120, 40), (100, 30), (20, 5), (1, 1), (79, 23), (40, 60), (200, 10), (80, 24)]
PASTES = [
    "#####\n#@$.#\n#####",
    "#######\n#@$ $.#\n#######\nTitle: [/] \x1b[31m推",
    "3(rl)2ud*LL",
    "999999999#",
    "1 2 3/4 5 6/7 0 8",
    "2 1 3/4 5 6/7 8 0",
    "#####\nS   #\n### E\n#####",
    "7x5",
    "12",
    "[bold]x[/]\x00\x9b",
    "\n",
]


class Monkey:
    def __init__(self, user, seed):
        self.user, self.dice, self.visits = user, Dice("monkey", seed), Counter()

    async def play(self, count):
        while count > 0:
            self.visits[type(self.user.screen).__name__] += 1
            count -= await self.act()
            assert self.user.app.is_running and self.user.app.return_code is None

    def _key(self):
        screen, dice = self.user.screen, self.dice
        if isinstance(screen, Page) and dice.chance(0.5):
            action = dice.pick(screen.key_table.actions)
            return dice.pick(action.binding.keys.split() or ARROWS)
        return dice.pick(ARROWS if dice.chance(0.6) else KEYS)

    def _cell(self):
        width, height = self.user.app.size
        return self.dice.below(width), self.dice.below(height)

    async def act(self):
        """Returns the number of events sent."""
        user, dice = self.user, self.dice
        roll = dice.random()
        if len(user.app.screen_stack) > 1 and roll < 0.01:
            await user.press(*["escape"] * 4, dice.pick("123456r"))
            return 5
        if roll < 0.55:
            keys = [self._key() for _ in range(dice.between(1, 8))]
            await user.press(*keys)
            return len(keys)
        if roll < 0.8:
            cells = [self._cell() for _ in range(dice.pick([1, 1, 1, 2, 4]))]
            await user.drag_cells(*cells, button=dice.pick([1, 1, 1, 3]))
            return len(cells) + 1
        if roll < 0.86:
            kinds = [events.MouseMove, events.MouseScrollUp, events.MouseScrollDown]
            await user.mouse(dice.pick(kinds), *self._cell())
        elif roll < 0.89:
            await user.paste(dice.pick(PASTES))
        elif roll < 0.905:
            await user.resize(*dice.pick(SIZES))
        elif roll < 0.91:
            await user.send(events.AppBlur(), events.AppFocus())
        else:
            await user.advance(dice.pick([0.05, 0.3, 2]))
        return 1
