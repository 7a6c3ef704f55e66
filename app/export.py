"""Records in the formats that other programs read."""

import io
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from lxml import etree
from pyoxigraph import Quad, RdfFormat, serialize
from rdkit import Chem

from chemlore.annotated import marked, standalone
from chemlore.chemistry.structures import Structure, molecule_of
from chemlore.cml.reactions import step_list
from chemlore.cml.writer import write_cml
from chemlore.documents.characters import printable
from chemlore.documents.document import Span
from chemlore.documents.errors import InputError
from chemlore.json_lines import json_line
from chemlore.nn.catalogue import DEFAULT_MODEL, Prediction, load_model
from chemlore.ontology.mapping import compound_quads, document_quads
from chemlore.ontology.record import Record
from chemlore.ontology.states import State, states
from chemlore.ontology.taxonomy import Taxonomy
from chemlore.ontology.vocabulary import PREFIXES
from chemlore.output import csv_lines
from chemlore.rmrs.text import to_text
from chemlore.rmrs.xml import to_element
lazy from chemlore.rmrs.mrs import to_simplemrs

RDF_FORMATS = {"nquads": RdfFormat.N_QUADS, "turtle": RdfFormat.TURTLE, "jsonld": RdfFormat.JSON_LD}
_RECORDS_AT_ONCE = 100  # so that the model sees batches
_UNPREDICTED = {"rmrs", "rmrs-text", "mrs", "steps"}

Predictions = dict[str, Prediction]  # by InChIKey
_Annotated = Iterable[tuple[Record | InputError, Predictions]]


def dump(
    records: Iterable[Record | InputError],
    file: BinaryIO,
    format: str,
    *,
    model: str | Path = DEFAULT_MODEL,
    taxonomy: Taxonomy | None = None,
) -> None:
    """Write records as json, cml, rmrs, rmrs-text, mrs, steps, html, sdf, csv, turtle, nquads or jsonld.

    Only `json` has a place for the errors that `extract` gives; the other formats pass over them.
    """
    if format in RDF_FORMATS:
        dump_quads(_quads(annotate(records, model), taxonomy or Taxonomy()), file, format)
    elif format in _WRITERS:
        annotated = ((record, {}) for record in records) if format in _UNPREDICTED else annotate(records, model)
        file.writelines(piece.encode() for piece in _WRITERS[format](annotated))
    else:
        raise InputError(format, f"no such format; use one of {', '.join([*_WRITERS, *RDF_FORMATS])}")


def dump_quads(quads: Iterable[Quad], file: BinaryIO, format: str) -> None:
    statements: Iterable[Any] = (quad.triple for quad in quads) if format == "turtle" else quads
    serialize(statements, file, RDF_FORMATS[format], prefixes=PREFIXES if format == "turtle" else None)


def annotate(records: Iterable[Record | InputError], model: str | Path) -> _Annotated:
    remaining = iter(records)
    while chunk := list(islice(remaining, _RECORDS_AT_ONCE)):
        structures = [[c.structure for c in r.compounds if c.structure] if isinstance(r, Record) else [] for r in chunk]
        smiles = list(dict.fromkeys(structure.smiles for group in structures for structure in group))
        predicted = {p.smiles: p for p in load_model(model).predict(smiles)} if smiles else {}
        for record, group in zip(chunk, structures, strict=True):
            yield record, {structure.inchikey: predicted[structure.smiles] for structure in group}


def _reliable(annotated: _Annotated) -> Iterator[tuple[Record, Predictions]]:
    """The records, with only the predictions that need no qualifying."""
    for record, predictions in annotated:
        if isinstance(record, Record):
            yield record, {key: prediction for key, prediction in predictions.items() if not prediction.note}


