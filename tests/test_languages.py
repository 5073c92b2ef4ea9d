"""Every screen is whole in every language, and no English is left that a catalogue cannot reach."""

import os

import pytest

from tests.crawl import every_action
from tests.driver import playing
from tests.languages import PSEUDO, ProofReader, speak
from tests.monkey import PASTES, WAYS, Monkey
from tests.test_monkey import cage  # noqa: F401
from tuigrid.ui.dialogs.picker import Picker

PRINTED = "At the centre, with a score of"  # by the example of a micromouse program
STORE = "tuigrid.db-wal tuigrid.db-shm"  # the monkey may open these, and a line may break in a name


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", os.environ.get("TUIGRID_LANGUAGES", PSEUDO).split())
async def test_every_screen_and_dialog_is_whole_and_translated(name, way, monkeypatch):
    speak(name)
    reader = ProofReader(monkeypatch)
    async with playing() as user:
        async for _ in every_action(user, way):
            if not isinstance(user.screen, Picker):  # it shows the disk's own names
                reader.read(user)
    assert not reader.faults, reader.report()


@pytest.mark.parametrize("way", WAYS)
async def test_the_monkey_meets_no_english_and_nothing_cut_off(way, monkeypatch, tmp_path):
    speak(PSEUDO)
    monkeypatch.setattr("tuigrid.ui.app.GameApp.choose_language", lambda app, name: None)
    reader = ProofReader(monkeypatch, " ".join([*PASTES, str(tmp_path), PRINTED, STORE]))
    async with playing() as user:
        await user.press(*WAYS[way])
        monkey = Monkey(user, f"{os.environ.get('TUIGRID_SEED', 0)} {way} in another language")
        for _ in range(int(os.environ.get("TUIGRID_EVENTS", 120)) // 4):
            await monkey.act()
            if not (isinstance(user.screen, Picker) or getattr(user.screen, "field", None)):
                reader.read(user)
    assert not reader.faults, reader.report()
