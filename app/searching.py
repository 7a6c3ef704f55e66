"""Semantic search of a library, with classes standing for their members."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from chemlore.chemistry.names import resolve
from chemlore.chemistry.structures import Structure, structure_of
from chemlore.documents.document import Span
from chemlore.ontology.record import Record
from chemlore.ontology.taxonomy import SYNONYMS, Taxonomy, singular
from chemlore.queries.sparql import Value
from chemlore.rmrs.model import Predication
from chemlore.rmrs.patterns import Pattern, matches, read_pattern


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
    taxonomy: Taxonomy,
) -> Iterator[Hit]:
    """Only the documents that use the verb are opened."""
    verbs = {str(row["verb"]) for row in query("SELECT DISTINCT ?verb { [] lore:usesVerb ?verb }")}
    pattern = read_pattern(text, verbs)
    using = "SELECT ?iri { ?iri lore:usesVerb $verb }"
    iris = sorted({str(row["iri"]) for verb in pattern.verbs for row in query(using, verb=verb)})
    sense = lru_cache(partial(_sense, taught, taxonomy))
    return (hit for iri in iris if (record := record_of(iri)) for hit in _hits(pattern, sense, taxonomy, iri, record))


def _hits(
    pattern: Pattern, sense: Callable[[str], _Sense], taxonomy: Taxonomy, iri: str, record: Record
) -> Iterator[Hit]:
    text, structures = (
        record.document.text,
        {span: record.compounds[i].structure for span, i in record.mentioned().items()},
    )

    def is_a(ep: Predication, phrase: str) -> bool:
        wanted, span = sense(phrase), Span(ep.start, ep.end)
        if structure := structures.get(span):
            if wanted.class_id:
                return wanted.class_id in taxonomy.classify(structure)
            if wanted.structure:
                return wanted.structure.inchikey == structure.inchikey
        # With the words before it, for a phrase such as "crude product".
        words = text[max(0, ep.start - 60) : ep.end].split()
        return ep.lemma == phrase or any(singular(" ".join(words[-n:]).lstrip("(")) in wanted.words for n in (1, 2, 3))

    for rmrs in record.semantics:
        if found := list(matches(pattern, rmrs, is_a)):
            phrases = dict.fromkeys(span.of(text) for match in found for span in match.phrases)
            sentence = " ".join(text[rmrs.start : rmrs.end].split())
            yield Hit(record.document.id, found[0].polarity, "; ".join(phrases), sentence, iri, rmrs.start, rmrs.end)


def _sense(taught: dict[str, str], taxonomy: Taxonomy, phrase: str) -> _Sense:
    if id := taxonomy.find(phrase):
        narrower = {singular(taxonomy.labels[other]) for other in taxonomy.descendants(id)}
        return _Sense(frozenset(narrower | {word for word, label in SYNONYMS.items() if label in narrower}), id, None)
    structure = structure_of(taught[phrase]) if phrase in taught else resolve(phrase).structure
    return _Sense(frozenset({singular(phrase)}), None, structure)
