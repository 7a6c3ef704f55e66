"""Runs a visitor's query in a process of its own, since the store cannot be interrupted."""

import io
import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyoxigraph import QueryResultsFormat, QueryTriples, RdfFormat

from chemlore.documents.errors import InputError
from chemlore.library import Library
from chemlore.queries.sparql import Results, Value

MAX_SECONDS = 30
MAX_BYTES = 50_000_000
_MAX_MEMORY = 4 * 2**30
_REFUSED = 3  # an exit status


class LimitError(InputError):
    pass


def answer(library: Path, query: str, parameters: Mapping[str, Value], media_type: str) -> tuple[str, bytes]:
    """The media type and body. Triples come as Turtle, whatever was asked for."""
    request = json.dumps([str(library), query, parameters, media_type]).encode()
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__], input=request, capture_output=True, timeout=MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise LimitError("the query", f"stopped at the limit of {MAX_SECONDS} s") from None
    if done.returncode == _REFUSED:
        raise InputError(*json.loads(done.stderr.splitlines()[-1]))
    if done.returncode:
        raise LimitError(
            "the query", f"its answer passed the limit of {MAX_BYTES // 10**6} MB, or it ran out of memory"
        )
    kind, _, body = done.stdout.partition(b"\n")
    return kind.decode(), body


class _Capped(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() > MAX_BYTES:
            raise MemoryError
        return super().write(data)


def _main() -> None:
    library, query, parameters, media_type = json.load(sys.stdin)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))

    def serialised(results: Results) -> bytes:
        format: Any = (
            RdfFormat.TURTLE if isinstance(results, QueryTriples) else QueryResultsFormat.from_media_type(media_type)
        )
        results.serialize(body := _Capped(), format)
        return f"{format.media_type}\n".encode() + body.getvalue()

    try:
        sys.stdout.buffer.write(Library(library).evaluate(query, parameters, serialised))
    except InputError as error:
        print(json.dumps(error.args), file=sys.stderr)
        sys.exit(_REFUSED)


if __name__ == "__main__":
    _main()
