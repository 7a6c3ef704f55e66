"""What every page needs."""

from typing import Any

from flask import current_app, request

from chemlore.library import Library
from chemlore.queries.sparql import Value

PAGE = 60  # items


def library() -> Library:
    found: Library = current_app.config["LIBRARY"]
    return found


def rows(query: str, **parameters: Value) -> list[dict[str, Any]]:
    return library().query(query, **parameters)


def paged(items: list[Any]) -> dict[str, Any]:
    """The variables of the `pager` macro, and this page's `items`."""
    page = max(1, request.args.get("page", 1, int))
    return {
        "items": items[(page - 1) * PAGE : page * PAGE],
        "page": page,
        "total": len(items),
        "more": len(items) > page * PAGE,
    }
