"""Whether the search kernels were compiled when tuigrid was installed."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path


def compiled() -> bool:
    """A kernel is a module with a `.pxd` beside it. The build compiles all or none."""
    types = next(Path(__file__).parent.parent.rglob("*.pxd"), None)
    return types is not None and any(types.with_suffix(s).exists() for s in EXTENSION_SUFFIXES)
