"""A CML, SD or SMILES file, or a table, as a document of compounds. Its text is a line for each fact."""

from collections.abc import Iterator

from msgspec.structs import replace

from chemlore.chemistry.model import Compound, Report
from chemlore.chemistry.recipes.model import Recipe
from chemlore.chemistry.structures import is_smiles, structure_of
from chemlore.cml.notes import noted
from chemlore.cml.reactions import read_reaction
from chemlore.cml.reader import molecules
from chemlore.cml.reports import read_report
from chemlore.documents.document import Block, Document, Span
from chemlore.documents.errors import InputError
from chemlore.documents.markup import Element, parse_xml
from chemlore.documents.sources import Source
from chemlore.molecule_tables import NAME, SMILES, TITLE, column, read_molecules
from chemlore.ontology.record import Record

FORMAT = "compounds"


class _Listing:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.blocks: list[Block] = []

    def place(self, line: str) -> Span:
        start = self.blocks[-1].end + 1 if self.blocks else 0
        self.lines.append(line)
        self.blocks.append(Block(start, start + len(line), "row"))
        return Span(start, start + len(line))

    def compound(self, name: str, smiles: str, label: str = "") -> Compound:
        span = self.place("\t".join([name, smiles, label]).rstrip())
        structure = structure_of(smiles) if is_smiles(smiles) else None
        note = "" if structure else "no valid structure is given"
        return Compound(span, name or None, label or None, structure, "file" if structure else "", note)


def read_compounds(source: Source) -> Record:
    listing = _Listing()
    compounds, recipes = _from_cml(source, listing) if source.suffix == ".cml" else (_from_table(source, listing), [])
    if not any(compound.structure or compound.reports for compound in compounds):
        raise InputError(source, "holds no molecule that can be read")
    text, blocks = "\n".join(listing.lines), tuple(listing.blocks)
    document = Document(source.path.name, FORMAT, text, str(source.path), blocks=blocks)
    return Record(document, tuple(compounds), recipes=tuple(recipes))


def _from_cml(source: Source, listing: _Listing) -> tuple[list[Compound], list[Recipe]]:
    root, compounds, indices = parse_xml(source.data, source), list[Compound](), {}
    for index, (element, name, smiles) in enumerate(molecules(root)):
        element.set("id", id := element.get("id") or f" {index}")  # by which a reaction finds it
        indices[id] = index
        compound = listing.compound(name, smiles, str(element.xpath("string(label/@value)")))
        compounds.append(replace(compound, reports=tuple(_reports(element, listing))))
    # A reaction within another is a step of its mechanism.
    reactions = (element for element in root.iter("reaction") if next(element.iterancestors("reaction"), None) is None)
    recipes = (read_reaction(element, indices, listing.place) for element in reactions)
    return compounds, [recipe for recipe in recipes if recipe.participants]


def _reports(molecule: Element, listing: _Listing) -> Iterator[Report]:
    for element in molecule.iter("property", "spectrum"):
        if report := read_report(element, Span(0, 0)):
            printed = " ".join([element.get("dictRef") or element.tag, *"".join(element.itertext()).split()])
            yield replace(report, span=listing.place(noted(element, "text") or printed))


def _from_table(source: Source, listing: _Listing) -> list[Compound]:
    table = read_molecules(source.path, source.data)
    smiles, name = column(table, SMILES), column(table, NAME if table.find(NAME) else TITLE)
    if smiles is None:
        raise InputError(source, "no column is headed `smiles`")
    return [
        listing.compound("" if name is None else " ".join(row[name].split()), row[smiles].strip()) for row in table.rows
    ]
