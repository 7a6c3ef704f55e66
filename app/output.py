"""Rows as a table for people, or as CSV or JSON for programs."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import msgspec
lazy from rich import box
lazy from rich.console import Console
lazy from rich.table import Column, Table
lazy from rich.text import Text

Row = Sequence[object]

_FORMULA = re.compile(r"[=+\-@\t\r]")  # a spreadsheet would run a cell that starts so
_NUMBER = re.compile(r"[-+]?[\d.,]*(?:[eE][-+]?\d+)?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_ROWS_A_TABLE = 1000


def print_rows(columns: Sequence[str], rows: Iterable[Row], format: str) -> None:
    if format == "table":
        _print_table(columns, iter(rows))
    else:
        lines = csv_lines(columns, rows) if format == "csv" else _json_lines(columns, rows)
        while page := "".join(islice(lines, _ROWS_A_TABLE)):
            sys.stdout.buffer.write(page.encode(errors="replace"))


def csv_lines(columns: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line, lineterminator="\n")
    for row in chain([columns], rows):
        writer.writerow(
            f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell for cell in map(_text, row)
        )
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def for_terminal(text: object) -> str:
    """Without the control characters by which a document could command the terminal."""
    return _CONTROL.sub(" ", _text(text))


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)


def _json_lines(columns: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
    yield "["
    for number, row in enumerate(rows):
        yield ("," if number else "") + "\n" + msgspec.json.encode(dict(zip(columns, row, strict=True))).decode()
    yield "\n]\n"


def _print_table(columns: Sequence[str], rows: Iterator[Row]) -> None:
    console = Console(width=None if sys.stdout.isatty() else 100_000)  # a file or pipe gets a row a line
    page = list(islice(rows, _ROWS_A_TABLE))
    while True:
        headings = (Column(Text(for_terminal(column)), overflow="fold") for column in columns)
        table = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for row in page:
            table.add_row(*(Text(for_terminal(cell)) for cell in row))
        console.print(table)
        if not (page := list(islice(rows, _ROWS_A_TABLE))):
            return
