"""Commands that fill and maintain a library."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from chemlore.cli.options import (
    DEFAULT_LIBRARY,
    jobs_option,
    library_option,
    paths_argument,
    recogniser_option,
    rows_option,
)
from chemlore.documents.errors import InputError
from chemlore.messages import progress_bar, say, summary_lines
from chemlore.output import print_rows
from chemlore.process import for_reading
lazy from chemlore.library import Library

app = click.Group()


@app.command()
@paths_argument
@recogniser_option
@jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="A Dask scheduler to do the reading.")
@library_option
def ingest(paths: Sequence[Path], recogniser: str, jobs: int | None, scheduler: str | None, library: Path) -> None:
    """Read papers and patents into a library.

    A PATH is a file, a folder or an archive.
    """
    for_reading()
    try:
        with progress_bar("Reading", "Building the graph") as advance:
            summary = Library(library).ingest(
                *paths, recogniser=recogniser, jobs=jobs, scheduler=scheduler, progress=advance
            )
    except KeyboardInterrupt:
        say("Stopped. What was read is stored; run the same command to finish.")
        raise
    for line in summary_lines(
        summary, library, named=library != DEFAULT_LIBRARY and "CHEMLORE_LIBRARY" not in os.environ
    ):
        say(line)
    sys.exit(1 if summary.failures else 0)


@app.command()
@rows_option
@library_option
def status(format: str, library: Path) -> None:
    """Show what the library holds."""
    print_rows(["what", "value"], Library(library).status().items(), format)


@app.command()
@click.argument("name", metavar="[MODEL]", required=False)
@library_option
def model(name: str | None, library: Path) -> None:
    """Show or switch the library's melting-point model.

    MODEL is graph-lstm, smiles-lstm, or a file from `chemlore train`. Switching predicts again.
    """
    if name:
        Library(library).use_model(name)
    print(Library(library).model)


@app.command()
@click.argument("documents", metavar="DOI|PATH...", nargs=-1, required=True)
@library_option
def remove(documents: Sequence[str], library: Path) -> None:
    """Take documents out of the library. Their files are not touched."""
    if not (count := Library(library).remove(*documents)):
        raise InputError(", ".join(documents), "not in the library; `chemlore query papers` lists what is")
    say(f"Documents removed: {count}.")


@app.command()
@library_option
def rebuild(library: Path) -> None:
    """Make the library's graph again from its stored records."""
    Library(library).rebuild()


@app.command()
@click.argument("url")
@click.option("--updates", metavar="URL", help="Its update address, if that is unusual.")
@click.option("--replace", is_flag=True, help="Remove another library that it holds.")
@library_option
def publish(url: str, updates: str | None, replace: bool, library: Path) -> None:
    """Copy the graph to a SPARQL server, or update the copy.

    URL is the server's query address.
    """
    done = Library(library).publish(url, updates=updates, replace=replace)
    say(f"Graphs: {done.sent:,} sent, {done.unchanged:,} unchanged, {done.removed:,} removed.")
    if not done.is_union:
        say("The server's default graph is not the union of its graphs, so stock queries will find nothing on it.")
