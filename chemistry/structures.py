"""A chemical structure, by way of RDKit."""

import re
from functools import lru_cache
from typing import Any

from msgspec import Struct
from rdkit import Chem, rdBase
from rdkit.Chem.rdMolDescriptors import CalcMolFormula

MAX_ATOMS = 1000  # the most that InChI takes


class Structure(Struct, frozen=True, array_like=True):
    smiles: str  # canonical
    inchikey: str
    formula: str


@lru_cache(maxsize=100_000)
def structure_of(smiles: str) -> Structure | None:
    """None unless the SMILES is of one definite substance."""
    with rdBase.BlockLogs():
        molecule = Chem.MolFromSmiles(smiles)
        if molecule is None or not 0 < molecule.GetNumAtoms() <= MAX_ATOMS or "*" in smiles:
            return None
        key = Chem.MolToInchiKey(molecule)
    return Structure(Chem.MolToSmiles(molecule), key, CalcMolFormula(molecule)) if key else None


@lru_cache(maxsize=16)
def molecule_of(smiles: str) -> Any:
    """RDKit's molecule, which is shared and must not be changed, or None."""
    with rdBase.BlockLogs():
        return Chem.MolFromSmiles(smiles)


def is_smiles(text: str) -> bool:
    """Whether the syntax is that of SMILES, whatever the valences. RDKit would take what follows a space as a title."""
    with rdBase.BlockLogs():
        return text.isascii() and len(text.split()) == 1 and Chem.MolFromSmiles(text, sanitize=False) is not None


def net_charge(structure: Structure) -> int:
    charge = re.search(r"([+-])(\d*)$", structure.formula)
    return int(charge[1] + (charge[2] or "1")) if charge else 0


def is_radical(structure: Structure) -> bool:
    return any(atom.GetNumRadicalElectrons() for atom in molecule_of(structure.smiles).GetAtoms())
