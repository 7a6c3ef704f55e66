"""Commands on names and structures."""

from collections.abc import Iterable, Sequence
from itertools import tee
from pathlib import Path

import click

from chemlore.cli.options import exit_status, input_option, library_option, model_option, rows_option, taught
from chemlore.documents.errors import InputError
from chemlore.messages import explanation
from chemlore.output import Row, print_rows
lazy from chemlore.chemistry import glossary
lazy from chemlore.chemistry.names import resolve
lazy from chemlore.documents.tables import Table
lazy from chemlore.molecule_tables import NAME, SMILES, column, read_molecules
lazy from chemlore.predictions import interpret, molecules_in, predict_all

app = click.Group()


@app.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@input_option
@rows_option
@click.option("--explain", is_flag=True, help="Show each name's tokens and parse tree.")
@library_option
def name(names: Sequence[str], input: Path | None, format: str, explain: bool, library: Path) -> None:
    """Turn chemical names into structures."""
    table = _given(names, input, "name")
    if (index := column(table, NAME)) is None:
        raise InputError(input, "no column is headed `name`")
    resolved = ((row, resolve(row[index])) for row in table.rows)
    with (
        glossary.using(tuple(taught(library).items())),
        exit_status(resolved, lambda pair: not pair[1].structure) as watched,
    ):
        if explain:
            print("\n\n".join("\n".join(explanation(resolution)) for _, resolution in watched))
        else:
            rows = (
                [*row, r.smiles, r.status, r.source, r.note, " ".join(s.smiles for s in r.readings)]
                for row, r in watched
            )
            _print_beside(table, {index: "name"}, ["smiles", "status", "source", "note", "readings"], rows, format)


@app.command()
@click.argument("molecules", metavar="[SMILES|NAME]...", nargs=-1)
@input_option
@rows_option
@model_option
@library_option
def predict(molecules: Sequence[str], input: Path | None, format: str, model: str, library: Path) -> None:
    """Predict melting points in °C, with a 90% interval."""
    table = _given(molecules, input, "input")
    given, ahead = tee(table.rows)
    predictions = predict_all(molecules_in(table, ahead) if input else (interpret(row[0]) for row in ahead), model)
    index = column(table, SMILES)
    with (
        glossary.using(tuple(taught(library).items())),
        exit_status(zip(given, predictions, strict=True), lambda pair: pair[1].tm_c is None) as watched,
    ):
        rows = (
            [*(cell for i, cell in enumerate(row) if i != index), p.smiles, p.tm_c, p.low_c, p.high_c, p.note]
            for row, p in watched
        )
        kept = table._replace(columns=[heading for i, heading in enumerate(table.columns) if i != index])
        _print_beside(kept, {}, ["smiles", "tm_c", "low_c", "high_c", "note"], rows, format)


def _given(arguments: Sequence[str], file: Path | None, heading: str) -> Table:
    if bool(arguments) == bool(file):
        raise click.UsageError("give either arguments or --input FILE")
    return read_molecules(file) if file else Table([heading], ([argument] for argument in arguments))


def _print_beside(table: Table, renamed: dict[int, str], ours: Sequence[str], rows: Iterable[Row], format: str) -> None:
    """The user's columns, then ours. A heading that is taken gets `input_` before it."""
    columns: list[str] = []
    for index, heading in enumerate(table.columns):
        heading = renamed.get(index, heading)
        while heading in [*columns, *ours]:
            heading = f"input_{heading}"
        columns.append(heading)
    print_rows([*columns, *ours], rows, format)
