"""The citation map: a picture of each school of thought."""

from typing import Any

import networkx as nx
from flask import Blueprint, render_template

from chemlore.schools import School, doi_of
from chemlore.web.context import library, paged

blueprint = Blueprint("citations", __name__)

_MOST_DRAWN = 150  # works of a school


@blueprint.get("/citations")
def page() -> str:
    listed = paged(library().schools(), size=10)
    return render_template("citations.html", title="Citations", maps=list(map(_map, listed["items"])), **listed)


def _map(school: School) -> dict[str, Any]:
    """The best-linked works, each with a place between -1 and 1."""
    held, whole = {paper["document"]: paper for paper in school.papers}, school.graph
    graph = whole.subgraph(sorted(whole, key=lambda node: (-whole.degree[node], node))[:_MOST_DRAWN])
    places = nx.spring_layout(graph, seed=0)
    return {
        "school": school,
        "works": [(*places[node], graph.degree[node], held.get(node), doi_of(node)) for node in graph],
        "links": [(*places[one], *places[other]) for one, other in graph.edges],
    }
