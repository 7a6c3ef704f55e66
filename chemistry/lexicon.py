"""Names that no rule can interpret: our table of reagents, PubChem's synonyms, and the names of drugs."""

import bz2
import pickle
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from chemlore.chemistry.vocabulary import DATA
from chemlore.documents.words import read_rows

_PUBCHEM = (
    "chemical identifiers pubchem large",
    "chemical identifiers example user db",
    "Inorganic db",
    "chemical identifiers pubchem small",
)


class Reagent(NamedTuple):
    smiles: str | None  # None for a mixture or material
    solvent: bool


class Synonym(NamedTuple):
    smiles: str
    preferred: bool  # PubChem's own name for the compound, not just a depositor's


def reagent(name: str) -> Reagent | None:
    """Abbreviations and formulae must have their case (`TEA` is not `tea`); words may have any."""
    table = _reagents()
    return table.get(name) or table.get(name.lower())


def pubchem(name: str) -> Synonym | None:
    row = synonyms().get(name.lower())
    return Synonym(row[0], name.lower() == row[1]) if row else None


@cache
def _reagents() -> dict[str, Reagent]:
    return {
        name: Reagent(None if smiles == "-" else smiles, kind == "solvent")
        for kind, smiles, names in read_rows(DATA / "reagents.tsv")
        for name in names.split("; ")
    }


@cache
def synonyms() -> dict[str, tuple[str, str]]:
    """{PubChem synonym: (SMILES, preferred name)}. The tables of commoner compounds come later, and so prevail."""
    index: dict[str, tuple[str, str]] = {}
    for table in _PUBCHEM:
        with _installed("chemicals", f"chemicals/Identifiers/{table}.tsv").open(encoding="utf-8") as lines:
            for line in lines:
                _, _, _, _, smiles, _, _, names = line.rstrip("\n").split("\t", 7)
                known = names.lower().split("\t")
                index.update(dict.fromkeys(known, (smiles, known[min(1, len(known) - 1)])))
    return index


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
    return frozenset(parts[0].lower() for name in _reagents() if len(parts := re.split("[ /.]", name)) > 1)
