"""The manual's examples run, its links lead somewhere, and it names every public name."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from tuigrid import catalog

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("name", catalog.GAMES)
def test_a_games_example_runs_and_its_public_names_are_documented(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / f"{'python' if name == 'sokoban' else name}.md").read_text()
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(example, {})
    package = import_module(f"tuigrid.games.{name}")
    assert all(getattr(package, public) and f"`{public}" in page for public in package.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, section in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text()):
        assert (page.parent / name).is_file()
        if section:
            headings = re.findall(r"^#+ (.*)", (page.parent / name).read_text(), re.MULTILINE)
            assert section in [heading.lower().replace(" ", "-") for heading in headings]
