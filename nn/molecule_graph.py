"""A molecule as arrays, with its atoms in the order of its canonical SMILES so that spelling cannot matter.

RDKit calls that return a value for every atom at once are used throughout: a Python loop over atoms would cost more
than the network does.
"""

import re
from functools import cache

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdMolDescriptors

from chemlore.nn.domain import ELEMENTS
from chemlore.nn.network import Encoding

# How many values each column of `atoms` takes: element (0 is padding), aromatic, hydrogens, charge, stereocentre,
# smallest ring, number of rings, atoms equivalent by symmetry, geometry of its double bond.
ATOM_COLUMNS = (len(ELEMENTS) + 1, 2, 5, 3, 2, 9, 4, 7, 3)
# In `pairs`, 1 to 4 are single, aromatic, double and triple bonds, and 5 upwards are atoms 2 or more bonds apart.
PAIR_KINDS = 16
DESCRIPTORS = 10

_ATOM = re.compile(r"\[([A-Za-z][a-z]?)(@?)[^H+\]-]*(?:(H)(\d?))?([+-]?)\d?\]")
# By eight times the distance plus twice the bond order.
_PAIR_KIND = np.array([*[0] * 10, 1, 2, 3, 0, 4, 0, *np.repeat(range(5, PAIR_KINDS), 8)], np.int8)
_CIS = (Chem.BondStereo.STEREOZ, Chem.BondStereo.STEREOCIS)


def encode_graph(molecule: Chem.Mol) -> Encoding:
    """`atoms` [n, columns], `pairs` [n, n] and whole-molecule descriptors."""
    smiles = Chem.MolToSmiles(molecule, allHsExplicit=True)
    order = list(map(int, molecule.GetProp("_smilesAtomOutputOrder").strip("[,]").split(",")))
    size = len(order)

    smallest_ring, ring_count, geometry = [0] * size, [0] * size, [0] * size
    rings = molecule.GetRingInfo().AtomRings()
    for ring in sorted(rings, key=len, reverse=True):
        for atom in ring:
            smallest_ring[atom] = len(ring)
            ring_count[atom] += 1
    if "/" in smiles or "\\" in smiles:
        for bond in molecule.GetBonds():
            if (stereo := bond.GetStereo()) > Chem.BondStereo.STEREOANY:
                geometry[bond.GetBeginAtomIdx()] = geometry[bond.GetEndAtomIdx()] = 1 + (stereo in _CIS)
    ranks = Chem.CanonicalRankAtoms(molecule, breakTies=False, includeChirality=False)
    ranks = [ranks[atom] for atom in range(size)]  # iterating over RDKit's vector would end in a slow exception
    equivalents = [ranks.count(rank) for rank in ranks]

    described = zip(_ATOM.findall(smiles), order, strict=True)
    rows = b"".join(_row(token, smallest_ring[i], ring_count[i], equivalents[i], geometry[i]) for token, i in described)
    atoms = np.frombuffer(rows, np.int8).reshape(size, len(ATOM_COLUMNS))

    distance = Chem.GetDistanceMatrix(molecule)
    kinds = (8 * distance + 2 * Chem.GetAdjacencyMatrix(molecule, useBO=True)).astype(np.intp)
    pairs = _PAIR_KIND.take(kinds.take(order, 0).take(order, 1), mode="clip")

    whole = (
        size / 10,
        rdMolDescriptors.CalcExactMolWt(molecule) / 150,
        rdMolDescriptors.CalcTPSA(molecule) / 40,
        rdMolDescriptors.CalcNumRotatableBonds(molecule, rdMolDescriptors.NumRotatableBondsOptions.NonStrict) / 3,
        rdMolDescriptors.CalcNumLipinskiHBD(molecule),
        rdMolDescriptors.CalcFractionCSP3(molecule) * 3,
        len(rings),
        size / len(set(ranks)) - 1,
        3 - 3 * equivalents.count(1) / size,
        distance.max() / 5,
    )
    return atoms, pairs, np.log1p(np.array(whole, np.float32))


@cache
def _row(token: tuple[str, ...], *counts: int) -> bytes:
    symbol, stereocentre, hydrogen, count, charge = token
    element, hydrogens = ELEMENTS.index(symbol.capitalize()) + 1, int(count or len(hydrogen))
    values = element, symbol.islower(), hydrogens, ("", "+", "-").index(charge), len(stereocentre), *counts
    return bytes(min(value, size - 1) for value, size in zip(values, ATOM_COLUMNS, strict=True))
