"""The commands that make and keep levels: generate, convert, edit, add and get."""

import sys
from itertools import islice
from pathlib import Path

import click

from tuigrid.cli.options import (
    encoding_option,
    example,
    force_option,
    json_option,
    launch,
    opened_store,
    refuse_to_replace,
    seed_option,
)
from tuigrid.cli.report import Report
from tuigrid.core import progress
from tuigrid.core.clock import Clock
from tuigrid.core.files import write_whole
from tuigrid.games.sokoban.files.reading import read_collection
from tuigrid.games.sokoban.generator.grades import GRADES


@click.command(epilog=example("tuigrid sokoban generate --seed 7 --count 20 > mine.xsb"))
@seed_option
@click.option(
    "--count", "total", type=click.IntRange(1, 100_000), default=1, metavar="N", help="How many."
)
@click.option("--difficulty", type=click.Choice(list(GRADES)), default="medium", show_default=True)
@json_option
def generate(seed: int | None, total: int, difficulty: str, as_json: bool) -> None:
    """Print new levels as XSB. Each can be won, and its par is the fewest pushes."""
    from tuigrid.core.dice import fresh_seed
    from tuigrid.games.sokoban.files.writing import level_text
    from tuigrid.games.sokoban.generator import making

    seed = fresh_seed() if seed is None else seed
    with Report(True, {}, total) as report:
        for number, made in enumerate(islice(making.generate(seed, difficulty), total), 1):
            level = made.level(number, f"{difficulty.title()} {seed}-{number}")
            if as_json:
                report.row(
                    {"number": number, "title": level.title, **vars(made), "board": level.rows}
                )
            else:
                report.text(level_text(level, "xsb"))


@click.command(epilog=example("tuigrid sokoban convert levels.slc levels.sok"))
@click.argument("file", type=click.Path(allow_dash=True))
@click.argument("out", type=click.Path(allow_dash=True))
@click.option(
    "--format", "kind", type=click.Choice(["xsb", "sok", "slc"]), help="Default: by OUT's name."
)
@click.option("--solutions", is_flag=True, help="Add your best solutions (.sok only).")
@force_option
@encoding_option
def convert(
    file: str, out: str, kind: str | None, solutions: bool, force: bool, encoding: str | None
) -> None:
    """Write a file's playable levels as XSB, .sok or SLC."""
    from tuigrid.games.sokoban import library
    from tuigrid.games.sokoban.files.writing import format_of, write_collection

    collection = read_collection(file, encoding)
    collection.first_playable()
    kind = kind or ("sok" if out == "-" else format_of(out))
    if solutions and kind != "sok":
        raise click.UsageError("only a .sok file can hold --solutions")
    for level in collection.levels:
        if level.error:
            click.echo(f"left out level {level.number}, {level.error}", err=True)
    collection = collection.playable()
    if solutions:
        with opened_store() as store:
            collection = library.with_own_solutions(store, collection)
    if out == "-":
        sys.stdout.buffer.write(write_collection(collection, kind).encode())
    else:
        refuse_to_replace(out, force)
        write_whole(out, write_collection(collection, kind))


@click.command(epilog=example("tuigrid sokoban edit", "tuigrid sokoban edit set.xsb --level 4"))
@click.argument("file", type=click.Path(), required=False)
@click.option(
    "--level", "number", type=click.IntRange(1), default=1, metavar="N", help="Which one."
)
@encoding_option
def edit(file: str | None, number: int, encoding: str | None) -> None:
    """Draw a level: your latest drawing, one from FILE, or a new one to save as FILE."""
    from tuigrid.games.sokoban import authoring
    from tuigrid.games.sokoban.files.writing import format_of

    drawing, path = None, Path(file).absolute() if file else None
    if path and path.exists():
        collection = read_collection(path, encoding)
        drawing = authoring.drawing_of(collection.level(number))
        path = path if len(collection.levels) == 1 else None  # one level must not replace a set
    elif path:
        format_of(path)
        drawing = authoring.blank()

    def screen() -> object:
        from tuigrid.games.sokoban.ui.editor import LevelEditor
        from tuigrid.games.sokoban.ui.screen import trial_of

        return LevelEditor(trial_of, drawing, path)

    launch(screen)


@click.command(epilog=example("tuigrid sokoban add ~/Downloads/levels.zip"))
@click.argument("file", type=click.Path(allow_dash=True))
@encoding_option
@json_option
def add(file: str, encoding: str | None, as_json: bool) -> None:
    """Keep a file, folder or zip in your library. Its solutions mark their levels solved."""
    from tuigrid.games.sokoban import library, sources

    collection = read_collection(file, encoding)
    source = library.add(collection)
    with (
        opened_store() as store,
        Report(as_json, {"title": -24, "levels": 6, "solved": 6, "file": -1}) as report,
    ):
        with progress.listening(report.progress):
            library.mark_solved(store, solved := library.solution_records(collection, Clock()))
        for skipped in collection.skipped:
            report.note(f"skipped {skipped}")
        path = str(sources.library() / source.name)
        report.row(
            {
                "title": collection.title,
                "levels": len(collection.levels),
                "solved": 0 if store.not_saving else len(solved),
                "file": path,
            }
        )


@click.command(epilog=example("tuigrid sokoban get", "tuigrid sokoban get Microban II"))
@click.argument("name", nargs=-1)
@json_option
def get(name: tuple[str, ...], as_json: bool) -> None:
    """List the collections that can be downloaded, or download one to your library."""
    from tuigrid.games.sokoban import downloads, sources

    wanted = [downloads.named(" ".join(name))] if name else downloads.DOWNLOADS
    with Report(as_json, {"name": -14, "author": -16, "levels": 6, "installed": 9}) as report:
        for download in wanted:
            if name:
                downloads.fetch(report.progress, download.name, download.sha256)
            installed = (sources.library() / download.file_name).exists()
            report.row({**download._asdict(), "installed": installed})
        if not as_json:
            report.note(downloads.CREDIT)
