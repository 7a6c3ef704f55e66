"""The command line. Each command imports what it needs, so that `--help` and `query` start quickly."""

import sys
from typing import Annotated

import typer

from chemlore.cli import asking, keeping, molecules, reading, teaching
from chemlore.documents.errors import InputError
from chemlore.messages import say
from chemlore.process import spare_the_collector

app = typer.Typer(
    help="Turn chemistry papers into a knowledge graph in which every fact points to its source text.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in keeping, asking, reading, molecules, teaching:
    app.add_typer(commands.app)


def main() -> None:
    spare_the_collector()
    try:
        app(prog_name="chemlore")
    except InputError as error:
        say(error)
        sys.exit(1)
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else error)
        sys.exit(1)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("chemlore", version("chemlore"))
        raise typer.Exit


@app.callback()
def _global_options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass
