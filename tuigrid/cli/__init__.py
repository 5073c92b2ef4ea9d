"""The command line: the root command, and what the games' commands share."""

from tuigrid.cli.root import main

__all__ = ["main"]
