"""Structure search as SPARQL functions."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pyoxigraph import Literal, NamedNode

from chemlore.documents.errors import InputError
from chemlore.ontology.vocabulary import PREFIXES


class StructureFunctions:
    """The functions for one query. The store swallows their errors, so the first is kept for `check` to raise."""

    def __init__(self) -> None:
        self._error: InputError | None = None

    def table(self) -> dict[NamedNode, Callable[..., Literal | None]]:
        functions = {"hasSubstructure": has_substructure, "sameSkeleton": same_skeleton, "similarity": similarity}
        return {NamedNode(PREFIXES["lore"] + name): self._wrapped(name, f) for name, f in functions.items()}

    def check(self) -> None:
        if self._error:
            raise self._error

    def _wrapped(self, name: str, function: Callable[[str, str], bool | float]) -> Callable[..., Literal | None]:
        def call(*terms: object) -> Literal | None:
            texts = [term.value for term in terms if isinstance(term, Literal)]
            try:
                if len(texts) != 2:
                    raise InputError(f"lore:{name}", "takes two strings, the first from lore:smiles")
                return None if self._error else Literal(function(*texts))
            except InputError as error:
                self._error = self._error or error
                return None

        return call


def has_substructure(smiles: str, pattern: str) -> bool:
    return bool(_molecule(smiles).HasSubstructMatch(_pattern(pattern)))


def same_skeleton(one: str, other: str) -> bool:
    """Whether they differ only in stereochemistry, isotopes, protonation or smaller components."""
    return bool(_largest(one).GetNumAtoms() == _largest(other).GetNumAtoms()) and _skeleton(one) == _skeleton(other)


def similarity(one: str, other: str) -> float:
    """Tanimoto, on Morgan fingerprints of radius 2."""
    from rdkit import DataStructs

    return round(float(DataStructs.TanimotoSimilarity(_fingerprint(one), _fingerprint(other))), 4)


@lru_cache(maxsize=4096)
def _molecule(smiles: str) -> Any:
    from rdkit import Chem, rdBase

    with rdBase.BlockLogs():
        if (molecule := Chem.MolFromSmiles(smiles)) is None:
            raise InputError(smiles, "not a valid SMILES")
    return molecule


@lru_cache(maxsize=4096)
def _largest(smiles: str) -> Any:
    _molecule(smiles)  # so that an error names it whole
    return max(map(_molecule, smiles.split(".")), key=lambda molecule: molecule.GetNumAtoms())


@lru_cache(maxsize=4096)
def _skeleton(smiles: str) -> str:
    from rdkit import Chem, rdBase

    with rdBase.BlockLogs():
        return str(Chem.MolToInchiKey(_largest(smiles)))[:14] or smiles


@lru_cache(maxsize=4096)
def _fingerprint(smiles: str) -> Any:
    from rdkit.Chem import rdFingerprintGenerator

    return rdFingerprintGenerator.GetMorganGenerator(radius=2).GetSparseFingerprint(_molecule(smiles))


@lru_cache(maxsize=64)
def _pattern(text: str) -> Any:
    """SMARTS, except that a ring written in Kekulé form finds the aromatic ring, as its author means it to."""
    from rdkit import Chem, rdBase

    with rdBase.BlockLogs():
        query, drawn = Chem.MolFromSmarts(text), Chem.MolFromSmiles(text)
    if query is None or not query.GetNumAtoms():
        raise InputError(text or '""', "not a valid SMARTS or SMILES pattern")
    return drawn if drawn is not None and not drawn.HasSubstructMatch(query) else query
