"""Measured melting points to train on, from a user's table or library."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from chemlore.chemistry.model import Interval
from chemlore.chemistry.quantities import ABSOLUTE_ZERO, matcher, temperature
from chemlore.chemistry.structures import is_smiles, structure_of
from chemlore.documents.characters import fold
from chemlore.documents.errors import InputError
from chemlore.documents.tables import Table, heading_key
from chemlore.molecule_tables import read_molecules
from chemlore.nn.domain import assess
from chemlore.ontology.record import Record
from chemlore.predictions import molecules_in

MOST_APART_C = 10  # values for one molecule that differ by more are left out, since one of them is wrong

_UNIT = r"(?: ?(?:in )?(?:deg(?:rees)? ?|[oº])?(?P<unit>c|k|f)(?:elsius|elvin|ahrenheit)?)?"
_HEADING = re.compile(rf"(?:(?:measured|experimental|exp) )?(?:m ?pt?|t ?m|melting ?(?:point|temperature)){_UNIT}")
_FLAG = re.compile(r"do ?not ?use|exclude")
_HIGHEST_C = 600
_read_temperature = matcher(temperature)


class Measurement(NamedTuple):
    smiles: str
    tm_c: float


class Measurements(NamedTuple):
    """One for each molecule, by InChIKey, and how many values were left out for each reason."""

    molecules: dict[str, Measurement]
    left_out: Counter[str]


_Value = tuple[str, Interval] | str  # a SMILES and its melting point, or the reason why not


def from_table(path: Path, column: str | None = None) -> Measurements:
    table = read_molecules(path)
    index = _value_column(table, path, column)
    stated = re.search(rf"(?:^|\b|(?<=mp)|(?<=tm)){_UNIT}$", heading_key(table.columns[index]))
    unit = (stated["unit"] or "").upper() if stated else ""
    rows, flags = list(table.rows), table.find(_FLAG)
    values: list[_Value] = []
    for row, molecule in zip(rows, molecules_in(table, rows), strict=True):
        value = _temperature(row[index], unit or "C")
        if any(row[flag].strip().lower() not in {"", "0", "no", "false"} for flag in flags):
            values.append("flagged as not to be used")
        else:
            values.append((molecule.smiles, value) if value else "no readable melting point")
    middles = [value[1].middle for value in values if not isinstance(value, str) and value[1].middle is not None]
    if not unit and middles and statistics.median(middles) > 280:
        raise InputError(path, f"`{table.columns[index]}` looks like kelvin; add (K) or (°C) to its heading")
    return _merged(values)


def from_records(records: Iterable[Record]) -> Measurements:
    def values() -> Iterator[_Value]:
        for compound in (compound for record in records for compound in record.compounds):
            for report in compound.melting_points:
                smiles = compound.structure.smiles if compound.structure else ""
                yield "decomposes" if report.decomposes else (smiles, report.value)

    return _merged(values())


def _value_column(table: Table, path: Path, column: str | None) -> int:
    found = table.find(re.compile(re.escape(heading_key(column))) if column else _HEADING)
    if len(found) != 1:
        cause = "several columns could be" if found else "no column is"
        wanted = f"headed `{column}`" if column else "the melting point"
        raise InputError(path, f"{cause} {wanted}; give --column with one of: {', '.join(table.columns)}")
    return found[0]


def _temperature(cell: str, unit: str) -> Interval | None:
    """The cell's own unit, if it has one, comes before the heading's."""
    text = re.sub(r"(?<=[.,]\d\d)\d+", "", fold(cell).strip())  # spreadsheets keep more decimals than chemists print
    text += f" °{unit}" * text[-1:].isdigit()
    found = _read_temperature(text)
    return found[1]["value"] if found and found[0] == len(text) else None


def _merged(values: Iterable[_Value]) -> Measurements:
    by_molecule: defaultdict[str, list[tuple[str, Interval]]] = defaultdict(list)
    left_out = Counter[str]()
    for value in values:
        if isinstance(value, str):
            left_out[value] += 1
        elif not (is_smiles(value[0]) and (structure := structure_of(value[0]))):
            left_out["no structure"] += 1
        elif assess(structure.smiles).note:
            left_out["outside the model's domain"] += 1
        elif value[1].middle is None or not ABSOLUTE_ZERO < value[1].middle < _HIGHEST_C:
            left_out["only a bound, or impossible"] += 1
        else:
            by_molecule[structure.inchikey].append((structure.smiles, value[1]))
    molecules = {}
    for key, found in sorted(by_molecule.items()):
        ends = [end for _, value in found for end in (value.low, value.high) if end is not None]
        if max(ends) - min(ends) > MOST_APART_C:
            left_out[f"values for one molecule over {MOST_APART_C} °C apart"] += len(found)
        else:
            molecules[key] = Measurement(min(smiles for smiles, _ in found), statistics.fmean(ends))
    return Measurements(molecules, left_out)
