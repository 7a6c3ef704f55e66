import pytest
import rdflib

from chemlore import InputError
from chemlore.queries.sparql import stock_queries


@pytest.mark.parametrize(
    ("name", "parameters", "column", "value"),
    [
        ("melting-points", {}, "measured", 135),
        ("compounds", {}, "label", "3b"),
        ("papers", {}, "year", 2027),
        ("substructure", {"pattern": "C1=CC=NC=C1"}, "mp", 133),
        ("similar", {"smiles": "CC(=O)Nc1ccncc1"}, "similarity", 1),
        ("route", {"label": "2a"}, "reactant", "2-aminopyridine"),
        ("reactions", {}, "yield", 82),
        ("statements", {"name": "ethyl acetate"}, "kind", "Denial"),
    ],
)
def test_stock_queries(library, name, parameters, column, value):
    assert value in [row[column] for row in library.query(name, **parameters)]


def test_every_stock_query_describes_itself():
    assert all(text.startswith("# ") for text in stock_queries().values())


def test_from_is_honoured(library):
    graph = library.query("SELECT ?d { ?d a lore:Document }")[0]["d"]
    assert library.query(f"SELECT ?d FROM <{graph}> {{ ?d a lore:Document }}") == [{"d": graph}]


def test_a_parameter_stays_text(library):
    value = '" } DROP ALL #'
    assert library.query("SELECT ($x AS ?y) {}", x=value) == [{"y": value}]


def test_the_word_service_is_allowed_where_it_is_no_keyword(library):
    assert library.query('SELECT ("SERVICE" AS ?service) {}') == [{"service": "SERVICE"}]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("SELECT ?x { ?x", "not valid SPARQL at line 1"),
        ("SELECT * { ?x nope:y ?z }", "prefix|not valid"),
        ("DROP ALL", "only reading"),
        ("SELECT * { SERVICE <urn:elsewhere> { ?s ?p ?o } }", "SERVICE is not allowed"),
        ("SELECT * { SERVICElore:a { ?s ?p ?o } }", "SERVICE is not allowed|not valid"),
        ('SELECT * { ?c lore:smiles ?s FILTER lore:hasSubstructure(?s, "c1cc") }', "c1cc: not a valid SMARTS"),
        ("SELECT * " + "{" * 500 + "}" * 500, "nested deeper"),
        ("substructure", "needs --param pattern"),
        ("nonesuch", "not SPARQL, a file or a stock query"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_queries_name_the_cause(library, query, cause):
    with pytest.raises(InputError, match=cause):
        library.query(query)


def test_the_library_opens_in_rdflib(library):
    formula = rdflib.URIRef("urn:chemlore:ontology#formula")
    assert "C9H8O4" in set(map(str, library.graph().objects(None, formula)))
