"""The SPARQL page, and the SPARQL 1.1 protocol."""

import re

from flask import Blueprint, Response, render_template, request, url_for
from pyoxigraph import QueryResultsFormat, parse_query_results

from chemlore.documents.errors import InputError
from chemlore.ontology.vocabulary import INCHIKEY, compound_iri
from chemlore.output import csv_lines
from chemlore.queries.sparql import Value, describe, stock_queries, to_rows, typed
from chemlore.web.bounded import answer
from chemlore.web.context import attachment, library, paged

blueprint = Blueprint("querying", __name__)

_JSON = "application/sparql-results+json"
_MEDIA_TYPES = [_JSON, "application/sparql-results+xml", "text/csv", "text/tab-separated-values"]
_LONGEST_QUOTE = 300  # characters in a link


@blueprint.route("/sparql", methods=["GET", "POST"])
def endpoint() -> Response:
    query = (
        request.get_data(as_text=True)
        if request.mimetype == "application/sparql-query"
        else request.values.get("query")
    )
    if not query:
        raise InputError("the request", "needs a `query`; this endpoint only reads")
    if {"default-graph-uri", "named-graph-uri"} & set(request.values):
        raise InputError("the request", "give the graphs with FROM in the query")
    media_type, body = answer(library().path, query, {}, request.accept_mimetypes.best_match(_MEDIA_TYPES, _JSON))
    return Response(body, content_type=media_type)


@blueprint.get("/query")
def page() -> str:
    query, wanted = _asked()
    columns, found, text = list[str](), list[dict[str, Value]](), ""
    if query and all(wanted.values()):
        media_type, body = answer(library().path, query, {name: typed(value) for name, value in wanted.items()}, _JSON)
        columns, found = _rows(body) if media_type == _JSON else ([], [])
        text = "" if media_type == _JSON else body.decode()[:100_000]
    stock = {name: describe(source)[1] for name, source in stock_queries().items()}
    return render_template(
        "query.html",
        title="SPARQL",
        query=query,
        wanted=wanted,
        stock=stock,
        columns=columns,
        text=text,
        link=_link,
        **paged(found),
    )


@blueprint.get("/answer.<any(csv, json, sdf, cml):format>")
def download(format: str) -> Response:
    """The rows, or the compounds in them."""
    query, wanted = _asked()
    media_type, body = answer(library().path, query, {name: typed(value) for name, value in wanted.items()}, _JSON)
    if format == "json" or media_type != _JSON:
        return attachment("answer.json" if media_type == _JSON else "answer.ttl", lambda file: file.write(body))
    columns, found = _rows(body)
    if format == "csv":
        lines = csv_lines(columns, (list(row.values()) for row in found))
        return attachment("answer.csv", lambda file: file.writelines(line.encode() for line in lines))
    return attachment(f"answer.{format}", lambda file: library().export(file, format, compounds=found))


def _asked() -> tuple[str, dict[str, str]]:
    """The query, and what has been typed for each parameter."""
    query = request.args.get("query", "").replace("\r\n", "\n") or stock_queries().get(
        request.args.get("stock", ""), ""
    )
    return query, {name: request.args.get(f"${name}", "") for name in describe(query)[0].split(", ") if name}


def _rows(body: bytes) -> tuple[list[str], list[dict[str, Value]]]:
    columns, found = to_rows(parse_query_results(body, QueryResultsFormat.JSON))
    return columns, [dict(zip(columns, row, strict=True)) for row in found]


def _link(row: dict[str, Value], column: str) -> str | None:
    """Where a cell leads: to its compound, or to its paper at the words that the row quotes."""
    cell = str(row[column])
    if key := re.fullmatch(rf"(?:{compound_iri('')})?({INCHIKEY})", cell):
        return url_for("compounds.compound", key=key[1])
    if span := re.fullmatch(r"(urn:chemlore:\S+)#char=(\d+),(\d+)", cell):
        return url_for("papers.paper", iri=span[1], start=span[2], end=span[3], _anchor="here")
    if column == "paper":
        words = str(row.get("text") or row.get("sentence") or "")[:_LONGEST_QUOTE]
        return url_for("papers.paper", id=cell, words=words or None, _anchor="here")
    return None
