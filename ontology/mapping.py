"""Records and compounds as triples."""

from collections.abc import Sequence
from urllib.parse import quote

from pyoxigraph import NamedNode, Quad

from chemlore.chemistry.model import Compound, MeltingPoint, Spectrum
from chemlore.chemistry.structures import Structure
from chemlore.documents.document import Document, Span
from chemlore.nn.catalogue import Prediction
from chemlore.ontology.record import Record
from chemlore.ontology.vocabulary import DERIVED_FROM, LORE, TYPE, compound_iri, document_iri, literal
from chemlore.rmrs.statements import statements

_STATEMENTS = {"asserted": "Assertion", "negated": "Denial", "hedged": "Conjecture"}

_Value = NamedNode | str | int | float | None


def iri_of(document: Document) -> str:
    return document_iri(doi=document.doi, patent=document.patent, path=document.path, row=document.row)


class _Graph:
    def __init__(self, iri: str) -> None:
        self.name = NamedNode(iri)
        self.quads: list[Quad] = []

    def node(self, suffix: str, kind: str) -> NamedNode:
        node = NamedNode(f"{self.name.value}#{suffix}") if suffix else self.name
        self.quads.append(Quad(node, TYPE, LORE[kind], self.name))
        return node

    def add(self, subject: NamedNode, **facts: _Value) -> None:
        for term, value in facts.items():
            if value is not None and value != "":
                target = value if isinstance(value, NamedNode) else literal(value)
                self.quads.append(Quad(subject, LORE[term], target, self.name))


class _DocumentGraph(_Graph):
    def __init__(self, document: Document) -> None:
        super().__init__(iri_of(document))
        self._text = document.text
        self._spans: dict[Span, NamedNode] = {}

    def span(self, span: Span) -> NamedNode:
        if span not in self._spans:
            node = self._spans[span] = self.node(f"char={span.start},{span.end}", "Span")
            self.add(node, document=self.name, start=span.start, end=span.end, text=span.of(self._text))
        return self._spans[span]

    def derived(self, suffix: str, kind: str, source: Span) -> NamedNode:
        node = self.node(suffix, kind)
        self.quads.append(Quad(node, DERIVED_FROM, self.span(source), self.name))
        return node


def document_quads(record: Record) -> list[Quad]:
    """What the document says, in its own named graph."""
    document, graph = record.document, _DocumentGraph(record.document)
    paper = graph.node("", "Document")
    doi = document.doi.lower() if document.doi else None
    graph.add(paper, identifier=document.id, doi=doi, title=document.title, year=document.year, path=document.path)
    for author in dict.fromkeys(document.authors):
        graph.add(paper, author=author)
    nodes = [_compound(graph, compound, number) for number, compound in enumerate(record.compounds, 1)]
    mentioned = {Span(m.start, m.end): m.compound for m in record.mentions + record.labels if m.compound is not None}
    for span, index in mentioned.items():
        graph.add(nodes[index], mentionedAt=graph.span(span))
    for rmrs in record.semantics:
        for statement in statements(rmrs, mentioned):
            node = graph.derived(
                f"statement-{statement.verb.start}", _STATEMENTS[statement.polarity], statement.sentence
            )
            graph.quads.append(Quad(node, TYPE, LORE["Statement"], graph.name))
            graph.add(node, verb=statement.lemma)
            for role, indices in (
                ("agent", statement.agents),
                ("theme", statement.themes),
                ("involves", statement.others),
            ):
                for member in dict.fromkeys(nodes[index] for index in indices):
                    graph.add(node, **{role: member})
    return graph.quads


def _compound(graph: _DocumentGraph, compound: Compound, number: int) -> NamedNode:
    if compound.structure:
        node = NamedNode(compound_iri(compound.structure.inchikey))
    else:
        node = graph.node(
            f"compound-{quote(compound.label, safe='')}" if compound.label else f"unlabelled-{number}", "Compound"
        )
        graph.add(node, name=compound.name)
    description = graph.derived(f"description-{number}", "Description", compound.span)
    graph.add(graph.name, describes=description)
    graph.add(description, compound=node, printedName=compound.name, label=compound.label)
    graph.add(description, structureSource=compound.source, note=compound.note)
    for report in compound.melting_points:
        graph.add(node, meltingPoint=_melting_point(graph, report))
    for spectrum in compound.spectra:
        graph.add(node, spectrum=_spectrum(graph, spectrum))
    return node


def _melting_point(graph: _DocumentGraph, report: MeltingPoint) -> NamedNode:
    node, value = graph.derived(f"mp-{report.span.start}", "MeltingPoint", report.span), report.value
    graph.add(node, celsius=value.middle, lowCelsius=value.low, highCelsius=value.high, decomposes=report.decomposes)
    graph.add(node, literatureCelsius=report.literature.middle if report.literature else None)
    return node


def _spectrum(graph: _DocumentGraph, spectrum: Spectrum) -> NamedNode:
    node = graph.derived(f"nmr-{spectrum.span.start}", "NMRSpectrum", spectrum.span)
    graph.add(node, nucleus=spectrum.nucleus, megahertz=spectrum.mhz, solvent=spectrum.solvent)
    for number, peak in enumerate(spectrum.peaks, 1):
        signal = graph.node(f"nmr-{spectrum.span.start}-{number}", "Peak")
        graph.add(node, peak=signal)
        graph.add(signal, shift=peak.shift, lowShift=peak.low, highShift=peak.high, integral=peak.integral)
        graph.add(signal, multiplicity=peak.multiplicity, assignment=peak.assignment)
        for coupling in dict.fromkeys(peak.j):
            graph.add(signal, coupling=coupling)
    for span in spectrum.unread:
        graph.add(node, unreadPeak=graph.span(span))
    return node


def compound_quads(structure: Structure, names: Sequence[str], prediction: Prediction) -> list[Quad]:
    """What is true of a compound in any document, in a named graph of its own. The first name is the preferred one."""
    graph = _Graph(compound_iri(structure.inchikey))
    node = graph.node("", "Compound")
    graph.add(node, smiles=structure.smiles, inchikey=structure.inchikey, formula=structure.formula)
    for rank, name in enumerate(names):
        graph.add(node, **{"synonym" if rank else "name": name})
    if prediction.note:
        graph.add(node, noPredictionBecause=prediction.note)
    else:
        estimate = graph.node("predicted-mp", "PredictedMeltingPoint")
        graph.add(node, predictedMeltingPoint=estimate)
        graph.add(estimate, celsius=prediction.tm_c, lowCelsius=prediction.low_c, highCelsius=prediction.high_c)
        graph.add(estimate, model=prediction.model)
    return graph.quads
