"""A process uses every compiled kernel or none, whatever a build does meanwhile."""

import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

import tuigrid

PACKAGE = Path(tuigrid.__file__).parent
SUFFIX = EXTENSION_SUFFIXES[0]
COMPLETE = f"tuigrid/kernels{SUFFIX}.complete"
KERNELS = [types.relative_to(PACKAGE.parent).with_suffix("") for types in PACKAGE.rglob("*.pxd")]
IMPORTS = "".join(f"import {'.'.join(kernel.parts)}\n" for kernel in KERNELS)


@pytest.fixture
def half_built(tmp_path):
    """A copy of the package, whose extensions would fail to load."""
    built = shutil.ignore_patterns("*.so", "*.pyd", "*.complete", "*.pending")
    shutil.copytree(PACKAGE, tmp_path / "tuigrid", ignore=built, copy_function=shutil.copy)
    for kernel in KERNELS:
        (tmp_path / kernel).with_suffix(SUFFIX).write_text("half an extension")

    def run(script):
        command = [sys.executable, "-c", script]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr

    return run


def test_extensions_are_loaded_only_once_the_set_is_complete(half_built, tmp_path):
    assert half_built(IMPORTS) == ""
    (tmp_path / COMPLETE).touch()
    assert "ImportError" in half_built(IMPORTS)


def test_a_process_keeps_to_the_sources_when_a_build_ends_under_it(half_built):
    packages = "".join(f"import {'.'.join(kernel.parent.parts)}\n" for kernel in KERNELS)
    ends = f"open({COMPLETE!r}, 'w').close(); import importlib; importlib.invalidate_caches()\n"
    assert half_built(packages + ends + IMPORTS) == ""
