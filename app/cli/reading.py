"""Commands on papers that are not stored."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from chemlore.cli.options import (
    exit_status,
    format_option,
    jobs_option,
    library_option,
    model_option,
    output_option,
    paths_argument,
    recogniser_option,
    taught,
    writing,
)
from chemlore.documents.errors import InputError
from chemlore.output import print_rows
from chemlore.process import for_reading
lazy from chemlore import analysis, checking
lazy from chemlore.export import dump

app = click.Group()


@app.command()
@paths_argument
@format_option("json", "cml", "rmrs", "rmrs-text", "mrs", "steps", "html", "turtle", "sdf", "csv")
@click.option("--only", type=click.Choice(["mentions"]), help="Find names, and resolve no structures.")
@output_option
@model_option
@recogniser_option
@jobs_option
@library_option
def extract(
    paths: Sequence[Path],
    format: str,
    only: str | None,
    output: Path | None,
    model: str,
    recogniser: str,
    jobs: int | None,
    library: Path,
) -> None:
    """Analyse papers without storing them."""
    if only and format != "json":
        raise click.BadParameter("mentions can be written only as json", param_hint="--only")
    for_reading()
    records = analysis.extract(
        *paths, names=taught(library), recogniser=recogniser, only_mentions=bool(only), jobs=jobs
    )
    with (
        exit_status(records, lambda record: record if isinstance(record, InputError) else None) as watched,
        writing(output) as file,
    ):
        dump(watched, file, format, model=model)


@app.command()
@paths_argument
@format_option("text", "csv", "json")
@jobs_option
@library_option
def check(paths: Sequence[Path], format: str, jobs: int | None, library: Path) -> None:
    """Check a manuscript's data against itself."""
    for_reading()
    records = analysis.extract(*paths, names=taught(library), jobs=jobs)
    with exit_status(records, lambda record: record if isinstance(record, InputError) else None) as watched:
        reviews = checking.review(watched)
        if format == "text":
            sys.stdout.writelines(
                f"{line}\n" for record, findings in reviews for line in checking.lines(record, findings)
            )
        else:
            print_rows(checking.COLUMNS, (row for pair in reviews for row in checking.rows(*pair)), format)
