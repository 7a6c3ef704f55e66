"""Named graphs under construction."""

from pyoxigraph import NamedNode, Quad

from chemlore.documents.document import Document, Span
from chemlore.ontology.vocabulary import DERIVED_FROM, LORE, TYPE, document_iri, literal

Value = NamedNode | str | int | float | None


def iri_of(document: Document) -> str:
    return document_iri(doi=document.doi, patent=document.patent, path=document.path, row=document.row)


class Graph:
    def __init__(self, iri: str) -> None:
        self.name, self._iri = NamedNode(iri), iri
        self.quads: list[Quad] = []

    def iri(self, suffix: str) -> NamedNode:
        return NamedNode(f"{self._iri}#{suffix}") if suffix else self.name

    def node(self, suffix: str, kind: str) -> NamedNode:
        node = self.iri(suffix)
        self.quads.append(Quad(node, TYPE, LORE[kind], self.name))
        return node

    def type(self, node: NamedNode, *kinds: NamedNode) -> None:
        self.quads += (Quad(node, TYPE, kind, self.name) for kind in kinds)

    def add(self, subject: NamedNode, **facts: Value) -> None:
        for term, value in facts.items():
            if value is not None and value != "":
                self.quads.append(
                    Quad(subject, LORE[term], value if isinstance(value, NamedNode) else literal(value), self.name)
                )


class DocumentGraph(Graph):
    def __init__(self, document: Document) -> None:
        super().__init__(iri_of(document))
        self.text = document.text
        self._spans: dict[Span, NamedNode] = {}

    def span(self, span: Span) -> NamedNode:
        if span not in self._spans:
            node = self._spans[span] = self.node(f"char={span.start},{span.end}", "Span")
            self.add(node, document=self.name, start=span.start, end=span.end, text=span.of(self.text))
        return self._spans[span]

    def derived(self, suffix: str, kind: str, source: Span) -> NamedNode:
        node = self.node(suffix, kind)
        self.quads.append(Quad(node, DERIVED_FROM, self.span(source), self.name))
        return node
