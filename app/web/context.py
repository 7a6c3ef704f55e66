"""What every page needs."""

import io
from collections.abc import Callable
from typing import Any, BinaryIO

from flask import Response, current_app, request, send_file

from chemlore.library import Library
from chemlore.queries.sparql import Value

PAGE = 60  # items


def library() -> Library:
    found: Library = current_app.config["LIBRARY"]
    return found


def rows(query: str, **parameters: Value) -> list[dict[str, Any]]:
    return library().query(query, **parameters)


def paged(items: list[Any], size: int = PAGE) -> dict[str, Any]:
    """The variables of the `pager` macro, and this page's `items`."""
    page = max(1, request.args.get("page", 1, int))
    return {
        "items": items[(page - 1) * size : page * size],
        "page": page,
        "total": len(items),
        "more": len(items) > page * size,
    }


def attachment(name: str, write: Callable[[BinaryIO], object]) -> Response:
    write(file := io.BytesIO())
    file.seek(0)
    return send_file(file, as_attachment=True, download_name=name.replace(".turtle", ".ttl"))
