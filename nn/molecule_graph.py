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
_BOND_KIND = np.array([0, 0, 1, 2, 3, 0, 4, 0, 4], np.int8)  # by twice the bond order
_CIS = (Chem.BondStereo.STEREOZ, Chem.BondStereo.STEREOCIS)


def encode_graph(molecule: Chem.Mol) -> Encoding:
    """`atoms` [n, columns], `pairs` [n, n] and whole-molecule descriptors."""
    smiles = Chem.MolToSmiles(molecule, allHsExplicit=True)
    order = np.array(molecule.GetProp("_smilesAtomOutputOrder").strip("[,]").split(","), np.intp)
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
    ranks = np.fromiter(Chem.CanonicalRankAtoms(molecule, breakTies=False, includeChirality=False), np.intp, size)
    equivalents = np.bincount(ranks)

    atoms = np.empty((size, len(ATOM_COLUMNS)), np.int8)
    atoms[:, :5] = [_atom(*token) for token in _ATOM.findall(smiles)]
    counts = np.array([smallest_ring, ring_count, equivalents[ranks], geometry]).T
    atoms[:, 5:] = np.minimum(counts, np.subtract(ATOM_COLUMNS[5:], 1))[order]

    distance = Chem.GetDistanceMatrix(molecule)
    bonds = _BOND_KIND[(2 * Chem.GetAdjacencyMatrix(molecule, useBO=True)).astype(np.intp)]
    pairs = np.where(distance > 1, np.minimum(distance + 3, PAIR_KINDS - 1), bonds).astype(np.int8)

    whole = (
        size / 10,
        rdMolDescriptors.CalcExactMolWt(molecule) / 150,
        rdMolDescriptors.CalcTPSA(molecule) / 40,
        rdMolDescriptors.CalcNumRotatableBonds(molecule, rdMolDescriptors.NumRotatableBondsOptions.NonStrict) / 3,
        rdMolDescriptors.CalcNumLipinskiHBD(molecule),
        rdMolDescriptors.CalcFractionCSP3(molecule) * 3,
        len(rings),
        size / np.count_nonzero(equivalents) - 1,
        (equivalents[ranks] > 1).mean() * 3,
        distance.max() / 5,
    )
    return atoms, pairs[order][:, order], np.log1p(np.array(whole, np.float32))


@cache
def _atom(symbol: str, stereocentre: str, hydrogen: str, count: str, charge: str) -> tuple[int, ...]:
    element = ELEMENTS.index(symbol.capitalize()) + 1
    hydrogens = min(int(count or len(hydrogen)), 4)
    return element, symbol.islower(), hydrogens, ("", "+", "-").index(charge), len(stereocentre)
