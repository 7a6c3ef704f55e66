"""Classes and their members as a text gives them away: "bases such as DBU", "DBU and other bases" (Hearst 1992)."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chemlore.chemistry.structures import Structure
from chemlore.documents.document import Span
from chemlore.ontology.record import Record
from chemlore.ontology.taxonomy import Taxonomy, singular
from chemlore.rmrs.model import Predication
from chemlore.rmrs.words import LEXICON

_BEFORE_A_LIST = re.compile(r"\b([a-z]{3,30}s),? \(?(?:such as|including|like|e\.g\.,?|for example,?) ")
_AFTER_A_LIST = re.compile(r",? (?:and|or) other (?:[A-Za-z-]{3,30} )??([a-z]{3,30}s)\b")
_JOINT = re.compile(r"(?: \([^()]{1,40}\))?(?:,? (?:and|or) |, )")
_WORD = re.compile(r"[a-z]+")


class Hyponym(NamedTuple):
    kind: str
    member: str  # as printed
    meaning: Structure | str  # a compound, or the id of a narrower class
    sentence: Span


def hyponyms(record: Record, taxonomy: Taxonomy) -> Iterator[Hyponym]:
    text = record.document.readable()
    names = {s.start: (s, x) for s, i in record.mentioned().items() if (x := record.compounds[i].structure)}
    ends = {span.end: span.start for span, _ in names.values()}
    for rmrs in record.semantics:
        lists = [(found, found.end()) for found in _BEFORE_A_LIST.finditer(text, rmrs.start, rmrs.end)]
        lists += [(f, ends[f.start()]) for f in _AFTER_A_LIST.finditer(text, rmrs.start, rmrs.end) if f.start() in ends]
        words = {ep.start: ep for ep in rmrs.predications if ep.pos in {"n", "j"}} if lists else {}
        for found, start in lists:
            kind = _kind(text, Span(*found.span(1)), words)
            # What ChEBI defines is known from structure already.
            for span, meaning in _items(text, start, names, taxonomy) if kind and not _is_known(kind, taxonomy) else ():
                # "Such as copper salts" is not about copper.
                after = words.get(span.end + 1) if text.startswith(" ", span.end) else None
                if not (text.startswith(("-", "/"), span.end) or (after and after.pos == "n")):
                    yield Hyponym(kind, span.of(text), meaning, Span(rmrs.start, rmrs.end))


def _is_known(kind: str, taxonomy: Taxonomy) -> bool:
    return (taxonomy.find(kind) or "").startswith("CHEBI:")


def _kind(text: str, head: Span, words: Mapping[int, Predication]) -> str:
    """The noun, with the word before it if that narrows it. Empty if too vague, or no kind of compound."""
    noun, before = singular(head.of(text)), [ep for ep in words.values() if ep.end + 1 == head.start]
    modifier = re.split(r"[ (]", text[max(0, head.start - 40) : head.start - 1])[-1].lower() if before else ""
    if text.endswith(("and ", "or "), 0, head.start):
        return ""  # in "hydroxides and carbonates such as", the examples are of either
    label = noun if modifier in LEXICON["vague modifier"] or modifier.endswith("es") else f"{modifier} {noun}".strip()
    return "" if label in LEXICON["vague kind"] or noun in LEXICON["no kind"] else label


def _items(
    text: str, start: int, names: Mapping[int, tuple[Span, Structure]], taxonomy: Taxonomy
) -> Iterator[tuple[Span, Structure | str]]:
    """The compounds and classes of the list that starts here."""
    while True:
        item: tuple[Span, Structure | str] | None = names.get(start)
        if not item and (word := _WORD.match(text, start)) and (id := taxonomy.find(word[0])):
            item = Span(*word.span()), id
        if not item:
            return
        yield item
        if not (joint := _JOINT.match(text, item[0].end)):
            return
        start = joint.end()
