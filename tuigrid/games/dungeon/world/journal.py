"""The journal is the list of what has happened in a run, with repeats folded into one entry."""

from typing import Literal, NamedTuple

from tuigrid.core.message import Message, Words
from tuigrid.storage.declared import Count

MOST_ENTRIES = 200
Tone = Literal["text", "muted", "accent", "info", "good", "bad"]


class Entry(NamedTuple):
    text: Words
    """In a run that an earlier release saved, this is plain English."""
    tone: Tone
    times: Count = 1
    gold: Count = 0
    """An entry about finding gold holds the amount here."""

    @property
    def words(self) -> Words:
        if self.times > 1:
            return Message("{text} x{times}", text=self.text, times=self.times)
        return self.text


class Journal(list[Entry]):
    def add(self, text: Message, tone: Tone) -> None:
        if self and self[-1].text == text:
            self[-1] = Entry(text, tone, self[-1].times + 1)
        else:
            self._append(Entry(text, tone))

    def add_gold(self, gold: int) -> None:
        """Sum a trail of coins in one entry, so that it does not push a fight out of sight."""
        if self and self[-1].gold:
            gold += self.pop().gold
        self._append(Entry(Message("You find {gold} gold.", gold=gold), "accent", gold=gold))

    def _append(self, entry: Entry) -> None:
        self.append(entry)
        del self[:-MOST_ENTRIES]
