"""The techniques and instruments that a paper's methodology names, and words that the lexicons still lack."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chemlore.chemistry.recipes.lexicons import Lexicons
from chemlore.chemistry.recipes.model import Recipe
from chemlore.chemistry.vocabulary import pattern
from chemlore.documents.document import Span

_MEASURED = re.compile(
    r"\b(?:were|was|are) (?:\w+ly )?(?:recorded|measured|determined|obtained|acquired|collected|performed|run|taken"
    r"|carried out)\b"
)
# Bruker ARX 250; Perkin-Elmer Pyris 1
_INSTRUMENT = re.compile(rf"\b(?i:{pattern('maker')})(?:[ -](?:[A-Z][\w/+-]*|\d[\w-]*(?!\w|\.\d| ?MHz))){{0,4}}")
_SHALLOW = {
    "Actions": re.compile(r"\b(?:was|were) (?:then |\w+ly )?([a-z]{3,}ed)\b"),
    "Manners": re.compile(r"\b(?:was|were) (?:[a-z]+ed )?([a-z]{4,}ly)\b"),
    "Apparatus": re.compile(
        r"\b(?:[Ii]n|[Ii]nto|[Uu]sing|with|via) an? (?:[\w-]+ ){0,2}?([a-z]{4,})"
        r"(?= (?:and|was|equipped|fitted|containing|under|at|for)\b|[,.])"
    ),
    "States": re.compile(r"\b(?:in|with|of) ([a-z]{4,}(?:ed|ous|ic)) (?=THF|DMF|water|\w+anol|HCl|Na)"),
}


class Practice(NamedTuple):
    span: Span
    kind: str  # technique or instrument


def find_practice(text: str, sentences: tuple[Span, ...], words: Lexicons) -> Iterator[Practice]:
    """From sentences that say how something was measured. `text` is the document's readable text."""
    for start, end in sentences:
        if _MEASURED.search(text, start, end) and (instruments := list(_INSTRUMENT.finditer(text, start, end))):
            yield from (Practice(Span(*found.span()), "instrument") for found in instruments)
            yield from (Practice(span, "technique") for span, name in words.find(text, start, end) if name == "Methods")


def candidates(text: str, recipes: tuple[Recipe, ...], words: Lexicons) -> Iterator[tuple[str, str, Span]]:
    """(lexicon, word, where) for each word that stands where that lexicon's words do, and is in no lexicon."""
    for recipe in recipes:
        for lexicon, frame in _SHALLOW.items():
            for found in frame.finditer(text, *recipe.span):
                is_name = any(p.span.start <= found.start(1) < p.span.end for p in recipe.participants)
                if found[1] not in words.entries and not is_name:
                    yield lexicon, found[1], Span(max(0, found.start() - 20), found.end() + 20)
