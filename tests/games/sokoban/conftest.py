import asyncio
from typing import get_type_hints

import msgspec
import pytest

from tuigrid.games.sokoban.sources import Source
from tuigrid.games.sokoban.ui.screen import SokobanScreen


@pytest.fixture(autouse=True)
def system_levels(tmp_path, monkeypatch):
    """Stands in for Debian's level folder, whether or not this machine has it."""
    monkeypatch.setattr("tuigrid.games.sokoban.sources.CAVEPACKER", tmp_path / "maps")
    return tmp_path / "maps"


@pytest.fixture
def quick_jobs(monkeypatch):
    """Jobs run in this process, where the solver is loaded already. Answers still go by JSON."""

    async def run_job(job, **limits):
        await asyncio.sleep(0)
        answer = msgspec.json.encode(job.function(lambda progress: None, *job.arguments))
        return msgspec.json.decode(answer, type=get_type_hints(job.function)["return"])

    monkeypatch.setattr("tuigrid.core.jobs.run_job", run_job)
    # With more cores, the answer depends on which of them is first.
    monkeypatch.setattr("tuigrid.games.sokoban.coach.jobs.usable_cores", lambda: 1)


@pytest.fixture
def levels(tmp_path):
    """An opener for a file that holds the given boards."""

    def opener(*boards, number=None):
        path = tmp_path / "set.xsb"
        path.write_text("\n\n".join(boards), encoding="utf-8")
        return lambda: SokobanScreen(Source.file(path), number=number)

    return opener
