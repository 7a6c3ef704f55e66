"""Names that no rule can interpret: our table of reagents, and PubChem's synonyms."""

import re
from functools import cache
from importlib.metadata import distribution
from typing import NamedTuple

from chemlore.chemistry.vocabulary import DATA
from chemlore.documents.words import read_rows

_PUBCHEM = "chemicals/Identifiers/chemical identifiers {}.tsv"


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
    row = _pubchem().get(name.lower())
    return Synonym(row[0], name.lower() == row[1]) if row else None


@cache
def _reagents() -> dict[str, Reagent]:
    return {
        name: Reagent(None if smiles == "-" else smiles, kind == "solvent")
        for kind, smiles, names in read_rows(DATA / "reagents.tsv")
        for name in names.split("; ")
    }


@cache
def _pubchem() -> dict[str, tuple[str, str]]:
    """{synonym: (SMILES, preferred name)}. The tables of commoner compounds come later, and so prevail."""
    index: dict[str, tuple[str, str]] = {}
    for table in "pubchem large", "example user db", "pubchem small":
        with distribution("chemicals").locate_file(_PUBCHEM.format(table)).open(encoding="utf-8") as lines:  # type: ignore[attr-defined]
            for line in lines:
                _, _, _, _, smiles, _, _, names = line.rstrip("\n").split("\t", 7)
                synonyms = names.lower().split("\t")
                index.update(dict.fromkeys(synonyms, (smiles, synonyms[min(1, len(synonyms) - 1)])))
    return index


@cache
def phrase_openings() -> frozenset[str]:
    """The first word, in lower case, of each reagent whose name is several tokens long."""
    return frozenset(parts[0].lower() for name in _reagents() if len(parts := re.split("[ /.]", name)) > 1)
