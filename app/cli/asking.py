"""Commands that ask a library."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from chemlore.cli.options import (
    DEFAULT_LIBRARY,
    LibraryOption,
    Output,
    RowFormat,
    writing,
)
from chemlore.messages import say
from chemlore.output import print_rows

if TYPE_CHECKING:
    from chemlore.queries.remote import Server
    from chemlore.queries.sparql import Value

app = typer.Typer()

Parameters = Annotated[list[str] | None, typer.Option(metavar="K=V", help="A value for $K in the query.")]


@app.command()
def query(
    sparql: Annotated[
        str | None, typer.Argument(metavar="[SPARQL|FILE|NAME]", help="Leave it out to list the stock queries.")
    ] = None,
    param: Parameters = None,
    endpoint: Annotated[
        str | None, typer.Option(metavar="URL", help="A server to ask, instead of the library.")
    ] = None,
    format: RowFormat = "table",
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Ask the library a question in SPARQL."""
    from chemlore.library import Library
    from chemlore.queries import sparql as engine

    stock = engine.stock_queries()
    if sparql is None:
        return print_rows(
            ["name", "parameters", "answer"], [[name, *engine.describe(text)] for name, text in stock.items()], format
        )
    source: Library | Server = Library(library)
    if endpoint:
        from chemlore.queries import remote

        source = remote.Server(endpoint)
    if format == "json":
        sys.stdout.buffer.write(source.evaluate(*_read_query(sparql, param), engine.to_json) + b"\n")
    else:
        print_rows(*source.evaluate(*_read_query(sparql, param), engine.to_rows), format)
    return None


@app.command()
def search(
    pattern: Annotated[list[str], typer.Argument(metavar="PATTERN", help='Such as "oxidise an alcohol".')],
    format: RowFormat = "table",
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Find sentences by their meaning, whatever their voice or wording."""
    from chemlore.library import Library
    from chemlore.searching import Hit

    shown = 4 if format == "table" else len(Hit._fields)
    print_rows(Hit._fields[:shown], (hit[:shown] for hit in Library(library).search(" ".join(pattern))), format)


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, help="On 127.0.0.1.")] = 8000,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Browse the library, and offer it as a SPARQL endpoint, to this machine only."""
    import waitress

    from chemlore.library import Library
    from chemlore.web.server import create_app

    server = waitress.create_server(create_app(Library(library)), host="127.0.0.1", port=port, threads=8)
    say(f"Open http://127.0.0.1:{port}/ in a browser. Ctrl-C stops the server.")
    server.run()


@app.command()
def export(
    format: Annotated[
        Literal["cml", "nquads", "turtle", "jsonld", "sdf", "csv", "json", "rmrs", "rmrs-text", "mrs", "steps"],
        typer.Option(help="What to write."),
    ] = "cml",
    paper: Annotated[str | None, typer.Option(metavar="ID", help="Only this paper.")] = None,
    query: Annotated[
        str | None, typer.Option(metavar="SPARQL|FILE|NAME", help="Only the compounds in its answer.")
    ] = None,
    param: Parameters = None,
    output: Output = None,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Write out the library, a paper or a query's compounds."""
    from chemlore.library import Library

    rows = None
    if query is not None:
        text, parameters = _read_query(query, param)
        rows = Library(library).query(text, **parameters)
    with writing(output) as file:
        Library(library).export(file, format, paper=paper, compounds=rows)


@app.command()
def schools(format: RowFormat = "table", library: LibraryOption = DEFAULT_LIBRARY) -> None:
    """Group the papers that cite each other or the same works."""
    from chemlore.library import Library

    rows = (
        [number, paper["year"], paper["paper"], paper["title"], " ".join(school.foundations)]
        for number, school in enumerate(Library(library).schools(), 1)
        for paper in school.papers
    )
    print_rows(["school", "year", "paper", "title", "foundations"], rows, format)


def _read_query(given: str, pairs: list[str] | None) -> tuple[str, dict[str, "Value"]]:
    from chemlore.queries.sparql import stock_queries, typed

    # Unlike Path.is_file, this takes a text too long to be a path.
    is_file = os.path.isfile(given) or given.endswith((".rq", ".sparql"))  # noqa: PTH113
    if given not in stock_queries() and "{" not in given and is_file:
        from chemlore.documents.characters import decode

        given = decode(Path(given).read_bytes(), given)
    if any("=" not in pair for pair in pairs or ()):
        raise typer.BadParameter("must be K=V", param_hint="--param")
    return given, {key: typed(value) for key, _, value in (pair.partition("=") for pair in pairs or ())}
