"""Predicted melting points for what users have: SMILES, names and tables."""

from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from chemlore.chemistry import lexicon
from chemlore.chemistry.names import resolve
from chemlore.chemistry.structures import is_smiles
from chemlore.documents.tables import Table
from chemlore.molecule_tables import NAME, SMILES, column
from chemlore.nn.catalogue import DEFAULT_MODEL, Prediction, load_model


class Molecule(NamedTuple):
    smiles: str
    problem: str = ""  # why there is no SMILES


def predict(molecules: str | Iterable[str], *, model: str | Path = DEFAULT_MODEL) -> list[Prediction]:
    """A prediction for each SMILES or name, in order. It is always the model's, never a look-up.

    One that cannot be made has `tm_c` None and a `note`. A value with a note is outside the model's domain.
    """
    return list(predict_all(map(interpret, [molecules] if isinstance(molecules, str) else molecules), model))


def predict_all(molecules: Iterable[Molecule], model: str | Path) -> Iterator[Prediction]:
    given, ahead = tee(molecules)
    for molecule, prediction in zip(given, load_model(model).predict(m.smiles for m in ahead), strict=True):
        yield replace(prediction, note=molecule.problem) if molecule.problem else prediction


def interpret(text: str) -> Molecule:
    """A SMILES if it is one, unless it is also a common abbreviation, as NBS is."""
    text = text.strip()
    if is_smiles(text) and not (text.isupper() and lexicon.reagent(text)):
        return Molecule(text)
    return _named(text, "not a valid SMILES, and as a name it is ")


def molecules_in(table: Table, rows: Iterable[list[str]]) -> Iterator[Molecule]:
    """Each row's SMILES or, where that is blank, the structure of its name."""
    smiles, name = column(table, SMILES), column(table, NAME)
    for row in rows:
        if smiles is not None and row[smiles].strip():
            yield Molecule(row[smiles].strip())
        elif name is not None and row[name].strip():
            yield _named(row[name], "the name is ")
        else:
            yield Molecule("", "no readable structure or name")


def _named(name: str, lead: str) -> Molecule:
    resolution = resolve(name)
    if resolution.smiles:
        return Molecule(resolution.smiles)
    return Molecule("", f"{lead}unknown" if resolution.status == "unknown" else resolution.note)
