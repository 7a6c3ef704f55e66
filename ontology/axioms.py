"""What a user adds to the ontology, as triples: classes defined one at a time, and whole files."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lxml import etree
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse

from chemlore.chemistry.substructures import read_substructure
from chemlore.documents.characters import decode
from chemlore.documents.errors import InputError
from chemlore.documents.sources import read_bytes
from chemlore.ontology.vocabulary import LABEL, LORE, PREFIXES, SKOLEM, SUBCLASS, TYPE, class_node, compound_iri


def own_class(label: str) -> str:
    return PREFIXES["my"] + quote("_".join(label.lower().split()), safe="")


def definition(
    id: str, label: str, patterns: Iterable[str], parents: Iterable[str], children: Iterable[str], keys: Iterable[str]
) -> Iterator[Triple]:
    """`parents` and `children` are classes, and `keys` the InChIKeys of members."""
    node = class_node(id)
    yield Triple(node, TYPE, NamedNode(PREFIXES["owl"] + "Class"))
    yield Triple(node, LABEL, Literal(label))
    for pattern in patterns:
        read_substructure(pattern)
        yield Triple(node, LORE["pattern"], Literal(pattern))
    yield from (Triple(node, SUBCLASS, class_node(parent)) for parent in parents)
    yield from (Triple(class_node(child), SUBCLASS, node) for child in children)
    yield from (Triple(node, LORE["memberKey"], Literal(key)) for key in keys)


def read_ontology(path: Path) -> list[Triple]:
    """From RDF/XML or Turtle. Imports are not followed. Blank nodes get IRIs, as everything in the graph has."""
    data, blanks = read_bytes(path), dict[BlankNode, int]()
    stem = f"{SKOLEM}{hashlib.sha256(path.name.encode()).hexdigest()[:12]}-"

    def named(term: Any) -> Any:
        return NamedNode(f"{stem}{blanks.setdefault(term, len(blanks))}") if isinstance(term, BlankNode) else term

    try:
        text = decode(data, path).lstrip()
        if is_xml := bool(re.match(r"<[?!]|<[\w:]+\s", text)):
            # Ontologies abbreviate their IRIs as entities. lxml expands those within bounds, and fetches nothing.
            root = etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities="internal"))  # type: ignore[arg-type]
            if etree.QName(root).localname == "Ontology":
                raise InputError(path, "is OWL/XML; save it as RDF/XML or Turtle")
            text = etree.tostring(root, encoding="unicode")
        quads = parse(text, RdfFormat.RDF_XML if is_xml else RdfFormat.TURTLE, base_iri=PREFIXES["my"])
        triples = [Triple(named(quad.subject), quad.predicate, named(quad.object)) for quad in quads]
    except SyntaxError as error:
        raise InputError(path, f"not an ontology in RDF/XML or Turtle: {error}") from None
    for triple in triples:
        if triple.predicate == LORE["pattern"] and isinstance(triple.object, Literal):
            read_substructure(triple.object.value)
    return list(map(_as_membership, triples))


def _as_membership(triple: Triple) -> Triple:
    """A compound's types belong in its own graph, where classification puts them."""
    subject, predicate, kind = triple
    if predicate == TYPE and subject.value.startswith(compound_iri("")) and isinstance(kind, NamedNode):
        return Triple(kind, LORE["memberKey"], Literal(subject.value.removeprefix(compound_iri(""))))
    return triple
