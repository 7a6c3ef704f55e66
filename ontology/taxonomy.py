"""The classes of compounds that a library knows: ChEBI's, and the user's own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from pyoxigraph import Literal, NamedNode, Triple

from chemlore.chemistry.structures import Structure, molecule_of
from chemlore.chemistry.substructures import read_substructure
from chemlore.ontology.classes import CLASSES, classify
from chemlore.ontology.vocabulary import EQUIVALENT, INCHIKEY, LABEL, LORE, SKOLEM, SUBCLASS, class_id
from chemlore.rmrs.words import LEXICON

SYNONYMS = dict(entry.replace("+", " ").split(":") for entry in LEXICON["class synonyms"])


def singular(words: str) -> str:
    return re.sub(r"(?<=[a-z]{2}[^s\W\d])s$|(?<=ex|ss)es$", "", re.sub(r"ies$", "y", words.lower()))


class Taxonomy:
    """A class is known by its ChEBI id, or else its IRI. `axioms` are what the user has defined or loaded."""

    def __init__(self, axioms: Iterable[Triple] = ()) -> None:
        self.labels = {id: kind.label for id, kind in CLASSES.items()}
        self.parents = defaultdict(set, {id: set(kind.parents) for id, kind in CLASSES.items()})
        self._patterns: list[tuple[str, str]] = []
        self._members = defaultdict[str, set[str]](set)  # classes, by InChIKey
        labels: dict[str, str] = {}
        for subject, predicate, value in axioms:
            if subject.value.startswith(SKOLEM):
                continue
            id = class_id(subject.value)
            if isinstance(value, NamedNode) and predicate in (SUBCLASS, EQUIVALENT):
                if not value.value.startswith(SKOLEM):
                    self.parents[id].add(other := class_id(value.value))
                    self.parents[other].update([id] if predicate == EQUIVALENT else [])
            elif isinstance(value, Literal):
                if predicate == LABEL and (id not in labels or value.language == "en"):
                    labels[id] = value.value
                elif predicate == LORE["pattern"]:
                    self._patterns.append((id, value.value))
                elif re.fullmatch(INCHIKEY, value.value):  # under any property, since each ontology has its own
                    self._members[value.value].add(id)
            if predicate != LABEL and isinstance(value, NamedNode) and value.value.endswith("#Class"):
                self.parents[id].update()
        for id in {*self.parents, *dict(self._patterns)}.union(*self._members.values()) - self.labels.keys():
            self.labels[id] = labels.get(id) or re.split("[#/]", id)[-1].replace("_", " ")
        self._ids = {
            singular(label): id for id, label in sorted(self.labels.items(), key=lambda pair: pair[0] in CLASSES)
        }

    def find(self, label: str) -> str | None:
        """By its label in any case and number, or by what chemists call it."""
        return self._ids.get(singular(label)) or self._ids.get(SYNONYMS.get(singular(label), ""))

    def lineage(self, *ids: str) -> set[str]:
        """The classes and all above them."""
        return _closure(ids, self.parents)

    def descendants(self, id: str) -> set[str]:
        """The class and all below it."""
        return _closure([id], self.children())

    def children(self) -> defaultdict[str, set[str]]:
        found = defaultdict(set)
        for id, parents in self.parents.items():
            for parent in parents:
                found[parent].add(id)
        return found

    def classify(self, structure: Structure) -> list[str]:
        """A member of a class is a member of all above it."""
        matched = (
            id
            for id, text in self._patterns
            if molecule_of(structure.smiles).HasSubstructMatch(read_substructure(text))
        )
        return sorted(self.lineage(*classify(structure.smiles), *self._members.get(structure.inchikey, ()), *matched))

    def narrowest(self, ids: Iterable[str]) -> list[str]:
        above = {parent for id in ids for parent in self.parents.get(id, ()) if id not in self.parents.get(parent, ())}
        return [id for id in ids if id not in above]


def _closure(ids: Iterable[str], links: Mapping[str, set[str]]) -> set[str]:
    found, waiting = set[str](), set(ids)
    while waiting:
        found |= waiting
        waiting = {other for id in waiting for other in links.get(id, ())} - found
    return found
