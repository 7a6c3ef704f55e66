"""Users' tables: delimited text and spreadsheets."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook

from chemlore.documents.characters import decode
from chemlore.documents.errors import InputError

SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
_HEADER_WITHIN = 50  # rows

Rows = Iterator[list[str]]


class Table(NamedTuple):
    columns: list[str]
    rows: Rows  # each as long as `columns`

    def find(self, wanted: re.Pattern[str]) -> list[int]:
        return [i for i, column in enumerate(self.columns) if wanted.fullmatch(heading_key(column))]


def heading_key(heading: str) -> str:
    """`Canonical_SMILES ` and `canonical smiles` are one heading."""
    return " ".join(re.findall(r"[^\W_]+|[,;|\t]", heading.strip().lower()))


def read_table(path: Path, data: bytes, heading: re.Pattern[str], wanted: str) -> Table:
    """The table under the first row with a cell that matches `heading`, which `wanted` describes to the user.

    Titles above that row, and empty rows, are left out. In a workbook, the first sheet with such a row is read.
    """
    readings = _sheets(data, path) if path.suffix.lower() in SPREADSHEETS else _delimited(decode(data, path), path)
    for rows in readings:
        for header in islice(rows, _HEADER_WITHIN):
            if any(heading.fullmatch(heading_key(cell)) for cell in header):
                return Table([cell.strip() for cell in header], _fitted(rows, len(header)))
    raise InputError(path, f"no column is headed {wanted}")


def _fitted(rows: Rows, width: int) -> Rows:
    for row in rows:
        if any(map(str.strip, row)):
            while len(row) > width and not row[-1]:
                row.pop()
            # Surplus cells come from unquoted commas, as in a typed list of names: 2,4-dinitrophenol.
            yield [*row[: width - 1], ",".join(row[width - 1 :]), *[""] * width][:width]


def _delimited(text: str, path: Path) -> Iterator[Rows]:
    """The rows as each separator would give them. The wrong ones leave the header in one piece, and so miss it."""
    for delimiter in ",;\t|":
        yield _rows(text, delimiter, path)


def _rows(text: str, delimiter: str, path: Path) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}", f"{error}; check its quotation marks") from None


def _sheets(data: bytes, path: Path) -> Iterator[Rows]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            cells = book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            yield ([f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row] for row in cells)
    except CalamineError as error:
        raise InputError(path, f"not a readable spreadsheet: {error}") from None
