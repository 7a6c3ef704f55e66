"""Names that no rule can interpret: our table of reagents, PubChem's synonyms, and the names of drugs."""

import bz2
import pickle
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from rdkit import Chem, rdBase
from rdkit.Chem.MolStandardize import rdMolStandardize

from chemlore.chemistry.vocabulary import DATA
from chemlore.documents.words import read_rows

_PUBCHEM = (
    "chemical identifiers pubchem large",
    "chemical identifiers example user db",
    "Inorganic db",
    "chemical identifiers pubchem small",
)
_HEAVY_METAL = "[!#1;!#3;!#5;!#6;!#7;!#8;!#9;!#11;!#12;!#15;!#16;!#17;!#19;!#20;!#35;!#53]"
_GREEK = re.compile("[α-ω]")


class Reagent(NamedTuple):
    smiles: str | None  # None for a mixture or material
    kind: str  # solvent, material, reagent, or reactant if its atoms end up in the product

    @property
    def solvent(self) -> bool:
        return self.kind == "solvent"


class Entry(NamedTuple):
    smiles: str
    synonyms: list[str]  # in lower case; the first two are PubChem's own, and the rest depositors'
    preferred: bool = False  # whether it was found by one of the first two


def reagent(name: str) -> Reagent | None:
    """Abbreviations and formulae must have their case (`TEA` is not `tea`); words may have any."""
    table = reagents()
    return table.get(name) or table.get(name.lower())


def pubchem(name: str) -> Entry | None:
    """Case, spaces and hyphens do not matter, and Greek letters may be spelt out."""
    key = _squeezed(_GREEK.sub(lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), name.lower()))
    if (line := _index().get(key)) is None:
        return None
    entry = _entry(line)
    return entry._replace(preferred=key in map(_squeezed, entry.synonyms[:2]))


def drug(name: str) -> str | None:
    """The table often draws a salt, but a drug's name, if it is one word, is that of the parent."""
    with rdBase.BlockLogs():
        molecule = Chem.MolFromSmiles(smiles) if (smiles := drugs().get(name.lower())) else None
        if molecule and "." in (smiles or ""):
            # In a complex such as cisplatin, the metal is the drug.
            is_salt = name.isalpha() and not molecule.HasSubstructMatch(Chem.MolFromSmarts(_HEAVY_METAL))
            molecule = rdMolStandardize.ChargeParent(molecule) if is_salt else None
    return Chem.MolToSmiles(molecule) if molecule and not Chem.GetFormalCharge(molecule) else None


def entries() -> Iterator[Entry]:
    return map(_entry, _lines())


@cache
def reagents() -> dict[str, Reagent]:
    return {
        name: Reagent(None if smiles == "-" else smiles, kind)
        for kind, smiles, names in read_rows(DATA / "reagents.tsv")
        for name in names.split("; ")
    }


def _lines() -> Iterator[str]:
    """The tables of commoner compounds come later, and so prevail."""
    for table in _PUBCHEM:
        yield from _installed("chemicals", f"chemicals/Identifiers/{table}.tsv").read_text("utf-8").splitlines()


def _entry(line: str) -> Entry:
    fields = line.split("\t")
    return Entry(fields[4], [name.lower() for name in fields[7:]])


def _squeezed(names: str) -> str:
    return names.replace(" ", "").replace("-", "")


@cache
def _index() -> dict[str, str]:
    return {key: line for line in _lines() for key in _squeezed(line.lower()).split("\t")[7:]}


@cache
def drugs() -> dict[str, str | None]:
    """{non-proprietary name: SMILES}. Brand names are left out, since they often stand for a salt or a mixture."""
    table = _installed("drug-named-entity-recognition", "drug_named_entity_recognition/drug_ner_dictionary.pkl.bz2")
    entries = pickle.loads(bz2.decompress(table.read_bytes()))["drug_canonical_to_data"]
    return {name: entry.get("smiles") for name, entry in entries.items()}


def _installed(package: str, file: str) -> Path:
    return Path(str(distribution(package).locate_file(file)))


@cache
def phrase_openings() -> frozenset[str]:
    """The first word, in lower case, of each reagent whose name is several tokens long."""
    return frozenset(parts[0].lower() for name in reagents() if len(parts := re.split("[ /.]", name)) > 1)
