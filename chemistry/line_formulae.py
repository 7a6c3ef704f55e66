"""Structures from line formulae: K2CO3, Et3N, PhCH2Br, (EtO)2P(O)H. Every reading is tried, and one must remain."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

from rdkit import Chem, rdBase

from chemlore.chemistry.vocabulary import DATA
from chemlore.documents.words import read_rows

_LONGEST = 40
_MOST_READINGS = 200
_COUNT = re.compile(r"[2-9]|1\d|")
_BONDS = {1: "", 2: "=", 3: "#"}


class _Part(NamedTuple):
    smiles: str
    valence: int


def read_formula(formula: str) -> str | None:
    """Capitals alone, such as PCNA or NO, are far more often an abbreviation, and are not read."""
    if len(formula) > _LONGEST or not re.fullmatch(r"H[FI]|[A-Z][FIH]|(?=.*[a-z\d]|T[MB]S)[\w()=≡-]+", formula):
        return None
    with rdBase.BlockLogs():
        for readings in _salts(formula), _molecules(formula):
            if found := {Chem.MolToSmiles(m) for smiles in readings if (m := Chem.MolFromSmiles(smiles))}:
                return found.pop() if len(found) == 1 else None
    return None


@cache
def _table(kind: str) -> dict[str, str]:
    rows = read_rows(DATA / "formula_parts.tsv")
    return {spelling: value for name, value, spellings in rows if name == kind for spelling in spellings.split()}


def _counted(text: str) -> Iterator[tuple[str, int]]:
    """`(OAc)2` as OAc twice; `SO4` as itself once, or as SO four times."""
    yield text, 1
    if found := re.fullmatch(r"\((.+)\)([2-9]?)|([A-Z][a-z]?)([2-9])", text):
        yield found[1] or found[3], int(found[2] or found[4] or 1)


def _salts(formula: str) -> Iterator[str]:
    """A cation and an anion whose charges balance. The metal may stand last, as in EtONa."""
    for cut in range(1, len(formula)):
        for first, second, metal_last in (formula[:cut], formula[cut:], False), (formula[cut:], formula[:cut], True):
            for name, cations in _counted(first):
                charges = _table("metal").get(name, "1" if name in _table("cation") else "").split()
                for spelling, anions in _counted(second) if charges else ():
                    for anion in _anions(spelling, listed=not metal_last):
                        charge, odd = divmod(-Chem.GetFormalCharge(Chem.MolFromSmiles(anion)) * anions, cations)
                        if not odd and str(charge) in charges:
                            cation = _table("cation").get(name) or f"[{name}+{charge}]"
                            yield ".".join([cation] * cations + [anion] * anions)


def _anions(spelling: str, *, listed: bool) -> Iterator[str]:
    """Listed ones, and whatever would be joined through oxygen, sulfur or nitrogen: OEt, CH3COO, N(TMS)2."""
    if listed and spelling in _table("anion"):
        yield _table("anion")[spelling]
        return
    for smiles in _molecules(f"*{spelling}" if listed else f"{spelling}*"):
        if molecule := Chem.MolFromSmiles(smiles):
            (star,) = (atom for atom in molecule.GetAtoms() if not atom.GetAtomicNum())
            if (atom := star.GetNeighbors()[0]).GetSymbol() in "OSN":
                atom.SetFormalCharge(-1)
                yield Chem.MolToSmiles(Chem.DeleteSubstructs(molecule, Chem.MolFromSmarts("[#0]")))


def _molecules(formula: str) -> Iterator[str]:
    for parts in islice(_sequences(formula.replace("=", "").replace("≡", "")), _MOST_READINGS):
        if smiles := _assemble(parts):
            yield smiles


def _sequences(text: str) -> Iterator[list[_Part]]:
    if not text:
        yield []
    for parts, length in _openings(text):
        count = re.match(_COUNT, text[length:])
        assert count
        # C2H6O is a molecular formula, and says nothing of the bonds.
        if not count[0] or text[0] == "(" or (parts[0].valence == 1 and text[0] != "*"):
            for rest in _sequences(text[length + count.end() :].removeprefix("-")):
                yield parts * int(count[0] or 1) + rest


def _openings(text: str) -> Iterator[tuple[list[_Part], int]]:
    """What the text may start with, and how many characters that takes."""
    if text.startswith("*"):
        yield [_Part("*", 1)], 1
    for length in range(min(len(text), 7), 0, -1):
        if smiles := _table("group").get(text[:length]):
            yield [_Part(smiles, 1)], length
        if smiles := _table("link").get(text[:length]):
            yield [_Part(smiles, 3 if "P" in smiles else 2)], length
        if valence := _table("atom").get(text[:length]):
            yield [_Part(f"[{text[:length]}]", int(valence))], length
    if inside := re.match(r"\(((?:[^()]|\([^()]*\))+)\)", text):
        if inside[1] == "CH2":
            yield [_Part("C", 2)], inside.end()
        for parts in islice(_sequences(inside[1]), _MOST_READINGS):
            for smiles in {_assemble([_Part("*", 1), *parts]), _assemble([*parts, _Part("*", 1)])} - {None}:
                if rooted := _from_star(smiles or ""):
                    yield [_Part(rooted, 1)], inside.end()


def _from_star(smiles: str) -> str | None:
    molecule = Chem.MolFromSmiles(smiles)
    star = molecule.GetSubstructMatch(Chem.MolFromSmarts("[#0]")) if molecule else ()
    return Chem.MolToSmiles(molecule, rootedAtAtom=star[0])[1:] if star else None


def _assemble(parts: list[_Part]) -> str | None:
    """The parts with several bonds form a chain, and the others hang on it. Spare bonds become double or triple."""
    chain = [index for index, part in enumerate(parts) if part.valence > 1]
    if not chain:
        return _pair(*parts) if len(parts) == 2 else None
    spare = {i: parts[i].valence - (i != chain[0]) - (i != chain[-1]) for i in chain}
    hanging: dict[int, list[str]] = {index: [] for index in chain}
    for index, part in enumerate(parts):
        if part.valence == 1:
            before = max((i for i in chain if i < index), default=chain[0])
            after = min((i for i in chain if i > index), default=before)
            host = before if spare[before] > 0 else after
            hanging[host].append(part.smiles)
            spare[host] -= 1
    orders = []
    for left, right in pairwise(chain):
        orders.append(1 + spare[left])
        spare[right] -= spare[left]
    if spare[chain[-1]] or not set(orders) <= _BONDS.keys() or min(spare.values()) < 0:
        return None
    # What stands before the first link is joined to its start, which for CO2 is not its end.
    first = hanging[chain[0]].pop(0) if chain[0] else ""
    pieces = (parts[i].smiles + "".join(f"({smiles})" for smiles in hanging[i]) for i in chain)
    backbone = "".join(_BONDS[order] + piece for order, piece in zip([1, *orders], pieces, strict=True))
    return _pair(_Part(first, 1), _Part(backbone, 1)) if first else backbone


def _pair(one: _Part, other: _Part) -> str:
    """Joined by their first atoms, through a ring closure."""
    return ".".join(re.sub(r"^(?:\[[^]]*]|Cl|Br|.)", r"\g<0>%99", part.smiles) for part in (one, other))
