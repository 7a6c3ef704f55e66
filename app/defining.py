"""Classes that a user adds to a library: defined one at a time, accepted from its text, or loaded from a file."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import Triple

from chemlore.chemistry import glossary
from chemlore.chemistry.names import resolve
from chemlore.chemistry.structures import Structure, is_smiles, structure_of
from chemlore.documents.errors import InputError
from chemlore.ontology.axioms import definition, own_class, read_ontology
from chemlore.ontology.classes import CLASSES
from chemlore.ontology.hyponyms import hyponyms
from chemlore.ontology.record import Record
from chemlore.ontology.taxonomy import Taxonomy, singular
from chemlore.queries import index
from chemlore.queries.folder import Folder
from chemlore.queries.records import Records


class Proposal(NamedTuple):
    kind: str
    member: str
    uses: int
    paper: str
    sentence: str
    meaning: Structure | str


def proposals(records: Iterable[Record], taxonomy: Taxonomy) -> list[Proposal]:
    """By class, each member with the first sentence that names it."""
    found: dict[tuple[str, Structure | str], Proposal] = {}
    for record in records:
        for kind, member, meaning, span in hyponyms(record, taxonomy):
            sentence = " ".join(span.of(record.document.text).split())
            first = found.get((kind, meaning), Proposal(kind, member, 0, record.document.id, sentence, meaning))
            found[kind, meaning] = first._replace(uses=first.uses + 1)
    return sorted(found.values(), key=lambda proposal: (proposal.kind, -proposal.uses, proposal.member))


def define(
    folder: Folder, label: str, patterns: Sequence[str], is_a: Sequence[str], members: Sequence[str], *, accept: bool
) -> None:
    label = " ".join(label.split())

    def extended(records: Records) -> tuple[str, list[Triple]]:
        taxonomy = Taxonomy(records.axioms())
        if not label or (id := taxonomy.find(label) or own_class(label)) in CLASSES:
            raise InputError(label or '""', "is empty, or one of ChEBI's classes; give yours a label of its own")
        if unknown := [parent for parent in is_a if not taxonomy.find(parent)]:
            raise InputError(unknown[0], "no class has this label; `chemlore query classes` lists them")
        with glossary.using(tuple(records.taught().items())):
            meanings: list[Structure | str] = [_structure(member) for member in members]
        if accept:
            proposed = [p.meaning for p in proposals(records.all_shown(), taxonomy) if p.kind == singular(label)]
            if not proposed:
                raise InputError(label, "not among the classes that `chemlore define --propose` lists")
            meanings += proposed
        triples = definition(
            id,
            taxonomy.labels.get(id, label),
            patterns,
            filter(None, map(taxonomy.find, is_a)),
            (meaning for meaning in meanings if isinstance(meaning, str)),
            (meaning.inchikey for meaning in meanings if isinstance(meaning, Structure)),
        )
        return singular(label), [*records.axioms(singular(label)), *triples]

    _change(folder, extended)


def load(folder: Folder, path: Path) -> None:
    triples = read_ontology(path)
    _change(folder, lambda _: (path.name, triples))


def forget(folder: Folder, name: str) -> None:
    def emptied(records: Records) -> tuple[str, list[Triple]]:
        for source in Path(name).name, singular(name):
            if source in records.axiom_sources():
                return source, []
        raise InputError(name, "not a class that you defined or a file that you loaded; `chemlore define` lists them")

    folder.manifest()
    _change(folder, emptied)


def _structure(member: str) -> Structure:
    if not (structure := resolve(member).structure or (structure_of(member) if is_smiles(member) else None)):
        raise InputError(member, "not the name or SMILES of one definite substance")
    return structure


def _change(folder: Folder, change: Callable[[Records], tuple[str, list[Triple]]]) -> None:
    folder.create()
    with folder.locked(), Records.open(folder.records, write=True) as records:
        records.put_axioms(*change(records))
        index.update(folder, records)
