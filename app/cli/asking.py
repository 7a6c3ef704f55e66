"""Commands that ask a library."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click
lazy import waitress

from chemlore.cli.options import format_option, library_option, output_option, rows_option, writing
from chemlore.messages import say
from chemlore.output import print_rows
lazy from chemlore.documents.characters import decode
lazy from chemlore.library import Library
lazy from chemlore.queries import sparql as engine
lazy from chemlore.queries.remote import Server
lazy from chemlore.searching import Hit
lazy from chemlore.web.server import create_app

app = click.Group()

parameters_option = click.option("--param", metavar="K=V", multiple=True, help="A value for $K in the query.")


@app.command()
@click.argument("sparql", metavar="[SPARQL|FILE|NAME]", required=False)
@parameters_option
@click.option("--endpoint", metavar="URL", help="A server to ask, instead of the library.")
@rows_option
@library_option
def query(sparql: str | None, param: Sequence[str], endpoint: str | None, format: str, library: Path) -> None:
    """Ask a question in SPARQL, or list the stock queries."""
    stock = engine.stock_queries()
    if sparql is None:
        return print_rows(
            ["name", "parameters", "answer"], [[name, *engine.describe(text)] for name, text in stock.items()], format
        )
    source = Server(endpoint) if endpoint else Library(library)
    if format == "json":
        sys.stdout.buffer.write(source.evaluate(*_read_query(sparql, param), engine.to_json) + b"\n")
    else:
        columns, rows = source.evaluate(*_read_query(sparql, param), engine.to_rows)
        print_rows(columns, rows, format)
    return None


@app.command()
@click.argument("pattern", metavar="PATTERN", nargs=-1, required=True)
@rows_option
@library_option
def search(pattern: Sequence[str], format: str, library: Path) -> None:
    """Find sentences by meaning, whatever their wording.

    A pattern is a few words, such as "oxidise an alcohol".
    """
    shown = 4 if format == "table" else len(Hit._fields)
    print_rows(Hit._fields[:shown], (hit[:shown] for hit in Library(library).search(" ".join(pattern))), format)


@app.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, help="On 127.0.0.1.")
@library_option
def serve(port: int, library: Path) -> None:
    """Browse the library, and offer it as a SPARQL endpoint.

    Only this machine can reach it.
    """
    server = waitress.create_server(create_app(Library(library)), host="127.0.0.1", port=port, threads=8)
    say(f"Open http://127.0.0.1:{port}/ in a browser. Ctrl-C stops the server.")
    server.run()


@app.command()
@format_option("cml", "nquads", "turtle", "jsonld", "sdf", "csv", "json", "rmrs", "rmrs-text", "mrs", "steps")
@click.option("--paper", metavar="ID", help="Only this paper.")
@click.option("--query", metavar="SPARQL|FILE|NAME", help="Only the compounds in its answer.")
@parameters_option
@output_option
@library_option
def export(
    format: str, paper: str | None, query: str | None, param: Sequence[str], output: Path | None, library: Path
) -> None:
    """Write out the library, a paper or a query's compounds."""
    rows = None
    if query is not None:
        text, parameters = _read_query(query, param)
        rows = Library(library).query(text, **parameters)
    with writing(output) as file:
        Library(library).export(file, format, paper=paper, compounds=rows)


@app.command()
@rows_option
@library_option
def schools(format: str, library: Path) -> None:
    """Group the papers that cite each other or the same works."""
    rows = (
        [number, paper["year"], paper["paper"], paper["title"], " ".join(school.foundations)]
        for number, school in enumerate(Library(library).schools(), 1)
        for paper in school.papers
    )
    print_rows(["school", "year", "paper", "title", "foundations"], rows, format)


def _read_query(given: str, pairs: Sequence[str]) -> tuple[str, dict[str, engine.Value]]:
    # Unlike Path.is_file, this takes a text too long to be a path.
    is_file = os.path.isfile(given) or given.endswith((".rq", ".sparql"))  # noqa: PTH113
    if given not in engine.stock_queries() and "{" not in given and is_file:
        given = decode(Path(given).read_bytes(), given)
    if any("=" not in pair for pair in pairs):
        raise click.BadParameter("must be K=V", param_hint="--param")
    return given, {key: engine.typed(value) for key, _, value in (pair.partition("=") for pair in pairs)}
