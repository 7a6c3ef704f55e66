"""Parts of speech from a lexicon, word endings and the neighbouring words. A chemical name is one word."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from chemlore.documents.document import Span
from chemlore.documents.words import read_lists

LEXICON = read_lists(Path(__file__).with_name("english.txt"))

# One letter for each tag lets the chunker be a regular expression. Besides these: N noun, X chemical name, C number,
# T infinitive "to", V verb, E past form or participle, G present participle, and a comma or stop for punctuation.
_CLOSED = {"determiner": "D", "preposition": "P", "conjunction": "K", "pronoun": "U", "relative": "W", "be": "B"}
_CLOSED |= {"have": "H", "do": "A", "modal": "M", "negation": "O", "adverb": "R", "adjective": "J", "noun": "N"}
_TAGS = {word: tag for name, tag in _CLOSED.items() for word in LEXICON[name]}
_IRREGULAR = dict(entry.split(":") for entry in LEXICON["irregular"])
_ADJECTIVE = re.compile(r"(?:ous|ful|less|ible|able|ive|ic|al|ish|ar|-[a-z]+ed)$")
_NUMBER = re.compile(r"[-~<>+]?\d")


class Word(NamedTuple):
    start: int
    end: int
    tag: str
    lemma: str


def tag(text: str, tokens: Sequence[Span], names: Sequence[Span]) -> list[Word]:
    """The words outside brackets. `names` are in order, and do not overlap."""
    words = list(_words(text, tokens, names))
    for i, (start, end, kind, lemma) in enumerate(words):
        before = (
            next((word.tag for word in words[i - 1 : i - 4 if i > 3 else None : -1] if word.tag not in "RO"), ".")
            if i
            else "."
        )
        after = words[i + 1] if i + 1 < len(words) else Word(end, end, ".", "")
        if lemma == "to":
            kind = (
                "T"
                if after.tag == "B"
                or (
                    after.lemma in LEXICON["verb"]
                    and after.tag in "VJ"
                    and text[after.end - 1 : after.end] == after.lemma[-1:]
                )
                else "P"
            )
        elif kind == "J" and lemma in LEXICON["verb"] and before in "TM" and (before == "M" or after.tag != "N"):
            kind = "V"
        elif kind == "V" and before not in "TMA":
            # A bare or -s form is a verb only between a subject and what can follow a verb.
            plural = text[end - 1] == "s" and not lemma.endswith("s")
            after_subject = before in "UW" or (before in "NX" and (plural or text[words[i - 1].end - 1] == "s"))
            kind = "V" if after_subject and after.tag in "DXJCRWNP" and after.lemma != "of" else "N"
        elif kind in "EG" and before in "DJ" + "P" * (kind == "E") and after.tag in "NXJVE":
            kind, lemma = "J", text[start:end].lower()
        elif kind == "H" and after.tag not in "EBRO":
            kind, lemma = "V", "have"
        words[i] = Word(start, end, kind, lemma)
    return words


def _words(text: str, tokens: Sequence[Span], names: Sequence[Span]) -> Iterator[Word]:
    waiting = iter(names)
    name, done, depth = next(waiting, None), 0, 0
    for start, end in tokens:
        while name and name.end <= start:
            name = next(waiting, None)
        if start < done:
            continue
        word = text[start:end]
        if name and name.start < end:
            done = name.end
            if not depth:
                yield Word(*name, "X", name.of(text))
        elif word in {"(", "["}:
            depth += 1
        elif word in {")", "]"}:
            depth = max(0, depth - 1)
        elif not depth:
            yield Word(start, end, *_analyse(word.lower()))


@lru_cache(maxsize=100_000)
def _analyse(word: str) -> tuple[str, str]:
    """The likeliest tag out of context, and the lemma."""
    if word in _TAGS:
        return _TAGS[word], word
    if word in _IRREGULAR:
        return "E", _IRREGULAR[word]
    if _NUMBER.match(word):
        return "C", word
    if not any(map(str.isalpha, word)):
        return ("," if word == "," else "."), word
    for ending, kind in ("", "V"), ("s", "V"), ("es", "V"), ("ed", "E"), ("ing", "G"):
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            mended = (stem + "e", stem[:-1] + "y" * stem.endswith("i")) if len(ending) > 1 else ()
            if lemma := next((form for form in (stem, *mended) if form in LEXICON["verb"]), None):
                return kind, lemma
    if word.endswith("ly"):
        return "R", word
    if _ADJECTIVE.search(word):
        return "J", word
    if len(word) > 4 and word.endswith("ed"):
        return "E", word[:-1] if re.search("(?:at|[iy][sz]|[cguv]|[^aeiou]l)ed$", word) else word[:-2]
    return "N", word[:-1] if re.search("[a-z]{2}[^su i]s$", word) else word
