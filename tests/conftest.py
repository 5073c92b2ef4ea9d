"""What every test gets: its own data folder, and seeded property tests."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The data folder, so that no test touches the real user's."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TUIGRID_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture(scope="session")
def corpus():
    """Other people's files, which are not part of the project."""
    if not os.environ.get("TUIGRID_CORPUS"):
        pytest.skip("TUIGRID_CORPUS is not set")
    return Path(os.environ["TUIGRID_CORPUS"])
