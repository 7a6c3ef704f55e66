"""A structure as the atoms and bonds of CML's molecular convention."""

from collections.abc import Iterator
from typing import Any

from lxml.builder import ElementMaker
from rdkit import Chem
from rdkit.Chem import rdDepictor

from chemlore.chemistry.structures import molecule_of

NAMESPACES = {
    None: "http://www.xml-cml.org/schema",
    "convention": "http://www.xml-cml.org/convention/",
    "cmlDict": "http://www.xml-cml.org/dictionary/cml/",
    "nonSi": "http://www.xml-cml.org/unit/nonSi/",
    "si": "http://www.xml-cml.org/unit/si/",
    "xsd": "http://www.w3.org/2001/XMLSchema",
    "lore": "urn:chemlore:ontology#",
}
CML = ElementMaker(namespace=NAMESPACES[None], nsmap=NAMESPACES)

_ORDERS = {Chem.BondType.DOUBLE: "D", Chem.BondType.TRIPLE: "T"}
_PARITIES = {Chem.ChiralType.CHI_TETRAHEDRAL_CW: "1", Chem.ChiralType.CHI_TETRAHEDRAL_CCW: "-1"}
_WEDGES = {Chem.BondDir.BEGINWEDGE: "W", Chem.BondDir.BEGINDASH: "H"}
_GEOMETRIES = {Chem.BondStereo.STEREOZ: "C", Chem.BondStereo.STEREOCIS: "C"}
_GEOMETRIES |= {Chem.BondStereo.STEREOE: "T", Chem.BondStereo.STEREOTRANS: "T"}


def connection_table(smiles: str) -> Iterator[Any]:
    """The children of a `molecule`. A salt is one table, since Open Babel reads only the last of nested molecules."""
    molecule = Chem.Mol(molecule_of(smiles))
    stereo = Chem.FindPotentialStereo(Chem.Mol(molecule))
    Chem.Kekulize(molecule, clearAromaticFlags=True)
    atoms = list(map(_atom, molecule.GetAtoms()))
    # A drawing would show a double bond as cis or trans, so a molecule that leaves one open has none.
    if not any(s.type == Chem.StereoType.Bond_Double and s.specified != Chem.StereoSpecified.Specified for s in stereo):
        rdDepictor.Compute2DCoords(molecule)
        Chem.WedgeMolBonds(molecule, molecule.GetConformer())  # readers that see coordinates go by these, not by parity
        for atom, (x, y, _) in zip(atoms, molecule.GetConformer().GetPositions(), strict=True):
            atom.attrib.update({"x2": f"{x:.3f}", "y2": f"{y:.3f}"})
    yield CML.atomArray(*atoms)
    if molecule.GetNumBonds():
        yield CML.bondArray(*map(_bond, molecule.GetBonds()))


def _references(*indices: int) -> str:
    return " ".join(f"a{index + 1}" for index in indices)


def _atom(atom: Chem.Atom) -> Any:
    element = CML.atom(id=_references(atom.GetIdx()), elementType=atom.GetSymbol())
    element.set("hydrogenCount", str(atom.GetTotalNumHs(includeNeighbors=True)))
    radicals = atom.GetNumRadicalElectrons()
    for name, value in (
        ("formalCharge", atom.GetFormalCharge()),
        ("isotopeNumber", atom.GetIsotope()),
        ("spinMultiplicity", radicals and radicals + 1),
    ):
        if value:
            element.set(name, str(value))
    if parity := _PARITIES.get(atom.GetChiralTag()):
        # RDKit's order is that of the bonds, then the hydrogen or lone pair, for which CML names the atom itself.
        around = [bond.GetOtherAtomIdx(atom.GetIdx()) for bond in atom.GetBonds()]
        element.append(CML.atomParity(parity, atomRefs4=_references(*[*around, atom.GetIdx()][:4])))
    return element


def _bond(bond: Chem.Bond) -> Any:
    ends = bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()
    element = CML.bond(
        id=f"b{bond.GetIdx() + 1}", atomRefs2=_references(*ends), order=_ORDERS.get(bond.GetBondType(), "S")
    )
    if wedge := _WEDGES.get(bond.GetBondDir()):
        element.append(CML.bondStereo(wedge, atomRefs2=_references(*ends)))
    elif geometry := _GEOMETRIES.get(bond.GetStereo()):
        before, after = bond.GetStereoAtoms()
        element.append(CML.bondStereo(geometry, atomRefs4=_references(before, *ends, after)))
    return element
