"""Compile the search kernels: each module that has a `.pxd` beside it.

Hatchling runs this for wheels, git URLs and editable installs. In a checkout,
`python hatch_build.py [FOLDER]` rebuilds the kernels whose sources have changed.
With no C compiler, or with TUIGRID_COMPILE=0, the same sources run interpreted.
TUIGRID_COMPILE=checked keeps bounds checks on.
"""

from __future__ import annotations

import contextlib
import os
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
MODE = os.environ.get("TUIGRID_COMPILE", "1")


def kernels(folder: Path) -> list[Path]:
    """The kernels' sources below a folder, relative to the project."""
    sources = (types.with_suffix(".py") for types in sorted(folder.rglob("*.pxd")))
    return [source.relative_to(ROOT) for source in sources if source.exists()]


def is_stale(source: Path) -> bool:
    """Kernels of one folder cimport each other, so any `.pxd` there can outdate them all."""
    built = ROOT / source.with_suffix(SUFFIX)
    inputs = [ROOT / source, *built.parent.glob("*.pxd")]
    return not built.exists() or any(p.stat().st_mtime > built.stat().st_mtime for p in inputs)


def build(extensions: list[Any], folder: str) -> None:
    from setuptools import Distribution

    project = Distribution({"ext_modules": extensions})
    command = project.get_command_obj("build_ext")
    command.build_lib = command.build_temp = folder
    command.parallel = os.cpu_count()
    command.ensure_finalized()
    command.run()


def compile_kernels(sources: list[Path], target: Path) -> bool:
    """Build every source into `target`, or none of them."""
    if MODE == "0":
        return False
    checked = MODE == "checked"
    directives = {
        "language_level": 3,
        "annotation_typing": False,
        "infer_types": True,
        "boundscheck": checked,
        "initializedcheck": checked,
        "nonecheck": checked,
        "wraparound": False,
        "cdivision": True,
    }
    flags = [] if sys.platform == "win32" else ["-O0" if checked else "-O2", "-g0"]
    try:
        from Cython.Build import cythonize
        from setuptools import Extension

        with tempfile.TemporaryDirectory() as work, contextlib.chdir(ROOT):
            modules = [
                Extension(".".join(s.with_suffix("").parts), [str(s)], extra_compile_args=flags)
                for s in sources
            ]
            # An empty module shows at once whether there is a compiler at all.
            probe = Path(work, "probe.c")
            probe.write_text("#include <Python.h>\nvoid *PyInit_probe(void) { return 0; }\n")
            build([Extension("probe", [str(probe)])], work)
            build(
                cythonize(modules, build_dir=work, compiler_directives=directives, quiet=True), work
            )
            for source in sources:
                built = target / source.with_suffix(SUFFIX)
                built.parent.mkdir(parents=True, exist_ok=True)
                built.unlink(missing_ok=True)  # a running process may have the old one mapped
                shutil.copy(Path(work, source.with_suffix(SUFFIX)), built)
    except Exception as error:
        print(f"tuigrid: the solvers will run interpreted ({error})", file=sys.stderr)
        return False
    return True


def refresh(folder: Path) -> None:
    """Bring a checkout's extensions up to date."""
    sources = kernels(folder)
    stale = [source for source in sources if MODE != "1" or is_stale(source)]
    if stale and not compile_kernels(stale, ROOT):
        for source in sources:
            (ROOT / source.with_suffix(SUFFIX)).unlink(missing_ok=True)


if __name__ == "__main__":
    refresh(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "tuigrid")
else:
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class KernelHook(BuildHookInterface):
        def initialize(self, version: str, build_data: dict[str, Any]) -> None:
            self.output = tempfile.TemporaryDirectory()
            output, sources = Path(self.output.name), kernels(ROOT / "tuigrid")
            if version == "editable":
                refresh(ROOT / "tuigrid")
            elif sources and compile_kernels(sources, output):
                build_data.update(pure_python=False, infer_tag=True)
                for built in (source.with_suffix(SUFFIX) for source in sources):
                    build_data["force_include"][str(output / built)] = built.as_posix()

        def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
            self.output.cleanup()
