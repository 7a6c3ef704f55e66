"""The applicability domain of the melting-point models: single, neutral, organic molecules of ordinary size."""

import re
from functools import cache
from typing import NamedTuple

from rdkit import Chem, rdBase
from rdkit.Chem import rdqueries
from rdkit.Chem.MolStandardize import rdMolStandardize

ELEMENTS = ("C", "N", "O", "S", "F", "Cl", "Br", "I", "P", "Si", "B", "H")
MAX_ATOMS = 80  # hardly any training molecule is larger
MAX_SMILES = 5_000

_FOREIGN = Chem.MolFromSmarts("[" + ";".join(f"!#{Chem.Atom(e).GetAtomicNum()}" for e in ELEMENTS) + "]")
# Substructure searches cost as much as parsing does, and most SMILES show that they are needless. Other elements,
# charges, radicals, isotopes and atom maps all need brackets, and ones other than these.
_UNCOMMON = re.compile(r"\*|\[(?!nH\]|N\+\]\(=O\)\[O-\]|(?<=\[N\+\]\(=O\)\[)O-\])")
_PLAIN_CARBON = re.compile(r"[^\[]*?(?:c|C(?!l))")
_CARBON = Chem.MolFromSmarts("[#6]")
_NON_METALS = {"He", "Ne", "Ar", "Kr", "Xe", "Rn", "Se", "Te", "As", "Ge", "Sb", "At"}
# Groups that are drawn in two ways; each becomes the drawing that the training data mostly uses.
_REDRAWINGS = """oxide\t[S,P;+1:1]-[O-:2]>>[*+0:1]=[O+0:2]
sulfone\t[S+2:1](-[O-:2])-[O-:3]>>[S+0:1](=[O+0:2])=[O+0:3]
azide or diazo\t[N,C;-1:1]-[N+:2]#[N:3]>>[*+0:1]=[N+:2]=[N-:3]
"""


class Verdict(NamedTuple):
    """`note` is empty inside the domain. Outside it, `molecule` is the nearest thing that a model can read, if any."""

    molecule: Chem.Mol | None
    note: str = ""


def assess(smiles: str) -> Verdict:
    if len(smiles) > MAX_SMILES:
        return Verdict(None, f"a SMILES longer than {MAX_SMILES:,} characters")
    with rdBase.BlockLogs():
        # RDKit would stop at a space or a foreign character, and read what came before as the whole molecule.
        molecule = Chem.MolFromSmiles(smiles) if smiles.isascii() and len(smiles.split()) == 1 else None
        if molecule is None or not molecule.GetNumAtoms():
            return Verdict(None, "not a valid SMILES")
        if _UNCOMMON.search(smiles) and (foreign := molecule.GetSubstructMatch(_FOREIGN)):
            return Verdict(None, outside(_describe(molecule.GetAtomWithIdx(foreign[0]).GetSymbol())))
        if not _PLAIN_CARBON.match(smiles) and not molecule.HasSubstructMatch(_CARBON):
            return Verdict(None, outside("it has no carbon"))
        if "." in smiles and len(parts := Chem.GetMolFrags(molecule, asMols=True)) > 1:
            organic = [part for part in parts if part.HasSubstructMatch(_CARBON)]
            largest = max(organic, key=lambda part: (part.GetNumAtoms(), Chem.MolToSmiles(part)))
            main = Chem.MolToSmiles(rdMolStandardize.Uncharger().uncharge(largest))
            return Verdict(assess(main).molecule, outside(f"a salt or mixture; the value is for {main} alone"))
        note = ""
        if _UNCOMMON.search(smiles):
            molecule, note = _plain(molecule)
    if molecule.GetNumAtoms() > MAX_ATOMS:
        note = outside(f"more than {MAX_ATOMS} atoms besides hydrogen")
    return Verdict(molecule, note)


def outside(reason: object) -> str:
    return f"outside the model's domain: {reason}"


def _describe(symbol: str) -> str:
    if symbol == "*":
        return "a polymer or a generic structure"
    return f"{symbol} is not in the training data" if symbol in _NON_METALS else f"it contains a metal, {symbol}"


def _plain(molecule: Chem.Mol) -> tuple[Chem.Mol, str]:
    """The molecule in one standard drawing, and a note if it is an ion, a radical or labelled."""
    note = outside("an ion") if Chem.GetFormalCharge(molecule) else ""
    for atom in molecule.GetAtomsMatchingQuery(_unusual()):
        if atom.GetIsotope():
            note = outside("isotopically labelled; the value is for the unlabelled molecule")
        elif atom.GetNumRadicalElectrons():
            note = outside("a radical")
        atom.SetIsotope(0)
        atom.SetAtomMapNum(0)
    if note:
        molecule = Chem.RemoveHs(molecule)
    if molecule.HasSubstructMatch(_CHARGE_SEPARATED):
        molecule = _normaliser().normalize(molecule)
        Chem.SanitizeMol(molecule)
    return molecule, note


_CHARGE_SEPARATED = Chem.MolFromSmarts("[$([S,P;+,+2]-[O-]),$([N+]#N)]")


@cache
def _unusual() -> Chem.QueryAtom:
    query = rdqueries.IsotopeGreaterQueryAtom(0)
    for other in rdqueries.NumRadicalElectronsGreaterQueryAtom(0), rdqueries.HasPropQueryAtom("molAtomMapNumber"):
        query.ExpandQuery(other, Chem.CompositeQueryType.COMPOSITE_OR)
    return query


@cache
def _normaliser() -> rdMolStandardize.Normalizer:
    return rdMolStandardize.NormalizerFromData(_REDRAWINGS, rdMolStandardize.CleanupParameters())
