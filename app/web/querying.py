"""The SPARQL page, and the SPARQL 1.1 protocol."""

import json
from typing import Any

from flask import Blueprint, Response, render_template, request

from chemlore.documents.errors import InputError
from chemlore.queries.sparql import describe, stock_queries, typed
from chemlore.web.bounded import answer
from chemlore.web.context import library, paged

blueprint = Blueprint("querying", __name__)

_JSON = "application/sparql-results+json"
_MEDIA_TYPES = [_JSON, "application/sparql-results+xml", "text/csv", "text/tab-separated-values"]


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
    stock = stock_queries()
    query = request.args.get("query") or stock.get(request.args.get("stock", ""), "")
    wanted = {name: request.args.get(f"${name}", "") for name in describe(query)[0].split(", ") if name}
    columns, found, text = [], [], ""
    if query and all(wanted.values()):
        media_type, body = answer(library().path, query, {name: typed(value) for name, value in wanted.items()}, _JSON)
        results: Any = json.loads(body) if media_type == _JSON else {"boolean": body.decode()[:100_000]}
        columns, found = results.get("head", {}).get("vars", []), results.get("results", {}).get("bindings", [])
        text = str(results.get("boolean", ""))
    described = {name: describe(source)[1] for name, source in stock.items()}
    return render_template(
        "query.html",
        title="SPARQL",
        query=query,
        wanted=wanted,
        stock=described,
        columns=columns,
        text=text,
        **paged(found),
    )
