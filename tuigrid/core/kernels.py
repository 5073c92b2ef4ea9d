"""Whether the search kernels are compiled, and keeping a half-built set from being loaded."""

import os
import sys
from collections.abc import Iterable
from importlib.machinery import EXTENSION_SUFFIXES, SOURCE_SUFFIXES, FileFinder, SourceFileLoader

# hatch_build.py writes these two. Loading pathlib would delay every hint.
_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_COMPLETE = os.path.join(_PACKAGE, f"kernels{EXTENSION_SUFFIXES[0]}.complete")
_PENDING = os.path.join(_PACKAGE, "kernels.pending")


def compiled() -> bool:
    """A kernel is a module with a `.pxd` beside it. The build compiles all or none."""
    return os.path.exists(_COMPLETE)


def pending() -> bool:
    """Whether a build has been started in this checkout, and has not ended."""
    return os.path.exists(_PENDING)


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
