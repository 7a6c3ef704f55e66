"""The command line. Imports are lazy, so that `--help` and `query` start quickly."""

import sys

import click

from chemlore.cli import asking, keeping, molecules, reading, teaching
from chemlore.documents.errors import InputError
from chemlore.messages import say
from chemlore.process import spare_the_collector


@click.group(
    commands=[c for part in (keeping, asking, reading, molecules, teaching) for c in part.app.commands.values()],
    context_settings={"show_default": True, "max_content_width": 120, "help_option_names": ["-h", "--help"]},
    epilog="To begin: chemlore ingest PATH...",
)
@click.version_option(package_name="chemlore", message="%(prog)s %(version)s")
def app() -> None:
    """Turn chemistry papers into a knowledge graph in which every fact points to its source text."""


def main() -> None:
    spare_the_collector()
    try:
        sys.exit(app.main(prog_name="chemlore", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(130)  # as a shell expects after Ctrl-C
    except InputError as error:
        say(error)
        sys.exit(1)
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else error)
        sys.exit(1)
