"""The messages of a run, with repeats folded."""

from typing import Literal, NamedTuple

from tuigrid.storage.declared import Count

KEPT = 200
Tone = Literal["text", "muted", "accent", "info", "good", "bad"]


class Message(NamedTuple):
    text: str
    tone: Tone
    times: Count = 1

    def __str__(self) -> str:
        return f"{self.text} x{self.times}" if self.times > 1 else self.text


class Journal(list[Message]):
    def add(self, text: str, tone: Tone) -> None:
        if self and self[-1].text == text:
            self[-1] = Message(text, tone, self[-1].times + 1)
        else:
            self.append(Message(text, tone))
            del self[:-KEPT]
