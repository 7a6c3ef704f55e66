"""Reactions as schemes, and the route to a compound."""

from typing import Any
from urllib.parse import quote

from flask import Blueprint, render_template, request

from chemlore.ontology.vocabulary import compound_iri
from chemlore.web.context import paged, rows

blueprint = Blueprint("reactions", __name__)

_SOURCE = """?r prov:wasDerivedFrom ?span . ?span lore:start ?start ; lore:end ?end ; lore:document ?document .
  ?document lore:identifier ?paper OPTIONAL { ?r lore:yieldPercent ?yield }"""
_LONGEST_ROUTE = 60  # reactions


@blueprint.get("/reactions")
def browse() -> str:
    kinds = rows("""SELECT ?label (COUNT(*) AS ?n) { ?r lore:reactionSmiles [] ; a/rdfs:label ?label }
        GROUP BY ?label ORDER BY DESC(?n) ?label""")
    given = {"label": label} if (label := request.args.get("class")) else {}
    kind = "?class rdfs:label $label . ?r a ?class ." if given else ""
    found = rows(f"SELECT * {{ {kind} ?r lore:reactionSmiles ?smiles . {_SOURCE} }} ORDER BY ?paper ?start", **given)
    return render_template("reactions.html", title=label or "Reactions", kinds=kinds, **paged(found))


@blueprint.get("/route/<key>")
def route(key: str) -> str:
    """Within one document, since a join across papers would be a route that nobody ran."""
    maker = (
        """SELECT * { ?r lore:product MADE . """
        + _SOURCE
        + """ FILTER (STR(?document) = $iri)
        OPTIONAL { ?r lore:reactionSmiles ?smiles } OPTIONAL { MADE lore:name ?name } } ORDER BY ?start LIMIT 1"""
    )
    steps: list[dict[str, Any]] = []
    waiting, seen = [compound_iri(quote(key, safe=""))], set()
    while waiting and len(steps) < _LONGEST_ROUTE:
        for step in rows(maker.replace("MADE", f"<{waiting.pop()}>"), iri=request.args["iri"]):
            if step["r"] not in seen:
                seen.add(step["r"])
                steps.append(step)
                waiting += [row["c"] for row in rows(f"SELECT ?c {{ <{step['r']}> lore:reactant ?c }} ORDER BY ?c")]
    return render_template("reactions.html", title="Route", kinds=(), **paged(steps[::-1]))