def _quads(annotated: _Annotated, taxonomy: Taxonomy) -> Iterator[Quad]:
    """A compound's own graph comes last, since it depends on every document."""
    seen: dict[str, tuple[Structure, str, set[State], Prediction]] = {}
    for record, predictions in annotated:
        if isinstance(record, Record):
            yield from document_quads(record)
            for compound in record.compounds:
                if structure := compound.structure:
                    first = structure, compound.name or "", set[State](), predictions[structure.inchikey]
                    seen.setdefault(structure.inchikey, first)[2].update(states(compound, record.document.text))
    for structure, name, reported, prediction in seen.values():
        yield from compound_quads(structure, [name], reported, prediction, taxonomy)


def _cml(annotated: _Annotated) -> Iterator[str]:
    return write_cml((r.document, r.compounds, r.recipes, predictions) for r, predictions in _reliable(annotated))


def _rmrs(annotated: _Annotated) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<rmrs-list>\n'
    for record, _ in _reliable(annotated):
        for rmrs in record.meanings():
            yield etree.tostring(to_element(rmrs, record.document.id, record.document.text), encoding="unicode") + "\n"
    yield "</rmrs-list>\n"


def _rmrs_text(annotated: _Annotated) -> Iterator[str]:
    for record, _ in _reliable(annotated):
        for rmrs in record.meanings():
            yield f"# {' '.join(record.document.text[rmrs.start : rmrs.end].split())}\n{to_text(rmrs)}\n\n"


def _mrs(annotated: _Annotated) -> Iterator[str]:
    return (f"{to_simplemrs(rmrs)}\n" for record, _ in _reliable(annotated) for rmrs in record.meanings())


def _html(annotated: _Annotated) -> Iterator[str]:
    return standalone(
        marked(record, record.findings(predictions), Span(0, 0)) for record, predictions in _reliable(annotated)
    )


def _steps(annotated: _Annotated) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<recipes>\n'
    for record, _ in _reliable(annotated):
        for recipe in record.recipes:
            element = step_list(recipe, record.document.text)
            element.attrib.update({"document": printable(record.document.id), "start": str(recipe.span.start)})
            yield etree.tostring(element, encoding="unicode") + "\n"
    yield "</recipes>\n"


_COLUMNS = [
    "document",
    "label",
    "name",
    "smiles",
    "inchikey",
    "formula",
    "mp_low_c",
    "mp_high_c",
    "mp_text",
    "predicted_mp_c",
]


def _table(annotated: _Annotated) -> Iterator[list[Any]]:
    """A row for each compound of each document, or for each of its melting points."""
    for record, predictions in _reliable(annotated):
        for compound in record.compounds:
            s = compound.structure
            identity = [
                record.document.id,
                compound.label,
                compound.name,
                *((s.smiles, s.inchikey, s.formula) if s else [None] * 3),
            ]
            predicted = predictions[s.inchikey].tm_c if s and s.inchikey in predictions else None
            measured = [
                [mp.value.low, mp.value.high, mp.span.of(record.document.text)] for mp in compound.melting_points
            ]
            yield from ([*identity, *mp, predicted] for mp in measured or [[None] * 3])


def _sdf(annotated: _Annotated) -> Iterator[str]:
    for row in _table(annotated):
        fields = {
            name: " ".join(str(value).split()) for name, value in zip(_COLUMNS, row, strict=True) if value is not None
        }
        if "smiles" in fields:
            molecule = Chem.Mol(molecule_of(fields["smiles"]))
            for name, value in {"_Name": fields.get("name", "")[:80], **fields}.items():
                molecule.SetProp(name, value)
            text = io.StringIO()
            with Chem.SDWriter(text) as writer:
                writer.write(molecule)
            yield text.getvalue()


_WRITERS: dict[str, Callable[[_Annotated], Iterator[str]]] = {
    "json": lambda annotated: (json_line(*pair) for pair in annotated),
    "cml": _cml,
    "rmrs": _rmrs,
    "rmrs-text": _rmrs_text,
    "mrs": _mrs,
    "steps": _steps,
    "html": _html,
    "sdf": _sdf,
    "csv": lambda annotated: csv_lines(_COLUMNS, _table(annotated)),
}
