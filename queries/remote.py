"""Another SPARQL 1.1 server: asking it, and keeping a copy of a library's graph on it."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import requests
from pyoxigraph import Literal, NamedNode, QueryResultsFormat, RdfFormat, Store, parse_query_results

from chemlore.documents.errors import InputError
from chemlore.ontology.vocabulary import LORE, PREFIXES
from chemlore.queries import functions, sparql
from chemlore.queries.sparql import Results, Value

LEDGER = NamedNode("urn:chemlore:published")  # the graph that lists the others, each with a digest
_TRIPLES_A_REQUEST = 1000  # Virtuoso refuses many more
_ROWS_A_REQUEST = 5000  # and silently cuts an answer at twice this
_PATIENCE = 600  # seconds


class Published(NamedTuple):
    """Counts of named graphs."""

    sent: int
    unchanged: int
    removed: int
    is_union: bool  # whether the server's default graph shows them, as stock queries need


class Server:
    """Without `updates`, they go to `/update` beside a `/query`, and otherwise to the same address."""

    def __init__(self, url: str, updates: str | None = None) -> None:
        self._url, self._updates = url, updates or re.sub(r"/query/?$", "/update", url)
        self._session = requests.Session()

    def evaluate[Answer](
        self, query: str, parameters: Mapping[str, Value], read: Callable[[Results], Answer]
    ) -> Answer:
        text = sparql.filled(query, parameters)
        if used := [name for name in functions.NAMES if f"lore:{name}" in text]:
            raise InputError("the query", f"lore:{used[0]} works only on a library, not on another server")
        missing = (prefix for prefix in PREFIXES if not re.search(rf"(?i)\bPREFIX\s+{prefix}:", text))
        text = "".join(f"PREFIX {prefix}: <{PREFIXES[prefix]}> " for prefix in missing) + text
        response = self._post(self._url, query=text)
        try:
            if "turtle" not in response.headers.get("Content-Type", ""):
                return read(parse_query_results(response.content, QueryResultsFormat.JSON))
            (store := Store()).load(response.content, RdfFormat.TURTLE)
            return read(store.query("CONSTRUCT WHERE { ?s ?p ?o }"))
        except SyntaxError:
            raise InputError(_shown(self._url), "does not answer as a SPARQL endpoint") from None

    def publish(self, store: Store, library: str, *, replace: bool) -> Published:
        """Sends each graph whose digest differs. That is written last, so a stopped run is finished by the next."""
        listed = dict(self._ledger())
        if listed.pop(LEDGER.value, library) != library and not replace:
            raise InputError(_shown(self._url), "holds another chemlore library; --replace puts this one in its place")
        self._post(self._updates, update=_noting(LEDGER, library))
        sent, unchanged, waiting, size = 0, 0, list[str](), 0
        for graph in store.named_graphs():
            lines = sorted(f"{quad.triple} ." for quad in store.quads_for_pattern(None, None, None, graph))
            digest = hashlib.sha256("\n".join(lines).encode()).hexdigest()[:32]
            if listed.pop(graph.value, None) == digest:
                unchanged += 1
                continue
            sent += 1
            for operation, weight in _replacing(graph, lines, digest):
                if size + weight > _TRIPLES_A_REQUEST and waiting:
                    self._post(self._updates, update=" ;\n".join(waiting))
                    waiting, size = [], 0
                waiting.append(operation)
                size += weight
        if waiting:
            self._post(self._updates, update=" ;\n".join(waiting))
        for graph in map(NamedNode, listed):
            self._post(self._updates, update=f"DROP SILENT GRAPH {graph} ; {_unlisting(graph)}")
        is_union = self.evaluate("SELECT * { lore:Compound a ?kind } LIMIT 1", {}, sparql.to_rows)[1]
        return Published(sent, unchanged, len(listed), bool(is_union))

    def _ledger(self) -> Iterator[tuple[str, str]]:
        page = f"""SELECT ?graph ?digest {{ GRAPH {LEDGER} {{ ?graph lore:digest ?digest }}
            FILTER (STR(?graph) > $last) }} ORDER BY STR(?graph) LIMIT {_ROWS_A_REQUEST}"""
        last: Value = ""
        while rows := self.evaluate(page, {"last": last}, sparql.to_rows)[1]:
            yield from ((str(graph), str(digest)) for graph, digest in rows)
            last = rows[-1][0]

    def _post(self, url: str, **form: str) -> requests.Response:
        accepted = {"Accept": "application/sparql-results+json, text/turtle;q=0.5"}
        try:
            response = self._session.post(url, form, headers=accepted, timeout=_PATIENCE)
        except requests.RequestException as error:
            raise InputError(_shown(url), f"cannot be reached ({type(error).__name__})") from None
        if not response.ok:
            raise InputError(_shown(url), f"answered {response.status_code} {response.reason}: {response.text[:300]}")
        return response


def _replacing(graph: Any, lines: list[str], digest: str) -> Iterator[tuple[str, int]]:
    """Operations, each with its weight in triples. The graph is listed first, so that half of one can be removed."""
    yield f"{_noting(graph, 'partial')} ; DROP SILENT GRAPH {graph}", 10
    for start in range(0, len(lines), _TRIPLES_A_REQUEST):
        part = lines[start : start + _TRIPLES_A_REQUEST]
        yield f"INSERT DATA {{ GRAPH {graph} {{ {' '.join(part)} }} }}", len(part)
    yield _noting(graph, digest), 10


def _unlisting(graph: NamedNode) -> str:
    return f"DELETE WHERE {{ GRAPH {LEDGER} {{ {graph} {LORE['digest']} ?old }} }}"


def _noting(graph: NamedNode, digest: str) -> str:
    return f"{_unlisting(graph)} ; INSERT DATA {{ GRAPH {LEDGER} {{ {graph} {LORE['digest']} {Literal(digest)} }} }}"


def _shown(url: str) -> str:
    """Without any password."""
    return re.sub(r"[^/]*@", "", url)
