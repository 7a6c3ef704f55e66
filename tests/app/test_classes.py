import pytest

from chemlore import InputError, Library
from chemlore.web.server import create_app

TEXT = """Strong bases such as DBU and sodium hydride were tried. Toluene and other solvents were dried.
We tried nucleophiles such as amines. We used metals such as copper salts. Aniline was treated with triethylamine.

4-Bromotoluene (1). Colourless oil, yield 80%.

4-Nitrobenzamide (2). Yellow oil, yield 70%.

4-Nitrobenzamide (3). White solid, mp 199-201 °C.

The ester 7 could not be hydrolysed.
"""
TURTLE = """@prefix ex: <http://example.org/lab#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
ex:Stock a owl:Class ; rdfs:label "Vorrat"@de, "in stock"@en ; rdfs:subClassOf [ a owl:Restriction ] .
ex:Toluene rdfs:subClassOf ex:Stock ; ex:inchikey "YXFVVABEGXRONW-UHFFFAOYSA-N" .
<http://purl.obolibrary.org/obo/CHEBI_37149> owl:equivalentClass ex:Bromoarene . ex:Bromoarene rdfs:subClassOf ex:Stock .
<urn:chemlore:compound:PAYRUJLWNCNPSJ-UHFFFAOYSA-N> a ex:Stock .
"""
RDF_XML = """<?xml version="1.0"?><!DOCTYPE rdf:RDF [<!ENTITY ex "http://example.org/lab#">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:lore="urn:chemlore:ontology#">
<rdf:Description rdf:about="&ex;Bromide"><lore:pattern>Br</lore:pattern></rdf:Description></rdf:RDF>"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "paper.txt").write_text(TEXT, encoding="utf-8")
    library = Library(tmp_path / "chemlore-library")
    library.ingest(tmp_path / "paper.txt")
    return library


def members(library, kind):
    return {row["name"].lower() for row in library.query(f"SELECT ?name {{ [] a {kind} ; lore:name ?name }}")}


def test_defined_classes(own):
    assert members(own, "lore:Liquid") == {"4-bromotoluene"}
    assert "4-nitrobenzamide" in members(own, "lore:PredictedSolid") - {"toluene"}
    assert own.query("SELECT ?label { [] a lore:FailedReaction ; lore:aboutLabel ?label }") == [{"label": "7"}]


def test_a_class_of_ones_own_works_in_queries_search_and_pages_and_can_be_forgotten(own, run):
    assert run("define", "Base", "--member", "Et3N").err == "Compounds in Base: 1.\n"
    own.define("amidine base", patterns=["N=C[NX3]"], is_a=["bases"])
    own.rebuild()
    assert members(own, "my:base") == {"dbu", "triethylamine"}
    assert [hit.matched for hit in own.search("treat ?x with a base")] == ["Aniline; triethylamine"]
    assert "amidine base" in create_app(own).test_client().get("/").text
    own.undefine("Amidine bases")
    assert (members(own, "my:base"), list(own.definitions())) == ({"triethylamine"}, ["base"])


def test_proposals_have_evidence_and_can_be_accepted(own):
    proposed = own.proposed_classes()
    assert {(p.kind, p.member) for p in proposed} == {
        ("strong base", "DBU"),
        ("strong base", "sodium hydride"),
        ("solvent", "Toluene"),
        ("nucleophile", "amines"),
    }
    assert all(p.member in p.sentence for p in proposed)
    own.define("nucleophile", accept=True)
    assert {"aniline", "triethylamine"} <= members(own, "my:nucleophile") - {"toluene"}


def test_an_ontology_file(own, tmp_path):
    (tmp_path / "lab.owl").write_text(TURTLE)
    own.load_ontology(tmp_path / "lab.owl")
    assert {row["name"].lower() for row in own.query("class", label="in stock")} == {
        "toluene",
        "4-bromotoluene",
        "aniline",
    }
    assert "in stock" in create_app(own).test_client().get("/").text
    (tmp_path / "lab.owl").write_text(RDF_XML)
    own.load_ontology(tmp_path / "lab.owl")
    assert members(own, "<http://example.org/lab#Bromide>") == {"4-bromotoluene"}
    assert not members(own, "<http://example.org/lab#Stock>")


@pytest.mark.parametrize(
    ("label", "options", "cause"),
    [
        ("alcohols", {}, "one of ChEBI's classes"),
        ("mine", {"patterns": ["c1cc"]}, "not a valid SMARTS"),
        ("mine", {"is_a": ["nothing"]}, "no class has this label"),
        ("mine", {"members": ["brine"]}, "one definite substance"),
        ("mine", {"accept": True}, "not among the classes"),
    ],
)
def test_a_bad_definition_changes_nothing(tmp_path, label, options, cause):
    with pytest.raises(InputError, match=cause):
        Library(tmp_path).define(label, **options)
    assert Library(tmp_path).definitions() == {}


def test_papers_by_the_classes_in_them(library):
    assert [row["paper"] for row in library.query("subjects", label="chalcones")] == ["chalcones.xml"]
    assert [row["paper"] for row in library.query("together", first="pyridines", second="acid anhydride")] == [
        "acetamidopyridines.xml"
    ]
