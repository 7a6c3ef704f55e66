"""Structure search as SPARQL functions. RDKit is imported only by a query that calls one."""

from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pyoxigraph import Literal, NamedNode
lazy from rdkit import Chem, DataStructs, rdBase
lazy from rdkit.Chem import rdFingerprintGenerator

from chemlore.chemistry.substructures import read_substructure
from chemlore.documents.errors import InputError
from chemlore.ontology.vocabulary import PREFIXES
from chemlore.queries.fingerprints import Fingerprints
lazy from chemlore.chemistry.structures import molecule_of

NAMES = "hasSubstructure", "sameSkeleton", "similarity"


class StructureFunctions:
    """The functions for one query. The store swallows their errors, so the first is kept for `check` to raise."""

    def __init__(self, index: Fingerprints) -> None:
        self._index = index
        self._error: InputError | None = None

    def table(self) -> dict[NamedNode, Callable[..., Literal | None]]:
        functions = zip(NAMES, (self.has_substructure, self.same_skeleton, self.similarity), strict=True)
        return {NamedNode(PREFIXES["lore"] + name): self._wrapped(name, function) for name, function in functions}

    def check(self) -> None:
        if self._error:
            raise self._error

    def has_substructure(self, smiles: str, pattern: str) -> bool:
        """Only a structure that has all the pattern's bits is parsed."""
        needed = _needed(pattern)
        has_bits = needed & int.from_bytes(self._index.get("screen", smiles, _screen)) == needed
        return has_bits and bool(_molecule(smiles).HasSubstructMatch(read_substructure(pattern)))

    def same_skeleton(self, one: str, other: str) -> bool:
        """Whether they differ only in stereochemistry, isotopes, protonation or smaller components."""
        return self._index.get("elements", one, _elements) == _elements(other) and _skeleton(one) == _skeleton(other)

    def similarity(self, one: str, other: str) -> float:
        """Tanimoto, on Morgan fingerprints of radius 2."""
        first, second = _features(self._index.get("morgan", one, _morgan)), _features(_morgan(other))
        return round(len(first & second) / (len(first | second) or 1), 4)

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


@lru_cache(maxsize=256)
def _molecule(smiles: str) -> Any:
    if (molecule := molecule_of(smiles)) is None:
        raise InputError(smiles, "not a valid SMILES")
    return molecule


def _largest(smiles: str) -> Any:
    _molecule(smiles)  # so that an error names it whole
    return max(map(_molecule, smiles.split(".")), key=lambda molecule: molecule.GetNumHeavyAtoms())


@lru_cache(maxsize=256)
def _elements(smiles: str) -> bytes:
    return bytes(sorted(number for atom in _largest(smiles).GetAtoms() if (number := atom.GetAtomicNum()) > 1))


@lru_cache(maxsize=256)
def _skeleton(smiles: str) -> str:
    with rdBase.BlockLogs():
        return str(Chem.MolToInchiKey(_largest(smiles)))[:14] or smiles


@lru_cache(maxsize=256)
def _morgan(smiles: str) -> bytes:
    counts = rdFingerprintGenerator.GetMorganGenerator(radius=2).GetSparseCountFingerprint(_molecule(smiles))
    return array("I", counts.GetNonzeroElements()).tobytes()


@lru_cache(maxsize=256)
def _features(packed: bytes) -> frozenset[int]:
    return frozenset(memoryview(packed).cast("I"))


def _bits(molecule: Any) -> bytes:
    return bytes(DataStructs.BitVectToBinaryText(Chem.PatternFingerprint(molecule)))


def _screen(smiles: str) -> bytes:
    return _bits(_molecule(smiles))


@lru_cache(maxsize=64)
def _needed(pattern: str) -> int:
    return int.from_bytes(_bits(read_substructure(pattern)))
