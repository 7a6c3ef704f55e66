"""What a document's prose says, as triples: statements, conversions, outcomes, zones and citations."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from pyoxigraph import NamedNode, Quad

from chemlore.documents.document import Span
from chemlore.ontology.graphs import DocumentGraph
from chemlore.ontology.record import Record
from chemlore.ontology.vocabulary import LORE, PREFIXES, document_iri
from chemlore.rmrs.conversions import Conversion, conversions
from chemlore.rmrs.discourse import NOTABLE_ZONES
from chemlore.rmrs.statements import Statement, statements

_CITO = {"cites": "cites", "uses": "usesMethodIn", "contrasts": "discusses", "builds on": "extends"}
_STATEMENTS = {"asserted": "Assertion", "negated": "Denial", "hedged": "Conjecture"}


def add_prose(graph: DocumentGraph, record: Record, nodes: Sequence[NamedNode]) -> None:
    """`nodes` are those of the record's compounds."""
    mentioned = record.mentioned()
    recipes = [
        recipe.span
        for recipe in record.recipes
        if any(a.unit != "%" for member in recipe.participants for a in member.amounts)
    ]
    named = {span: nodes[index] for span, index in mentioned.items()}
    starts = {span.start: node for span, node in named.items()}
    _discourse(graph, record, named)
    for verb in {ep.lemma for rmrs in record.semantics for ep in rmrs.predications if ep.pos == "v"}:
        graph.add(graph.name, usesVerb=verb)
    for rmrs in record.semantics:
        for statement in statements(rmrs, mentioned):
            _statement(graph, statement, nodes)
        before = bisect_left(recipes, (rmrs.end, 0))
        if not (before and recipes[before - 1].end > rmrs.start):  # a recipe's own reading is the better
            for conversion in conversions(rmrs, record.document.text):
                _conversion(graph, conversion, Span(rmrs.start, rmrs.end), starts)


def _statement(graph: DocumentGraph, statement: Statement, nodes: Sequence[NamedNode]) -> None:
    node = graph.derived(f"statement-{statement.verb.start}", _STATEMENTS[statement.polarity], statement.sentence)
    graph.type(node, LORE["Statement"])
    graph.add(node, verb=statement.lemma, attribute=statement.attribute and statement.attribute.of(graph.text))
    for role, indices in ("agent", statement.agents), ("theme", statement.themes), ("involves", statement.others):
        for member in dict.fromkeys(nodes[index] for index in indices):
            graph.add(node, **{role: member})


def _conversion(graph: DocumentGraph, conversion: Conversion, sentence: Span, starts: Mapping[int, NamedNode]) -> None:
    if conversion.polarity != "asserted" or not conversion.reactants:
        return
    node = graph.derived(f"conversion-{conversion.verb.start}", "Conversion", sentence)
    for side, spans in ("from", conversion.reactants), ("to", conversion.products):
        for span in spans:
            graph.add(node, **{side: starts.get(span.start), f"{side}Text": span.of(graph.text)})
    if len(conversion.yields) == 1 and (percent := conversion.yields[0].value):
        graph.add(node, reportedYield=percent.middle)


def _discourse(graph: DocumentGraph, record: Record, mentioned: Mapping[Span, NamedNode]) -> None:
    references = record.document.references
    links = {("cites", reference.doi) for reference in references}
    links |= {(_CITO[c.stance], references[index].doi) for c in record.citations for index in c.references}
    for term, doi in sorted({(term, doi.lower()) for term, doi in links if doi}):
        graph.quads.append(
            Quad(graph.name, NamedNode(PREFIXES["cito"] + term), NamedNode(document_iri(doi=doi)), graph.name)
        )
    for span, zone in zip(record.sentences, record.zones, strict=True):
        if zone in NOTABLE_ZONES:
            graph.add(graph.span(span), zone=zone)
    for outcome in record.outcomes:
        node = graph.derived(f"outcome-{outcome.verb.start}", "Outcome", outcome.sentence)
        graph.add(node, success=outcome.success)
        if not outcome.success:
            graph.type(node, LORE["FailedReaction"])
        for label in outcome.labels:
            graph.add(node, aboutLabel=label)
        for compound in {mentioned[place] for place in outcome.places if place in mentioned}:
            graph.add(node, about=compound)
