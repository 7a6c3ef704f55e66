"""Records and compounds as triples."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from urllib.parse import quote

from pyoxigraph import NamedNode, Quad

from chemlore.chemistry.formulae import counts, exact_mass
from chemlore.chemistry.model import Compound
from chemlore.chemistry.structures import Structure
from chemlore.nn.catalogue import Prediction
from chemlore.ontology.graphs import DocumentGraph, Graph
from chemlore.ontology.prose import add_prose
from chemlore.ontology.record import Record
from chemlore.ontology.reports import add_recipe, add_report
from chemlore.ontology.states import ROOM, states
from chemlore.ontology.taxonomy import Taxonomy
from chemlore.ontology.vocabulary import LORE, class_node, compound_iri


def document_quads(record: Record) -> list[Quad]:
    """What the document says, in its own named graph."""
    document, graph = record.document, DocumentGraph(record.document)
    paper = graph.node("", "Document")
    doi = document.doi.lower() if document.doi else None
    graph.add(
        paper,
        identifier=document.id,
        doi=doi,
        patent=document.patent,
        title=document.title,
        year=document.year,
        path=document.path,
    )
    for author in dict.fromkeys(document.authors):
        graph.add(paper, author=author)
    labels = Counter(compound.label for compound in record.compounds if not compound.structure)
    nodes = [_compound(graph, c, number, is_sole=labels[c.label] == 1) for number, c in enumerate(record.compounds, 1)]
    mentioned = record.mentioned()
    for span, index in mentioned.items():
        graph.add(nodes[index], mentionedAt=graph.span(span))
    for recipe in record.recipes:
        add_recipe(graph, recipe, record, nodes)
    for number, finding in enumerate(record.findings(), 1):
        node = graph.derived(f"finding-{number}", "Finding", finding.span)
        graph.add(
            node,
            check=finding.check,
            message=finding.message,
            about=None if finding.compound is None else nodes[finding.compound],
        )
    for span, kind in record.practice:
        graph.add(paper, **{kind: graph.span(span)})
    add_prose(graph, record, nodes)
    return graph.quads


def _compound(graph: DocumentGraph, compound: Compound, number: int, *, is_sole: bool) -> NamedNode:
    if compound.structure:
        node = NamedNode(compound_iri(compound.structure.inchikey))
    else:
        node = graph.node(
            f"compound-{quote(compound.label, safe='')}" if compound.label and is_sole else f"unlabelled-{number}",
            "Compound",
        )
        graph.add(node, name=compound.name)
        if states(compound, graph.text) == {"liquid"}:
            graph.type(node, LORE["Liquid"])
    description = graph.derived(f"description-{number}", "Description", compound.span)
    graph.add(graph.name, describes=description)
    graph.add(description, compound=node, printedName=compound.name, label=compound.label)
    graph.add(description, structureSource=compound.source, note=compound.note)
    for report in compound.reports:
        add_report(graph, node, report)
    return node


def compound_quads(
    structure: Structure, names: Sequence[str], reported: Set[str], prediction: Prediction, taxonomy: Taxonomy
) -> list[Quad]:
    """What is true of a compound in any document, in a named graph of its own.

    The first name is the preferred one. `reported` are its states at room temperature.
    """
    graph = Graph(compound_iri(structure.inchikey))
    node = graph.node("", "Compound")
    graph.add(node, smiles=structure.smiles, inchikey=structure.inchikey, formula=structure.formula)
    if not re.search(r"\.|\[\d", structure.smiles) and structure.formula.isalnum():  # no salt, isotope or ion
        graph.add(node, monoisotopicMass=round(exact_mass(counts(structure.formula)), 5))
    graph.type(node, *map(class_node, taxonomy.classify(structure)))
    if reported == {"liquid"}:
        graph.type(node, LORE["Liquid"])
    for rank, name in enumerate(names):
        graph.add(node, **{"synonym" if rank else "name": name})
    if prediction.note:
        graph.add(node, noPredictionBecause=prediction.note)
    else:
        estimate = graph.node("predicted-mp", "PredictedMeltingPoint")
        graph.add(node, predictedMeltingPoint=estimate)
        graph.add(estimate, celsius=prediction.tm_c, lowCelsius=prediction.low_c, highCelsius=prediction.high_c)
        graph.add(estimate, model=prediction.model)
        if (prediction.low_c or 0) > ROOM[1]:
            graph.type(node, LORE["PredictedSolid"])
    return graph.quads
