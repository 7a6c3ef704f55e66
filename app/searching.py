"""Semantic search of a library, with classes standing for their members."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from chemlore.chemistry.names import resolve
from chemlore.chemistry.structures import Structure, structure_of
from chemlore.documents.document import Span
from chemlore.ontology.classes import CLASSES, classify, lineage
from chemlore.ontology.record import Record
from chemlore.queries.sparql import Value
from chemlore.rmrs.model import Predication
from chemlore.rmrs.patterns import Pattern, matches, read_pattern
from chemlore.rmrs.words import LEXICON

_LABELS = dict(entry.replace("+", " ").split(":") for entry in LEXICON["class synonyms"])


class Hit(NamedTuple):
    paper: str
    polarity: str
    matched: str  # the words found for the pattern's phrases
    sentence: str
    document: str
    start: int
    end: int


class _Sense(NamedTuple):
    """What a phrase may mean: some words, a class, or one structure."""

    words: frozenset[str]
    class_id: str | None
    structure: Structure | None


def search(
    text: str,
    query: Callable[..., list[dict[str, Value]]],
    record_of: Callable[[str], Record | None],
    taught: dict[str, str],
) -> Iterator[Hit]:
    """Only the documents that use the verb are opened."""
    verbs = {str(row["verb"]) for row in query("SELECT DISTINCT ?verb { [] lore:usesVerb ?verb }")}
    pattern = read_pattern(text, verbs)
    using = "SELECT ?iri { ?iri lore:usesVerb $verb }"
    iris = sorted({str(row["iri"]) for verb in pattern.verbs for row in query(using, verb=verb)})
    sense = lru_cache(partial(_sense, taught))
    return (hit for iri in iris if (record := record_of(iri)) for hit in _hits(pattern, sense, iri, record))


def _hits(pattern: Pattern, sense: Callable[[str], _Sense], iri: str, record: Record) -> Iterator[Hit]:
    text, structures = (
        record.document.text,
        {span: record.compounds[i].structure for span, i in record.mentioned().items()},
    )

    def is_a(ep: Predication, phrase: str) -> bool:
        wanted, span = sense(phrase), Span(ep.start, ep.end)
        if structure := structures.get(span):
            if wanted.class_id:
                return wanted.class_id in classify(structure.smiles)
            if wanted.structure:
                return wanted.structure.inchikey == structure.inchikey
        # With the words before it, for a phrase such as "crude product".
        words = text[max(0, ep.start - 60) : ep.end].split()
        return ep.lemma == phrase or any(_singular(" ".join(words[-n:]).lstrip("(")) in wanted.words for n in (1, 2, 3))

    for rmrs in record.semantics:
        if found := list(matches(pattern, rmrs, is_a)):
            phrases = dict.fromkeys(span.of(text) for match in found for span in match.phrases)
            sentence = " ".join(text[rmrs.start : rmrs.end].split())
            yield Hit(record.document.id, found[0].polarity, "; ".join(phrases), sentence, iri, rmrs.start, rmrs.end)


def _sense(taught: dict[str, str], phrase: str) -> _Sense:
    labels = {id: _singular(kind.label) for id, kind in CLASSES.items()}
    wanted = _LABELS.get(_singular(phrase), _singular(phrase))
    if id := next((id for id, label in labels.items() if label == wanted), None):
        narrower = {label for other, label in labels.items() if id in lineage(other)}
        return _Sense(frozenset(narrower | {word for word, label in _LABELS.items() if label in narrower}), id, None)
    structure = structure_of(taught[phrase]) if phrase in taught else resolve(phrase).structure
    return _Sense(frozenset({_singular(phrase)}), None, structure)


def _singular(words: str) -> str:
    return re.sub(r"(?<=[^s\d]{3})s$", "", words.lower())
