"""A CML, SD or SMILES file, or a table, as a document of compounds. Its text is a line for each."""

from collections.abc import Iterator

from msgspec.structs import replace

from chemlore.chemistry import melting_points
from chemlore.chemistry.model import Compound
from chemlore.chemistry.structures import is_smiles, structure_of
from chemlore.cml.reader import Entry, read_cml
from chemlore.documents.document import Block, Document, Span
from chemlore.documents.errors import InputError
from chemlore.documents.sources import Source
from chemlore.molecule_tables import NAME, SMILES, TITLE, column, read_molecules
from chemlore.ontology.record import Record

FORMAT = "compounds"


def read_compounds(source: Source) -> Record:
    lines, blocks, compounds, start = [], [], [], 0
    for name, smiles, label, melting in read_cml(source.data, source) if source.suffix == ".cml" else _rows(source):
        lines.append(line := "\t".join([name, smiles, label]).rstrip() + (f"\tmp {melting} °C" if melting else ""))
        span, structure = Span(start, start + len(line)), structure_of(smiles) if is_smiles(smiles) else None
        anchor = line.rfind("\tmp ") + 1
        report = melting_points.parse(line, Span(anchor, anchor + 2), len(line)) if melting else None
        reports = (replace(report, span=Span(start + anchor, span.end)),) if report else ()
        note = "" if structure else "no valid structure is given"
        compounds.append(
            Compound(span, name or None, label or None, structure, "file" if structure else "", note, reports)
        )
        blocks.append(Block(*span, "row"))
        start = span.end + 1
    if not any(compound.structure for compound in compounds):
        raise InputError(source, "holds no molecule that can be read")
    return Record(
        Document(source.path.name, FORMAT, "\n".join(lines), str(source.path), blocks=tuple(blocks)), tuple(compounds)
    )


def _rows(source: Source) -> Iterator[Entry]:
    table = read_molecules(source.path)
    smiles, name = column(table, SMILES), column(table, NAME if table.find(NAME) else TITLE)
    if smiles is None:
        raise InputError(source, "no column is headed `smiles`")
    return (Entry("" if name is None else " ".join(row[name].split()), row[smiles].strip()) for row in table.rows)
