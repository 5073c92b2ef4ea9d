"""The file picker on Windows. The drives and the share are mocks, so no network is touched."""

from types import SimpleNamespace

import pytest
from textual.app import App
from textual_fspicker.parts import DriveNavigation, drive_navigation

import tuigrid.ui.dialogs.picker  # noqa: F401  (it mends the list of drives)

SHARE = r"\\server\share"


@pytest.fixture(autouse=True)
def two_drives(monkeypatch):
    def drive(name):
        path = SimpleNamespace(drive=name, absolute=lambda: path)
        return path

    monkeypatch.setattr(drive_navigation, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(drive_navigation, "listdrives", lambda: ["C:", "D:"])
    monkeypatch.setattr(drive_navigation, "MakePath", SimpleNamespace(of=drive))


async def test_a_share_highlights_no_drive_whether_it_is_opened_or_typed():
    drives = DriveNavigation(SHARE)
    async with App().run_test() as pilot:
        await pilot.app.mount(drives)
        assert (drives.option_count, drives.highlighted) == (2, None)
        drives.drive = "d:"
        assert drives.highlighted == 1
        drives.drive = SHARE
        assert drives.highlighted is None
