"""The command line: the root command, and what the games' commands share."""

from tuigrid.core.lazy import collector_paused


def main(arguments: list[str] | None = None) -> None:
    with collector_paused():
        from tuigrid.cli import root
    root.main(arguments)
