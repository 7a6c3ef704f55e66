"""Schools of thought: communities in the graph of papers and what they cite."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

import networkx as nx

from chemlore.ontology.vocabulary import document_iri

# A paper that builds on another has two links to it, and so stands closer.
LINKS = """SELECT ?document ?cited (COUNT(*) AS ?weight) { ?document cito:cites|cito:extends|cito:usesMethodIn ?cited }
GROUP BY ?document ?cited ORDER BY ?document ?cited"""
PAPERS = """SELECT * { ?document a lore:Document ; lore:identifier ?paper
OPTIONAL { ?document lore:title ?title } OPTIONAL { ?document lore:year ?year } }"""
_FOUNDATIONS = 3

Rows = Iterable[Mapping[str, Any]]


class School(NamedTuple):
    papers: list[Mapping[str, Any]]  # `document`, `paper`, `title` and `year` of each, oldest first
    foundations: list[str]  # the DOIs that most of them cite
    graph: Any  # for networkx: its papers, and the works that at least two papers cite


def schools(papers: Rows, links: Rows) -> list[School]:
    """Largest first. Cited works are nodes too, since joining each pair of their citers would be quadratic."""
    held, graph = {row["document"]: row for row in papers}, nx.Graph()
    graph.add_weighted_edges_from(
        (r["document"], r["cited"], r["weight"]) for r in links if r["document"] != r["cited"]
    )
    graph.remove_nodes_from([node for node, degree in graph.degree if degree < 2 and node not in held])
    found = []
    for nodes in nx.community.louvain_communities(graph, seed=0) if graph.edges else ():
        own = graph.subgraph(sorted(nodes))
        members = sorted((held[node] for node in nodes & held.keys()), key=lambda row: (row["year"] or 0, row["paper"]))
        cited = sorted(nodes - held.keys(), key=lambda node: (-own.degree[node], node))[:_FOUNDATIONS]
        if len(members) > 1:
            found.append(School(members, [doi_of(iri) for iri in cited], own))
    return sorted(found, key=lambda school: (-len(school.papers), school.papers[0]["paper"]))


def doi_of(iri: str) -> str:
    return unquote(iri.removeprefix(document_iri(doi="_")[:-1]))
