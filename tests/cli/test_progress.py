"""A command that goes through many files says how far it has got."""

import pytest

from tuigrid.cli.report import Report


@pytest.fixture
def shares(monkeypatch):
    heard = []
    monkeypatch.setattr(Report, "progress", lambda self, share, label="": heard.append(share))
    return heard


def test_adding_and_importing_report_rising_progress(command, tmp_path, monkeypatch, shares):
    def rises():
        return shares == sorted(shares) and len(set(shares)) >= 10 and 0.8 < shares[-1] <= 1

    (folder := tmp_path / "sets").mkdir()
    for length in range(20):
        row = f"#@${' ' * length}.#"
        (folder / f"{length}.xsb").write_text(2 * f"{'#' * len(row)}\n{row}\n{'#' * len(row)}\n\n")
    assert command("sokoban", "add", folder).status == 0 and rises()
    command("export", tmp_path / "all.json")
    shares.clear()
    monkeypatch.setenv("TUIGRID_HOME", str(tmp_path / "other"))
    assert command("import", tmp_path / "all.json").status == 0 and rises()
