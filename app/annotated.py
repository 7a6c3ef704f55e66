"""A document's text with its compounds, data, steps and findings marked, as HTML."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from chemlore.chemistry.model import Finding
from chemlore.documents.document import Document, Span
from chemlore.ontology.record import Record
from chemlore.rmrs.discourse import NOTABLE_ZONES

TEMPLATES = Path(__file__).parent / "web/templates"
STYLE = Markup((TEMPLATES / "style.css").read_text(encoding="utf-8"))


class Mark(NamedTuple):
    span: Span
    kind: str  # a class in the style sheet
    note: str = ""
    inchikey: str = ""


class Piece(NamedTuple):
    start: int
    text: str
    marks: list[Mark]


class Marked(NamedTuple):
    document: Document
    findings: list[Finding]
    blocks: list[tuple[str, list[Piece]]]
    meanings: dict[int, int]  # where each sentence that has an RMRS starts, by its end
    here: Span


def marked(record: Record, findings: list[Finding], here: Span) -> Marked:
    """`here` is a stretch to highlight."""
    document = record.document
    marks = sorted([*_marks(record), *(Mark(f.span, "finding", f.message) for f in findings), Mark(here, "here")])
    spans = [*(mark.span for mark in marks), *(Span(start, end) for start, end, _ in document.blocks)]
    meanings = {rmrs.end: rmrs.start for rmrs in record.semantics}
    edges = sorted({edge for span in spans for edge in (span.start, span.end)} | meanings.keys())
    pieces, waiting, active = [], marks[::-1], list[Mark]()
    for start, end in pairwise(edges):
        while waiting and waiting[-1].span.start <= start:
            active.append(waiting.pop())
        active = [mark for mark in active if mark.span.end > start]
        pieces.append(Piece(start, document.text[start:end], active[:]))
    pieces.reverse()
    blocks = []
    for start, end, kind in document.blocks:
        own = []
        while pieces and pieces[-1].start < end:
            own.append(pieces.pop())
        blocks.append((str(kind), [piece for piece in own if piece.start >= start]))
    return Marked(document, findings, blocks, meanings, here)


def _marks(record: Record) -> Iterator[Mark]:
    for mention in record.mentions + record.labels:
        structure = None if mention.compound is None else record.compounds[mention.compound].structure
        yield Mark(
            Span(mention.start, mention.end), "name", *((structure.smiles, structure.inchikey) if structure else ())
        )
    for compound in record.compounds:
        yield from (
            Mark(report.span, "data", f"of {compound.name or compound.label or 'an unidentified compound'}")
            for report in compound.reports
        )
    yield from (
        Mark(step.span, "step", f"{step.action} ({step.phase})") for recipe in record.recipes for step in recipe.steps
    )
    for outcome in record.outcomes:
        yield Mark(
            outcome.sentence,
            *(("success", "a reaction that worked") if outcome.success else ("failure", "a reaction that failed")),
        )
    zoned = zip(record.sentences, record.zones, strict=True)
    yield from (Mark(span, zone, zone) for span, zone in zoned if zone and zone in NOTABLE_ZONES)
    yield from (Mark(span, style) for style, spans in record.document.styles.items() for span in spans)


def standalone(papers: Iterable[Marked]) -> Iterator[str]:
    """One file that needs no other."""
    template = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True).get_template("paper.html")
    return template.generate(title="Checked by chemlore", papers=papers, style=STYLE)
