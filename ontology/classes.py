"""The ChEBI classes that a structure belongs to."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rdkit import Chem

from chemlore.chemistry.structures import molecule_of
from chemlore.documents.words import read_rows


class ChemicalClass(NamedTuple):
    label: str
    parents: tuple[str, ...]
    definition: tuple[str, ...]


CLASSES = {
    id: ChemicalClass(label, tuple(parents.split()), tuple(definition.split()))
    for id, label, parents, definition in read_rows(Path(__file__).with_name("classes.tsv"))
}
_TERM = re.compile(r"(!?)(?:(\d)\*)?(.+)")


@cache
def lineage(id: str) -> frozenset[str]:
    """The class and all above it."""
    return frozenset({id}).union(*map(lineage, CLASSES[id].parents))


@lru_cache(maxsize=50_000)
def classify(smiles: str) -> tuple[str, ...]:
    """Every class, in the order of the table. One is tried only if the structure is in all its parents."""
    molecule = molecule_of(smiles)

    @cache
    def holds(term: str) -> bool:
        if term == ".":
            return "." in smiles
        is_negated, times, pattern = _compiled(term)
        found = (
            molecule.HasSubstructMatch(pattern) if times == 1 else len(molecule.GetSubstructMatches(pattern)) >= times
        )
        return bool(found) != is_negated

    @cache
    def belongs(id: str) -> bool:
        return all(map(belongs, CLASSES[id].parents)) and all(map(holds, CLASSES[id].definition))

    return tuple(filter(belongs, CLASSES))


@cache
def _compiled(term: str) -> tuple[bool, int, Any]:
    parts = _TERM.fullmatch(term)
    assert parts
    return bool(parts[1]), int(parts[2] or 1), Chem.MolFromSmarts(parts[3])
