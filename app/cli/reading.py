"""Commands on papers that are not stored."""

import sys
from typing import Annotated, Literal

import typer

from chemlore.cli.options import (
    DEFAULT_LIBRARY,
    Jobs,
    LibraryOption,
    Model,
    Output,
    Paths,
    Recogniser,
    exit_status,
    taught,
    writing,
)
from chemlore.documents.errors import InputError
from chemlore.nn.catalogue import DEFAULT_MODEL
from chemlore.output import print_rows
from chemlore.process import for_reading

app = typer.Typer()


@app.command()
def extract(
    paths: Paths,
    format: Annotated[
        Literal["json", "cml", "rmrs", "rmrs-text", "mrs", "steps", "html", "turtle", "sdf", "csv"],
        typer.Option(help="What to write."),
    ] = "json",
    only: Annotated[Literal["mentions"] | None, typer.Option(help="Find names, and resolve no structures.")] = None,
    output: Output = None,
    model: Model = DEFAULT_MODEL,
    recogniser: Recogniser = "tagger",
    jobs: Jobs = None,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Analyse papers without storing them."""
    from chemlore import analysis
    from chemlore.export import dump

    if only and format != "json":
        raise typer.BadParameter("mentions can be written only as json", param_hint="--only")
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
def check(
    paths: Paths,
    format: Annotated[Literal["text", "csv", "json"], typer.Option(help="How to print the findings.")] = "text",
    jobs: Jobs = None,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Check a manuscript's names, formulae, spectra and amounts against each other."""
    from chemlore import analysis, checking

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
