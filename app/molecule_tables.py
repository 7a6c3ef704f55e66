"""Users' lists of molecules: CSV, spreadsheets, SMILES files and SD files."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from rdkit import Chem, rdBase

from chemlore.chemistry import glossary
from chemlore.documents.characters import decode
from chemlore.documents.errors import InputError
from chemlore.documents.sources import read_bytes
from chemlore.documents.tables import Table, read_table

SMILES = re.compile(r"(?:(?:canonical|isomeric|input) ?)?smiles(?: string| code)?")
NAME = re.compile(r"(?:(?:compound|chemical|iupac|molecule|substance) ?)?names?")
TITLE = re.compile(f"{NAME.pattern}|title|code|id")


def read_molecules(path: Path, data: bytes | None = None) -> Table:
    """A table with a SMILES column, a name column or both. `data` is the file's content, if it has been read."""
    suffix, data = path.suffix.lower(), data or read_bytes(path)
    if suffix in {".sdf", ".sd", ".mol"}:
        return _read_sdf(path, decode(data, path).encode())
    if suffix in {".smi", ".smiles"}:
        lines = (line.split(maxsplit=1) for line in decode(data, path).split("\n"))
        rows = (
            [*line, ""][:2] for line in lines if line and not line[0].startswith("#") and line[0].lower() != "smiles"
        )
        return Table(["smiles", "title"], rows)
    return read_table(path, data, re.compile(f"{SMILES.pattern}|{NAME.pattern}"), "`smiles` or `name`")


def named_structures(path: Path) -> tuple[dict[str, str], list[InputError]]:
    """{name: SMILES} of the sound rows of a table, and what is wrong with each of the rest."""
    table = read_molecules(path)
    smiles, name = column(table, SMILES), column(table, NAME if table.find(NAME) else TITLE)
    if smiles is None or name is None:
        raise InputError(path, "needs a column headed `name` and one headed `smiles`")
    found, faults = dict[str, set[str]](), []
    for row in table.rows:
        try:
            ((word, structure),) = glossary.checked({row[name]: row[smiles]})
            found.setdefault(word, set()).add(structure)
        except InputError as error:
            faults.append(InputError(path, error))
    faults += [InputError(path, f"{word} is given more than one structure") for word in found if len(found[word]) > 1]
    return {word: min(structures) for word, structures in found.items() if len(structures) == 1}, faults


def column(table: Table, heading: re.Pattern[str]) -> int | None:
    """Of several that match, the one with the plainest heading."""
    return min(table.find(heading), key=lambda index: len(table.columns[index]), default=None)


def _read_sdf(path: Path, data: bytes) -> Table:
    def entries() -> Iterator[dict[str, str]]:
        with rdBase.BlockLogs():
            for molecule in Chem.ForwardSDMolSupplier(io.BytesIO(data)):
                if molecule is None:
                    yield {}
                else:
                    fields = {
                        ("input_" if SMILES.fullmatch(name.lower()) else "") + name: molecule.GetProp(name)
                        for name in molecule.GetPropNames()
                    }
                    yield {"smiles": Chem.MolToSmiles(molecule), "title": molecule.GetProp("_Name")} | fields

    # Two passes, since any entry may bring a new field, and the file may be too large to hold as molecules.
    columns = list(dict.fromkeys(name for entry in entries() for name in entry))
    if not columns:
        raise InputError(path, "holds no molecule that can be read")
    return Table(columns, ([entry.get(name, "") for name in columns] for entry in entries()))
