"""What several commands share."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, Literal, TypeVar

import typer

from chemlore.documents.errors import InputError
from chemlore.messages import say

DEFAULT_LIBRARY = Path("chemlore-library")
LibraryOption = Annotated[
    Path, typer.Option("--library", envvar="CHEMLORE_LIBRARY", metavar="DIR", help="The library's folder.")
]
Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Papers and patents, folders or archives.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Processes to use.  [default: to suit the work]")]
RowFormat = Annotated[Literal["table", "csv", "json"], typer.Option("--format", help="How to print the rows.")]
Input = Annotated[Path | None, typer.Option("--input", metavar="FILE", help="A CSV, spreadsheet, SMILES or SD file.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="PATH", help="A file to write, instead of printing.")
]
Model = Annotated[str, typer.Option(help="graph-lstm, smiles-lstm, or a file from `chemlore train`.")]
Recogniser = Annotated[str, typer.Option(help="tagger, ngrams, or a file from `chemlore train-recogniser`.")]
Item = TypeVar("Item")


def taught(library: Path) -> dict[str, str]:
    """Commands that need no library still use the names of one that is there."""
    if library == DEFAULT_LIBRARY and not library.exists():
        return {}
    from chemlore.library import Library

    return Library(library).names()


@contextmanager
def exit_status(items: Iterable[Item], fault: Callable[[Item], object]) -> Iterator[Iterator[Item]]:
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
    raise typer.Exit(failed)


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
