"""What several commands share."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from chemlore.documents.errors import InputError
from chemlore.messages import say
from chemlore.nn.catalogue import DEFAULT_MODEL
lazy from chemlore.library import Library

DEFAULT_LIBRARY = Path("chemlore-library")
Command = Callable[..., None]


def format_option(*formats: str) -> Callable[[Command], Command]:
    return click.option("--format", type=click.Choice(formats), default=formats[0], help="What to write.")


# click.Path would end a whole batch over one unreadable file.
paths_argument = click.argument("paths", type=Path, metavar="PATH...", nargs=-1, required=True)
library_option = click.option(
    "--library",
    type=Path,
    default=DEFAULT_LIBRARY,
    envvar="CHEMLORE_LIBRARY",
    metavar="DIR",
    help="The library's folder.",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Processes to use; by default, as suits the work."
)
rows_option = format_option("table", "csv", "json")
input_option = click.option("--input", type=Path, metavar="FILE", help="A CSV, spreadsheet, SMILES or SD file.")
output_option = click.option("--output", "-o", type=Path, metavar="PATH", help="A file to write, instead of printing.")
model_option = click.option(
    "--model", default=DEFAULT_MODEL, help="graph-lstm, smiles-lstm, or a file from `chemlore train`."
)
recogniser_option = click.option(
    "--recogniser", default="tagger", help="tagger, ngrams, or a file from `chemlore train-recogniser`."
)


def taught(library: Path) -> dict[str, str]:
    """Commands that need no library still use the names of one that is there."""
    if library == DEFAULT_LIBRARY and not library.exists():
        return {}
    return Library(library).names()


@contextmanager
def exit_status[Item](items: Iterable[Item], fault: Callable[[Item], object]) -> Iterator[Iterator[Item]]:
    """Passes the items through, saying any error among them, and ends with status 1 if one was at fault."""
    failed = False

    def watched() -> Iterator[Item]:
        nonlocal failed
        for item in items:
            if found := fault(item):
                failed = True
                if isinstance(found, InputError):
                    say(found)
            yield item

    yield watched()
    sys.exit(1 if failed else 0)


@contextmanager
def writing(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that replaces any old one only when it is whole."""
    if path is None or (path.exists() and not path.is_file()):
        with path.open("wb") if path else os.fdopen(os.dup(sys.stdout.fileno()), "wb") as file:
            yield file
        return
    partial = path.with_name(f"{path.name}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
