"""The words of a sentence as the parser should see them, and their tree."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chemlore.documents.document import Span
from chemlore.documents.segments import tokens
from chemlore.rmrs.words import PARTICIPLES
lazy from chemlore.nn.parser import LONGEST, shipped_parser

# Any long name is as good as this one to a parser, which has seen it before.
_STAND_IN = "methanol"
_PIECES = re.compile(r"(?i)[^\W\d_]{2,}(?=n't$|'s$|-[^\W\d_]{2})|n't$|'s$|(?<=[^\W\d_]{2})-(?=[^\W\d_]{2})|.+")


class Word(NamedTuple):
    start: int
    end: int
    tag: str  # of the Penn Treebank, or NAME for a chemical name or label
    lemma: str
    head: int  # its own index, for the root
    relation: str


class Form(NamedTuple):
    span: Span
    text: str
    is_name: bool = False


def forms(text: str, start: int, end: int, names: Sequence[Span]) -> list[Form]:
    """Without what is in brackets, if that holds a number: amounts and asides break a sentence and add no verb.

    `names` are in order, and do not overlap. A label that follows a name is part of it.
    """
    found, opened = list[Form](), list[int]()
    for form in _with_names(text, tokens(text, start, end), names):
        if form.text in {"(", "["}:
            opened.append(len(found))
        if not (form.is_name and found and found[-1].is_name and form.span.end - form.span.start < 5):
            found.append(form)
        if form.text in {")", "]"} and opened:
            first = opened.pop()
            if len(found) - first == 2 or any(f.is_name or re.search(r"\d", f.text) for f in found[first:]):
                del found[first:]
    return found


def _with_names(text: str, spans: Sequence[Span], names: Sequence[Span]) -> Iterator[Form]:
    waiting = iter(names)
    name, done = next(waiting, None), 0
    for start, end in spans:
        while name and name.end <= start:
            name = next(waiting, None)
        if start >= done and name and name.start < end:
            done = name.end
            yield Form(name, _STAND_IN, True)
        elif start >= done and text[start:end].isalnum():
            yield Form(Span(start, end), unicodedata.normalize("NFKC", text[start:end]))  # aﬀorded
        elif start >= done:
            yield from (Form(Span(*piece.span()), piece[0]) for piece in _PIECES.finditer(text, start, end))


def _familiar(word: str) -> str:
    """A verb of the bench is read as one that the parser knows."""
    if word.lower() not in PARTICIPLES:
        return word
    return "generated" if word.endswith("d") else "generating"


def parse(sentences: Sequence[Sequence[Form]]) -> Iterator[list[Word]]:
    """A tree for each sentence. One that is empty, or so long as to be a list, has no words."""
    taken = [[_familiar(form.text) for form in sentence] for sentence in sentences if 0 < len(sentence) <= LONGEST]
    trees = shipped_parser().parse(taken) if taken else iter(())
    for sentence in sentences:
        pairs = zip(sentence, next(trees), strict=True) if 0 < len(sentence) <= LONGEST else ()
        yield [
            Word(*form.span, "NAME" if form.is_name else tag, PARTICIPLES.get(form.text.lower(), lemma), head, relation)
            for form, (tag, lemma, head, relation) in pairs
        ]
