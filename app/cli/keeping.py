"""Commands that fill and maintain a library."""

import os
from typing import Annotated

import typer

from chemlore.cli.options import (
    DEFAULT_LIBRARY,
    Jobs,
    LibraryOption,
    Paths,
    Recogniser,
    RowFormat,
)
from chemlore.documents.errors import InputError
from chemlore.messages import progress_bar, say, summary_lines
from chemlore.output import print_rows
from chemlore.process import for_reading

app = typer.Typer()


@app.command()
def ingest(
    paths: Paths,
    library: LibraryOption = DEFAULT_LIBRARY,
    recogniser: Recogniser = "tagger",
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to do the reading.")
    ] = None,
) -> None:
    """Read papers into a library."""
    from chemlore.library import Library

    for_reading()
    try:
        with progress_bar("Reading", "Building the graph") as advance:
            summary = Library(library).ingest(
                *paths, recogniser=recogniser, jobs=jobs, scheduler=scheduler, progress=advance
            )
    except KeyboardInterrupt:
        say("Stopped. What was read is stored; run the same command to finish.")
        raise typer.Exit(130) from None
    for line in summary_lines(
        summary, library, named=library != DEFAULT_LIBRARY and "CHEMLORE_LIBRARY" not in os.environ
    ):
        say(line)
    raise typer.Exit(bool(summary.failures))


@app.command()
def status(format: RowFormat = "table", library: LibraryOption = DEFAULT_LIBRARY) -> None:
    """Show what the library holds."""
    from chemlore.library import Library

    print_rows(["what", "value"], Library(library).status().items(), format)


@app.command()
def model(
    name: Annotated[
        str | None, typer.Argument(metavar="[MODEL]", help="graph-lstm, smiles-lstm, or a file from `chemlore train`.")
    ] = None,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Show the library's melting-point model, or switch to another and predict again."""
    from chemlore.library import Library

    if name:
        Library(library).use_model(name)
    print(Library(library).model)


@app.command()
def remove(
    documents: Annotated[list[str], typer.Argument(metavar="DOI|PATH...")], library: LibraryOption = DEFAULT_LIBRARY
) -> None:
    """Take documents out of the library. Their files are not touched."""
    from chemlore.library import Library

    if not (count := Library(library).remove(*documents)):
        raise InputError(", ".join(documents), "not in the library; `chemlore query papers` lists what is")
    say(f"Documents removed: {count}.")


@app.command()
def rebuild(library: LibraryOption = DEFAULT_LIBRARY) -> None:
    """Make the library's graph again from its stored records."""
    from chemlore.library import Library

    Library(library).rebuild()


@app.command()
def publish(
    url: Annotated[str, typer.Argument(help="The server's SPARQL query address.")],
    updates: Annotated[str | None, typer.Option(metavar="URL", help="Its update address, if that is unusual.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Remove another library that it holds.")] = False,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Copy the library's graph to a SPARQL 1.1 server, or bring the copy up to date."""
    from chemlore.library import Library

    done = Library(library).publish(url, updates=updates, replace=replace)
    say(f"Graphs: {done.sent:,} sent, {done.unchanged:,} unchanged, {done.removed:,} removed.")
    if not done.is_union:
        say("The server's default graph is not the union of its graphs, so stock queries will find nothing on it.")
