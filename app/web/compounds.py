"""Browsing compounds, and the page of one."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, render_template, request

from chemlore.ontology.vocabulary import class_id, class_node, compound_iri
from chemlore.queries.sparql import Value
from chemlore.web.context import library, paged, rows

blueprint = Blueprint("compounds", __name__)

_ABOUT = tomllib.loads(Path(__file__).with_name("compound.toml").read_text("utf-8"))
_MELTS = "?c lore:meltingPoint [ lore:celsius ?t ]"
# How each is typed, and what it asks of ?c. Each is a query of its own: as one, the store plans them quadratically.
_FACETS: dict[str, tuple[Any, str]] = {
    "name": (str.strip, "?c lore:name|lore:synonym ?known FILTER CONTAINS(LCASE(?known), LCASE($name))"),
    "pattern": (str.strip, "?c lore:smiles ?smiles FILTER lore:hasSubstructure(?smiles, $pattern)"),
    "low": (float, f"{_MELTS} FILTER (?t >= $low)"),
    "high": (float, f"{_MELTS} FILTER (?t <= $high)"),
    "yield": (float, '?p lore:kind "yield" ; lore:value ?y . ?c lore:property ?p FILTER (?y >= $yield)'),
    "since": (int, "?d lore:year ?year ; lore:describes [ lore:compound ?c ] FILTER (?year >= $since)"),
    "findings": (bool, "[] lore:check [] ; lore:about ?c FILTER ($findings)"),
}
_CARD = """SELECT ?key ?smiles ?name (MIN(?t) AS ?mp) {{ {c} lore:inchikey ?key ; lore:smiles ?smiles
    OPTIONAL {{ {c} lore:name ?name }} OPTIONAL {{ {c} lore:meltingPoint [ lore:celsius ?t ] }} }}
    GROUP BY ?key ?smiles ?name"""


def narrowed(id: str = "", **facets: Value) -> list[str]:
    """The IRIs of the compounds of a class that pass the facets, those with a melting point first."""

    def passing(pattern: str, /, **parameters: Value) -> set[str]:
        return {row["c"] for row in rows(f"SELECT DISTINCT ?c {{ {pattern} }}", **parameters)}

    sets = [passing(_FACETS[key][1], **{key: value}) for key, value in facets.items()]
    sets += [passing(f"?c a {class_node(id)}" if id else "?c lore:inchikey []")] if id or not sets else []
    measured = passing("?c lore:meltingPoint []")
    found = (iri for iri in set.intersection(*sets) if iri.startswith(compound_iri("")))
    return sorted(found, key=lambda iri: (iri not in measured, iri))


def cards(iris: Iterable[str]) -> list[dict[str, Any]]:
    return [row for iri in iris for row in rows(_CARD.format(c=f"<{iri}>"))]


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
    listed = paged(found)
    return render_template(
        "compounds.html", title=label[:1].upper() + label[1:], around=sized, shown=cards(listed["items"]), **listed
    )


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


@blueprint.get("/analogues")
def analogues() -> str:
    """A frame of the compound's page, which so need not wait for a search of the whole library."""
    found = rows(
        """SELECT ?c { ?c lore:smiles ?smiles BIND (lore:similarity(?smiles, $own) AS ?similarity)
        FILTER (?similarity > 0.35 && ?smiles != $own) } ORDER BY DESC(?similarity) LIMIT 4""",
        own=request.args["smiles"],
    )
    return render_template("analogues.html", shown=cards(row["c"] for row in found))
