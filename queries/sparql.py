"""Read-only, offline SPARQL over the union of a store's graphs."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pyoxigraph import (
    Literal,
    NamedNode,
    QueryBoolean,
    QueryResultsFormat,
    QuerySolutions,
    QueryTriples,
    RdfFormat,
    Store,
)

from chemlore.documents.errors import InputError
from chemlore.ontology.vocabulary import PREFIXES, literal
from chemlore.queries.fingerprints import Fingerprints
from chemlore.queries.functions import StructureFunctions

MAX_QUERY = 100_000  # characters
MAX_NESTING = 100
STOCK = Path(__file__).with_name("stock")

Results = QuerySolutions | QueryBoolean | QueryTriples
Value = str | int | float | bool | None

_QUOTED = (  # long strings, strings, IRIs and comments
    r'"""(?:[^\\]|\\.)*?"""'
    r"|'''(?:[^\\]|\\.)*?'''"
    r'|"(?:[^"\\\n]|\\.)*"'
    r"|'(?:[^'\\\n]|\\.)*'"
    r'|<[^<>"{}|^`\\\s]*>|#.*'
)
_PARAMETER = re.compile(rf"{_QUOTED}|\$(\w+)")
_BRACKET = re.compile(rf"{_QUOTED}|([({{\[])|([)}}\]])")
_DECLARED = re.compile(r"^# param (\w+)$", re.M)
_NUMBERS = {
    PREFIXES["xsd"] + name: kind
    for name, kind in (("integer", int), ("decimal", float), ("double", float), ("float", float))
}


@cache
def stock_queries() -> dict[str, str]:
    """{name: text}. The first line of each describes it, and `# param NAME` lines declare its parameters."""
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(STOCK.glob("*.rq"))}


def describe(stock: str) -> tuple[str, str]:
    """A stock query's parameters, and what it answers."""
    return ", ".join(_DECLARED.findall(stock)), stock.partition("\n")[0].removeprefix("# ")


def typed(text: str) -> Value:
    """A parameter as typed on the command line: a number if it looks like one, unless it is in double quotes."""
    if re.fullmatch(r"-?\d{1,15}(?:\.\d+)?", text):
        return float(text) if "." in text else int(text)
    return text[1:-1] if re.fullmatch(r'"[^"]*"', text) else text


def filled(query: str, parameters: Mapping[str, Value]) -> str:
    """The text to run, of a query or of a stock query's name."""
    stock = stock_queries()
    if query not in stock and "{" not in query and len(query.split()) < 2:
        raise InputError(query or '""', f"not SPARQL, a file or a stock query ({', '.join(stock)})")
    _check_size(query)
    return _fill(stock.get(query, query), parameters)


def run[Answer](store: Store, index: Path | None, sparql: str, read: Callable[[Results], Answer]) -> Answer:
    """What `read` makes of the results. It must consume them, since they are computed only as they are read."""
    functions = StructureFunctions(fingerprints := Fingerprints(index))
    options: dict[str, Any] = {"prefixes": PREFIXES, "custom_functions": functions.table()}
    try:
        if _has_keyword(sparql, "service", options):
            raise InputError("the query", "SERVICE is not allowed, since chemlore never reaches the network")
        # The union flag would override FROM.
        answer = read(
            store.query(sparql, use_default_graph_as_union=not _has_keyword(sparql, "from", options), **options)
        )
    except SyntaxError as error:
        raise InputError("the query", _explain(sparql, error)) from None
    except RuntimeError as error:
        raise InputError("the query", error) from None
    finally:
        fingerprints.close()
    functions.check()
    return answer


def to_rows(results: Results) -> tuple[list[str], list[list[Value]]]:
    """The columns, and rows of Python values."""
    if isinstance(results, QueryBoolean):
        return ["answer"], [[bool(results)]]
    columns = (
        [v.value for v in results.variables]
        if isinstance(results, QuerySolutions)
        else ["subject", "predicate", "object"]
    )
    return columns, [[_value(term) for term in row] for row in results]


def to_json(results: Results) -> bytes:
    """The W3C results format, or JSON-LD for the triples of CONSTRUCT and DESCRIBE."""
    if isinstance(results, QueryTriples):
        return results.serialize(format=RdfFormat.JSON_LD) or b""
    return results.serialize(format=QueryResultsFormat.JSON) or b""


def _value(term: object) -> Value:
    if not isinstance(term, Literal):
        return term.value if isinstance(term, NamedNode) else None if term is None else str(term)
    if term.datatype.value == PREFIXES["xsd"] + "boolean":
        return term.value == "true"
    try:
        value: Value = _NUMBERS.get(term.datatype.value, str)(term.value)
    except ValueError:
        return term.value
    return value


def _check_size(sparql: str) -> None:
    """The store's parser is recursive, and would overflow its stack."""
    if len(sparql) > MAX_QUERY:
        raise InputError("the query", f"longer than the limit of {MAX_QUERY:,} characters")
    depth = 0
    for opening, closing in _BRACKET.findall(sparql):
        depth += len(opening) - len(closing)
        if depth > MAX_NESTING:
            raise InputError("the query", f"nested deeper than the limit of {MAX_NESTING}")


def _fill(sparql: str, parameters: Mapping[str, Value]) -> str:
    """With each `$name` as a literal, so that a value can never become part of the query's syntax."""
    values = {name: value for name, value in parameters.items() if value is not None}
    if missing := sorted(set(_DECLARED.findall(sparql)) - values.keys()):
        raise InputError("the query", f"needs --param {missing[0]}=VALUE")
    if unused := sorted(parameters.keys() - set(_PARAMETER.findall(sparql))):
        raise InputError("the query", f"has no parameter ${unused[0]}")
    return _PARAMETER.sub(lambda found: str(literal(values[found[1]])) if found[1] in values else found[0], sparql)


def _has_keyword(sparql: str, keyword: str, options: dict[str, Any]) -> bool:
    """Asks the real parser: misspelling the word everywhere breaks a query only where it is a keyword."""
    misspelt, count = re.subn(keyword, lambda found: found[0][:-1] + "Q", sparql, flags=re.I)
    try:
        if count:
            Store().query(misspelt, **options)
    except SyntaxError as error:
        if keyword == "service" and not re.search(rf"(?<![\w?$:/#-]){keyword}", re.sub(_QUOTED, "", sparql), re.I):
            raise error  # an ordinary mistake, which must not be reported as something else
        return True
    return False


def _explain(sparql: str, error: SyntaxError) -> str:
    if re.search(r"^\s*(?:INSERT|DELETE|DROP|CLEAR|LOAD|CREATE)\b", sparql, re.I | re.M):
        return "only reading is allowed; a library changes through `chemlore ingest` and `chemlore remove`"
    if place := re.match(r"error at (\d+):(\d+): (.*)", str(error), re.S):
        line = sparql.split("\n")[int(place[1]) - 1]
        column = int(place[2])
        cause = "an undeclared prefix" if "Prefix not found" in place[3] else "not valid SPARQL"
        return f"{cause} at line {place[1]}, column {column}, near `{line[max(0, column - 25) : column + 15].strip()}`"
    return str(error)
