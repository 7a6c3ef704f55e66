"""Part of a library, for export: one paper, or the compounds in a query's answer."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from chemlore.documents.errors import InputError
from chemlore.ontology.record import Record
from chemlore.queries.sparql import Value

Rows = list[dict[str, Value]]
_KNOWN_AS = "SELECT * { ?iri lore:inchikey ?key ; lore:smiles ?smiles OPTIONAL { ?iri lore:name ?name } }"


def paper_iris(paper: str, query: Callable[..., Rows]) -> list[str]:
    rows = query("SELECT ?iri { ?iri lore:identifier ?id FILTER (LCASE(?id) = LCASE($id)) } ORDER BY ?iri", id=paper)
    if not rows:
        raise InputError(paper, "not in the library; `chemlore query papers` lists what is")
    return [str(row["iri"]) for row in rows]


def compounds_in(rows: Iterable[Mapping[str, Value]], query: Callable[..., Rows]) -> set[Value]:
    """InChIKeys. A cell may be a compound, its InChIKey or its SMILES; in a row with none of these, its name."""
    known = query(_KNOWN_AS)
    keys = {row[column]: row["key"] for row in known for column in ("iri", "key", "smiles")}
    names = {row["name"]: row["key"] for row in known if row["name"]}
    found = set[Value]()
    for row in rows:
        # A bare N or O in some other column is no molecule.
        cells = [cell for column, cell in row.items() if len(str(cell)) > 2 or column in {"smiles", "structure"}]
        found |= {keys[c] for c in cells if c in keys} or {names[c] for c in [row.get("name")] if c in names}
    if not found:
        raise InputError("the query", "its answer holds no compound, InChIKey, SMILES or `name` of the library")
    return found


def restricted(records: Iterable[Record], keys: set[Value]) -> Iterator[Record]:
    """Each document that has any of the compounds, with their data and nothing else."""
    for record in records:
        if kept := tuple(c for c in record.compounds if c.structure and c.structure.inchikey in keys):
            yield Record(record.document, kept)
