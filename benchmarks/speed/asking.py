"""Times every stock query and page on two libraries, and the stock queries on rdflib's engine.

python benchmarks/speed/asking.py SMALL_LIBRARY LARGE_LIBRARY
"""

import io
import multiprocessing
import sys
import time
from urllib.parse import urlencode

import rdflib
from pebble import ProcessPool

from chemlore import Library
from chemlore.ontology.vocabulary import PREFIXES
from chemlore.queries import functions, sparql
from chemlore.web.server import create_app

PATIENCE = 60  # seconds; a query that takes longer counts as this
ANILIDE, ANILINE = "CC(=O)Nc1ccccc1", "Nc1ccccc1"
PARAMETERS = {
    "analogues": {"smiles": ANILIDE},
    "avoiding": {"class": "amide", "first": "CN(C)C=O", "second": "ClCCl"},
    "citing": {"doi": "10.1107/S0108767307043930"},
    "class": {"label": "pyridines"},
    "conditions": {"class": "suzuki", "yield": 80},
    "crystallisation": {"smiles": ANILIDE},
    "differences": {"first": "10.3390/M582", "second": "10.3390/M584"},
    "made": {"smiles": ANILIDE},
    "mass": {"mz": 312.1343},
    "route": {"label": "12b"},
    "scale": {"grams": 5},
    "shifts": {"a": 166, "b": 138, "c": 135, "d": 120, "e": 124.5},
    "similar": {"smiles": ANILIDE},
    "statements": {"name": "aniline"},
    "subjects": {"label": "chalcones"},
    "substructure": {"pattern": "c1ccc2[nH]cnc2c1"},
    "together": {"first": "pyridines", "second": "boronic acids"},
    "uses": {"smiles": ANILINE},
}
PAGES = ["/", "/agreement.png", "/compounds", "/compounds?class=CHEBI:33659&yield=80&since=2010", "/reactions"]
PAGES += ["/papers", "/papers?first=chalcones", "/citations", "/find?q=aniline", "/search?pattern=oxidise+an+alcohol"]


def twice(ask):
    """The second time, when caches and the structure index are warm."""
    ask()
    start = time.perf_counter()
    ask()
    return time.perf_counter() - start


def time_query(path, name):
    library = Library(path)
    return twice(lambda: library.query(name, **PARAMETERS.get(name, {})))


def time_page(path, address):
    client = create_app(Library(path)).test_client()
    assert client.get(address).status_code == 200
    return twice(lambda: client.get(address))


def look_ups(path):
    """The pages of one compound and one paper, which has a DOI and so the same address in both libraries."""
    row = Library(path).query("""SELECT * { ?iri lore:doi [] .
        ?r lore:reactionSmiles [] ; prov:wasDerivedFrom/lore:document ?iri .
        ?r lore:product ?c . ?c lore:inchikey ?key ; lore:meltingPoint [] } ORDER BY ?key LIMIT 1""")[0]
    paper = urlencode({"iri": row["iri"]})
    return [f"/compound/{row['key']}", f"/paper?{paper}", f"/route/{row['key']}?{paper}"]


def time_rdflib(graph, name):
    start = time.perf_counter()
    list(graph.query(sparql.filled(name, PARAMETERS.get(name, {})), initNs=PREFIXES))
    return time.perf_counter() - start


def bounded(method, function, *arguments):
    with ProcessPool(1, context=multiprocessing.get_context(method)) as pool:
        try:
            return pool.schedule(function, arguments, timeout=3 * PATIENCE if method == "spawn" else PATIENCE).result()
        except TimeoutError:
            return PATIENCE


def on_rdflib(name):
    return time_rdflib(GRAPH, name)


if __name__ == "__main__":
    small, large = sys.argv[1:3]
    size = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"
    sizes = [Library(path).query(size)[0]["n"] for path in (small, large)]
    print(f"triples: {sizes[0]:,} and {sizes[1]:,}, {sizes[1] / sizes[0]:.1f} times")
    ours = {}
    for timer, names in (time_query, sparql.stock_queries()), (time_page, PAGES + look_ups(small)):
        for name in names:
            ours[name], later = (bounded("spawn", timer, path, name) for path in (small, large))
            print(
                f"{name[:50]:50} {1000 * ours[name]:8.0f} ms {1000 * later:8.0f} ms {later / ours[name]:6.1f} times",
                flush=True,
            )
    Library(small).export(quads := io.BytesIO(), "nquads")
    GRAPH = rdflib.Dataset(default_union=True)
    GRAPH.parse(quads.getvalue(), format="nquads")
    plain = [name for name, text in sparql.stock_queries().items() if not any(f":{f}" in text for f in functions.NAMES)]
    theirs = sum(bounded("fork", on_rdflib, name) for name in plain)
    print(f"{len(plain)} stock queries, against rdflib's engine: {theirs / sum(map(ours.get, plain)):.0f} times faster")
