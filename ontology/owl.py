"""The OWL 2 ontology, built from terms.toml."""

import io
import types
from typing import Any

import owlready2
from pyoxigraph import RdfFormat, Triple, parse

from chemlore.ontology.classes import CLASSES, lineage
from chemlore.ontology.reaction_classes import REACTION_CLASSES
from chemlore.ontology.vocabulary import PREFIXES, TERMS


def build_ontology() -> Any:
    """An owlready2 ontology, in a world of its own."""
    ontology = owlready2.World().get_ontology(PREFIXES["lore"])

    def declare(name: str, parents: list[Any], term: dict[str, Any]) -> Any:
        prefix, _, local = name.rpartition(":")
        with ontology.get_namespace(PREFIXES[prefix or "lore"]):
            entity: Any = types.new_class(local, tuple(parents))
        entity.comment = [term["comment"]] if term else []
        return entity

    classes: dict[str, Any] = {}
    for name, term in TERMS["classes"].items():
        for parent in set(term.get("is_a", ())) - classes.keys():
            classes[parent] = declare(parent, [owlready2.Thing], {})
        classes[name] = declare(name, [classes[parent] for parent in term.get("is_a", ())] or [owlready2.Thing], term)
    for group, kind in ("links", owlready2.ObjectProperty), ("values", owlready2.DataProperty):
        for name, term in TERMS[group].items():
            relation = declare(name, [kind], term)
            relation.domain = [classes[term["domain"]]] if "domain" in term else []
            datatypes = {"string": str, "integer": int, "decimal": float, "boolean": bool}
            relation.range = [classes.get(term["range"]) or datatypes[term["range"]]]
    for id in sorted(CLASSES, key=lambda id: len(lineage(id))):
        parents = [classes[parent] for parent in CLASSES[id].parents or ["obo:CHEBI_24431"]]
        classes[id] = declare(f"obo:{id.replace(':', '_')}", parents, {})
        owlready2.label[classes[id]] = [CLASSES[id].label]  # `.label` would be our own property
    for id, reaction in REACTION_CLASSES.items():
        owlready2.label[declare(f"obo:{id.replace(':', '_')}", [owlready2.Thing], {})] = [reaction.label]
    with ontology:
        owlready2.AllDisjoint([classes["MeltingPoint"], classes["PredictedMeltingPoint"]])
        owlready2.AllDisjoint([classes["Assertion"], classes["Denial"]])  # a pair needs no blank node
    return ontology


def ontology_triples() -> list[Triple]:
    file = io.BytesIO()
    build_ontology().save(file, format="ntriples")
    return [quad.triple for quad in parse(file.getvalue(), RdfFormat.N_TRIPLES)]
