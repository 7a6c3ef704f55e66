"""Browsing compounds, and the page of one."""

import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, render_template, request

from chemlore.ontology.vocabulary import class_id, class_node
from chemlore.queries.sparql import Value
from chemlore.web.context import library, paged, rows

blueprint = Blueprint("compounds", __name__)

_ABOUT = tomllib.loads(Path(__file__).with_name("compound.toml").read_text("utf-8"))
_FACETS: dict[str, tuple[Any, str]] = {  # how each is typed, and what it asks of ?c
    "name": (
        str.strip,
        "FILTER EXISTS { ?c lore:name|lore:synonym ?known FILTER CONTAINS(LCASE(?known), LCASE($name)) }",
    ),
    "pattern": (str.strip, "FILTER lore:hasSubstructure(?smiles, $pattern)"),
    "low": (float, "FILTER (?celsius >= $low)"),
    "high": (float, "FILTER (?celsius <= $high)"),
    "yield": (float, 'FILTER EXISTS { ?c lore:property [ lore:kind "yield" ; lore:value ?y ] FILTER (?y >= $yield) }'),
    "since": (int, "FILTER EXISTS { ?d lore:compound ?c . [] lore:describes ?d ; lore:year ?t FILTER (?t >= $since) }"),
    "findings": (bool, "FILTER ($findings && EXISTS { ?f lore:about ?c ; lore:check [] })"),
}


def narrowed(id: str = "", **facets: Value) -> list[dict[str, Any]]:
    """The compounds of a class that pass the facets, those with a melting point first."""
    found = rows(
        f"""SELECT ?key ?smiles ?name (MIN(?celsius) AS ?mp) {{
          ?c {f"a {class_node(id)} ;" if id else ""} lore:inchikey ?key ; lore:smiles ?smiles .
          OPTIONAL {{ ?c lore:name ?name }} OPTIONAL {{ ?c lore:meltingPoint [ lore:celsius ?celsius ] }}
          {" ".join(_FACETS[key][1] for key in facets)} }} GROUP BY ?key ?smiles ?name""",
        **facets,
    )
    return sorted(found, key=lambda row: (row["mp"] is None, (row["name"] or "").lower(), row["key"]))


def class_sizes() -> Counter[str]:
    found = rows("SELECT ?class (COUNT(*) AS ?n) { ?c lore:inchikey [] ; a ?class } GROUP BY ?class")
    return Counter({class_id(row["class"]): row["n"] for row in found})


@blueprint.get("/compounds")
def browse() -> str:
    given = {key: request.args.get(key, None, kind) for key, (kind, _) in _FACETS.items() if request.args.get(key)}
    id, taxonomy = request.args.get("class", ""), library().taxonomy()
    if id and id not in taxonomy.labels:
        abort(404)
    found = narrowed(id, **{key: value for key, value in given.items() if value not in {None, ""}})
    roots = {other for other in taxonomy.labels if not taxonomy.parents[other]}
    around = {"Broader": taxonomy.parents[id] if id else (), "Narrower": taxonomy.children()[id] if id else roots}
    count = "SELECT (COUNT(*) AS ?n) {{ [] a {} }}"
    sized = {
        heading: sorted(
            (taxonomy.labels[other], other, n) for other in ids if (n := rows(count.format(class_node(other)))[0]["n"])
        )
        for heading, ids in around.items()
    }
    label = taxonomy.labels.get(id, "compounds")
    return render_template("compounds.html", title=label[:1].upper() + label[1:], around=sized, **paged(found))


@blueprint.get("/compound/<key>")
def compound(key: str) -> str:
    found = {name: rows(query, key=key) for name, query in _ABOUT.items()}
    (identity,) = found.pop("identity") or abort(404)
    taxonomy = library().taxonomy()
    ids = [id for row in found.pop("types") if (id := class_id(row["type"])) in taxonomy.labels]
    classes = {id: taxonomy.labels[id] for id in sorted(taxonomy.narrowest(ids))}
    return render_template(
        "compound.html", title=identity["name"] or key, key=key, identity=identity, classes=classes, **found
    )
