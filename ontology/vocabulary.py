"""The terms of the graph and the IRIs of its nodes. Every IRI follows from the data, so order cannot matter."""

import re
import tomllib
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode

MAPPING_VERSION = 2  # raise it when the triples for a record change, and libraries rebuild their graph
ONTOLOGY = "urn:chemlore:ontology"
PREFIXES = {
    "lore": f"{ONTOLOGY}#",
    "my": "urn:chemlore:class:",
    "prov": "http://www.w3.org/ns/prov#",
    "cito": "http://purl.org/spar/cito/",
    "obo": "http://purl.obolibrary.org/obo/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
TERMS: dict[str, dict[str, dict[str, str]]] = tomllib.loads(Path(__file__).with_name("terms.toml").read_text("utf-8"))
LORE = {term: NamedNode(PREFIXES["lore"] + term) for group in TERMS.values() for term in group}
TYPE = NamedNode(PREFIXES["rdf"] + "type")
LABEL = NamedNode(PREFIXES["rdfs"] + "label")
SUBCLASS = NamedNode(PREFIXES["rdfs"] + "subClassOf")
EQUIVALENT = NamedNode(PREFIXES["owl"] + "equivalentClass")
SKOLEM = "urn:chemlore:blank:"
INCHIKEY = r"[A-Z]{14}-[A-Z]{10}-[A-Z]"
DERIVED_FROM = NamedNode(PREFIXES["prov"] + "wasDerivedFrom")


def literal(value: str | int | float) -> Literal:
    return _decimal(value) if isinstance(value, float) else Literal(value)


@lru_cache(maxsize=50_000)
def _decimal(value: float) -> Literal:
    """What SPARQL makes of 7.2, so that a number typed in a pattern finds it."""
    return Literal(f"{Decimal(repr(value)).normalize():f}", datatype=NamedNode(PREFIXES["xsd"] + "decimal"))


def document_iri(*, doi: str | None = None, patent: str | None = None, path: str = "", row: str | None = None) -> str:
    if patent:
        return f"urn:chemlore:patent:{quote(patent.upper())}"
    if doi:
        return f"urn:chemlore:doi:{quote(doi.lower())}"
    return f"urn:chemlore:file:{quote(path)}" + ("" if row is None else f":{quote(row, safe='')}")


@cache
def class_node(id: str) -> NamedNode:
    """From an OBO id such as CHEBI:33853, or an IRI."""
    return NamedNode(PREFIXES["obo"] + id.replace(":", "_") if re.fullmatch(r"[A-Z]+:\d+", id) else id)


def class_id(iri: str) -> str:
    obo = re.fullmatch(rf"{PREFIXES['obo']}([A-Z]+)_(\d+)", iri)
    return f"{obo[1]}:{obo[2]}" if obo else iri


def compound_iri(inchikey: str) -> str:
    return f"urn:chemlore:compound:{inchikey}"
