"""Whether the search kernels are compiled, and keeping a half-built set from being loaded."""

import sys
from collections.abc import Iterable
from importlib.machinery import EXTENSION_SUFFIXES, SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from pathlib import Path

# hatch_build.py writes these two.
_COMPLETE = Path(__file__).parent.parent / f"kernels{EXTENSION_SUFFIXES[0]}.complete"
_PENDING = _COMPLETE.with_name("kernels.pending")


def compiled() -> bool:
    """A kernel is a module with a `.pxd` beside it. The build compiles all or none."""
    return _COMPLETE.exists()


def pending() -> bool:
    """Whether a build has been started in this checkout, and has not ended."""
    return _PENDING.exists()


def use_all_or_none(folders: Iterable[str]) -> None:
    """A package of kernels calls this with its `__path__`, before it imports any of them.

    Compiled and interpreted kernels cannot work together, so a process that begins with the
    sources keeps to them, even if a build ends meanwhile.
    """
    if not compiled():
        for folder in folders:
            sys.path_importer_cache[folder] = FileFinder(
                folder, (SourceFileLoader, SOURCE_SUFFIXES)
            )
