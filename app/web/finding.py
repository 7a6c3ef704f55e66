"""The search box, and search by meaning."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from flask import Blueprint, render_template, request

from chemlore.chemistry.names import resolve
from chemlore.chemistry.structures import is_smiles, structure_of
from chemlore.documents.errors import InputError
from chemlore.web.compounds import cards, narrowed
from chemlore.web.context import library, paged, rows

blueprint = Blueprint("finding", __name__)

_SHOWN = 8


@blueprint.get("/find")
def find() -> str:
    """The words are tried in every sense, since CO or "heat" may be meant in several."""
    words, taxonomy = " ".join(request.args.get("q", "").split()), library().taxonomy()
    structure = resolve(words).structure or (structure_of(words) if is_smiles(words) else None)
    exact = "SELECT * { ?c lore:inchikey $key, ?key ; lore:smiles ?smiles OPTIONAL { ?c lore:name ?name } }"
    id = taxonomy.find(words)
    return render_template(
        "find.html",
        title=words or "Search",
        kind=id and (id, taxonomy.labels[id]),
        exact=rows(exact, key=structure.inchikey if structure else words),
        named=cards(_first(lambda: narrowed(name=words) if len(words) > 2 else ())),
        containing=cards(_first(lambda: narrowed(pattern=words))),
        sentences=_first(lambda: library().search(words)),
    )


@blueprint.get("/search")
def search() -> str:
    pattern = request.args.get("pattern", "").strip()
    return render_template(
        "search.html", title="Search by meaning", **paged(list(library().search(pattern)) if pattern else [])
    )


def _first(sense: Callable[[], Iterable[Any]]) -> list[Any]:
    try:
        return list(islice(sense(), _SHOWN))
    except InputError:  # the words cannot be meant in this sense
        return []
