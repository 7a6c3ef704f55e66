"""Molecules from CML as other programs write it: any namespace, and atoms as elements, arrays or CML 1 builtins."""

from collections.abc import Iterator

from rdkit import Chem, rdBase

from chemlore.cml.notes import noted
from chemlore.documents.markup import Element, words_of

_ORDERS = {"2": Chem.BondType.DOUBLE, "D": Chem.BondType.DOUBLE, "3": Chem.BondType.TRIPLE, "T": Chem.BondType.TRIPLE}
_ORDERS |= {"A": Chem.BondType.AROMATIC, "4": Chem.BondType.AROMATIC}
_WEDGES = {"W": Chem.BondDir.BEGINWEDGE, "H": Chem.BondDir.BEGINDASH}
_RENAMED = {
    "atomid": "id",
    "atomref": "atomrefs2",
    "atomrefs": "atomrefs2",
    "atomref1": "atomrefs2",
    "atomref2": "atomrefs2",
}

_Fields = dict[str, str]


def molecules(root: Element) -> Iterator[tuple[Element, str, str]]:
    """Each outermost molecule that has atoms or a name, with its name and SMILES. Those within are parts of a salt.

    The SMILES is empty if the atoms make no valid molecule.
    """
    for element in root.iter("molecule"):
        name = element.findtext("name") or element.get("title") or ""
        is_outermost = next(element.iterancestors("molecule"), None) is None and not element.get("ref")
        is_only_named = any(noted(parent, "start") for parent in element.iterancestors("reaction"))  # in a reaction
        if (
            is_outermost
            and not is_only_named
            and (name or noted(element, "start") or element.xpath(".//atomArray | .//atom"))
        ):
            with rdBase.BlockLogs():
                parts = [
                    (_smiles(part), part.get("count", "1"))
                    for part in element.iter("molecule")
                    if part.xpath("atomArray | atom")
                ]
            smiles = [smiles for smiles, count in parts for _ in range(min(int(count), 50) if count.isdecimal() else 1)]
            yield element, " ".join(name.split()), ".".join(smiles) if all(smiles) else ""


def _fields(element: Element) -> _Fields:
    """Attributes and CML 1 children alike, by lower-case name."""
    found: _Fields = {}
    builtins = ((child.get("builtin"), child.text or "") for child in element if child.get("builtin"))
    for name, value in [*element.attrib.items(), *builtins]:
        key = _RENAMED.get(name.lower(), name.lower())
        found[key] = (
            f"{found[key]}\n{value.strip()}" if key == "atomrefs2" and key in found else " ".join(value.split())
        )
    return found


def _members(molecule: Element, tag: str) -> list[tuple[_Fields, Element]]:
    if elements := molecule.xpath(f"{tag}Array/{tag} | {tag}"):
        return [(_fields(element), element) for element in elements]
    members = []
    for array in molecule.iterfind(f"{tag}Array"):
        columns = {name: [line.split() for line in value.split("\n")] for name, value in _fields(array).items()}
        size = max((len(rows[0]) for rows in columns.values()), default=0)
        whole = {name: rows for name, rows in columns.items() if all(len(row) == size for row in rows)}
        members += [
            ({name: " ".join(row[i] for row in rows) for name, rows in whole.items()}, array) for i in range(size)
        ]
    return members


def _smiles(element: Element) -> str:
    try:
        return str(Chem.MolToSmiles(_molecule(element)))
    except (
        KeyError,
        ValueError,
        RuntimeError,
        OverflowError,
    ):  # an unknown element, a missing atom, an impossible valence
        return ""


def _molecule(element: Element) -> Chem.Mol:
    molecule, atoms, bonds = Chem.RWMol(), _members(element, "atom"), _members(element, "bond")
    indices = {fields.get("id"): molecule.AddAtom(_atom(fields)) for fields, _ in atoms}
    for fields, _ in bonds:
        first, second = fields["atomrefs2"].split()
        molecule.AddBond(
            indices[first], indices[second], _ORDERS.get(fields.get("order", "1").upper(), Chem.BondType.SINGLE)
        )
    for atom, (fields, _) in zip(molecule.GetAtoms(), atoms, strict=True):
        atom.SetIsAromatic(any(bond.GetBondType() == Chem.BondType.AROMATIC for bond in atom.GetBonds()))
        if "hydrogencount" in fields:  # which includes those that are drawn
            atom.SetNumExplicitHs(
                max(0, int(fields["hydrogencount"]) - sum(n.GetAtomicNum() == 1 for n in atom.GetNeighbors()))
            )
            atom.SetNoImplicit(True)
    Chem.SanitizeMol(molecule)
    _stereo(molecule, atoms, bonds, indices)
    return Chem.RemoveHs(molecule)


def _atom(fields: _Fields) -> Chem.Atom:
    atom = Chem.Atom(fields["elementtype"].capitalize())
    atom.SetFormalCharge(int(float(fields.get("formalcharge", 0))))
    atom.SetIsotope(round(float(fields.get("isotopenumber") or fields.get("isotope") or 0)))
    return atom


def _stereo(
    molecule: Chem.RWMol,
    atoms: list[tuple[_Fields, Element]],
    bonds: list[tuple[_Fields, Element]],
    indices: dict[str | None, int],
) -> None:
    """From coordinates and wedges, and then from the parities and geometries that are stated."""
    for axes in ("x3", "y3", "z3"), ("x2", "y2"):
        if not molecule.GetNumConformers() and atoms and all(axis in fields for fields, _ in atoms for axis in axes):
            conformer = Chem.Conformer(len(atoms))
            conformer.Set3D(len(axes) == 3)
            for index, (fields, _) in enumerate(atoms):
                conformer.SetAtomPosition(index, [*(float(fields[axis]) for axis in axes), 0.0][:3])
            molecule.AddConformer(conformer)
    marks = [
        (bond, mark)
        for bond, (_, element) in zip(molecule.GetBonds(), bonds, strict=True)
        for mark in element.iterfind("bondStereo")
    ]
    for bond, mark in marks:
        bond.SetBondDir(_WEDGES.get(words_of(mark), Chem.BondDir.NONE))
    if molecule.GetNumConformers() and molecule.GetConformer().Is3D():
        Chem.AssignStereochemistryFrom3D(molecule)
    elif molecule.GetNumConformers():
        Chem.AssignChiralTypesFromBondDirs(molecule)
        Chem.DetectBondStereochemistry(molecule)
    for atom, (_, element) in zip(molecule.GetAtoms(), atoms, strict=True):
        for parity in element.iterfind("atomParity"):
            given = [indices[id] for id in parity.get("atomRefs4", "").split()]
            own = [*(bond.GetOtherAtomIdx(atom.GetIdx()) for bond in atom.GetBonds()), atom.GetIdx()][:4]
            if sorted(given) == sorted(own) and (sign := float(words_of(parity))):
                swaps = sum(own.index(a) > own.index(b) for i, a in enumerate(given) for b in given[i + 1 :])
                atom.SetChiralTag(
                    Chem.ChiralType.CHI_TETRAHEDRAL_CW
                    if (sign > 0) == (swaps % 2 == 0)
                    else Chem.ChiralType.CHI_TETRAHEDRAL_CCW
                )
    Chem.AssignStereochemistry(molecule, cleanIt=True, force=True)
    for bond, mark in marks:
        if words_of(mark) in {"C", "T"} and len(ends := [indices[id] for id in mark.get("atomRefs4", "").split()]) == 4:
            bond.SetStereoAtoms(*(ends[::3] if ends[1] == bond.GetBeginAtomIdx() else ends[::-3]))
            bond.SetStereo(Chem.BondStereo.STEREOCIS if words_of(mark) == "C" else Chem.BondStereo.STEREOTRANS)
    molecule.RemoveAllConformers()
    Chem.SetDoubleBondNeighborDirections(molecule)
