"""Finds the chemical names of a document: a recogniser proposes them, and the whole document is used to mend them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from chemlore.chemistry import glossary, lexicon
from chemlore.chemistry.abbreviations import definitions
from chemlore.chemistry.model import Mention
from chemlore.chemistry.ngram_mentions import find_by_ngrams
from chemlore.chemistry.ngrams import WEIGHTS, NgramModel, shipped_ngrams
from chemlore.chemistry.vocabulary import WORDS
from chemlore.documents.document import Document, Span
from chemlore.documents.errors import InputError
from chemlore.documents.segments import sentences, tokens
lazy from chemlore.nn.mention_tagger import shipped_tagger

DEFAULT_RECOGNISER = "tagger"

_WORD = re.compile(r"\w+(?:[-,]\w+)*")
_ENGLISH_ENDING = re.compile(r"(?<=\w)(?:-[a-z]{4,})+$")  # morphine-induced
_CELL = re.compile(r"\S+(?: \S+)*")  # no name runs from one block or cell into the next
_SYSTEMATIC = re.compile(r"(?<!\S)(?=\S*[\d)\]]-\S)[^\s/]{22,1000}[a-z](?![\w(\[-])")
_GOES_ON = re.compile(r"[\w-]")
_BRACKET = re.compile(r"[()\[\]{}]")


def find_mentions(
    document: Document, text: str, recogniser: str = DEFAULT_RECOGNISER, *, thorough: bool = False
) -> list[Mention]:
    """In order, and never overlapping. `text` is the document's readable text.

    The recogniser is `tagger`, `ngrams`, or the file of a 4-gram model. `thorough` adds what the corpora do not
    count as a chemical name but a recipe needs, such as water and brine, and makes sure of long systematic names.
    """
    lines, done = [], 0
    for start, end, _ in document.blocks:  # a block is a line; what lies outside blocks, such as references, is blank
        line = text[start:end]
        is_shouted = line.isupper() and line.isascii() and re.search("[A-Z]{7}", line)  # as patents' headings are
        lines += ["\n" * (start - done), line.lower() if is_shouted else line]
        done = end
    text = "".join(lines)
    if recogniser == DEFAULT_RECOGNISER:
        cells = ((cell, name.type) for name in shipped_tagger().tag(text) for cell in _CELL.finditer(text, *name[:2]))
        found = Mentions(text, (Mention(*cell.span(), kind) for cell, kind in cells))
        found.balance_brackets()
        found.follow_definitions()
        found.repeat()
    else:
        model, cut = load_ngrams(recogniser), (s for b in document.blocks for s in sentences(text, b.start, b.end))
        spans = (span for sentence in cut for span in find_by_ngrams(text, tokens(text, *sentence), model))
        found = Mentions(text, (Mention(*span, type_of(span.of(text))) for span in spans))
    if thorough:
        long = (word for word in _SYSTEMATIC.finditer(text) if shipped_ngrams().log_odds(word[0]) > 30)
        found.add(Mention(*word.span(), "SYSTEMATIC") for word in long if word[0].count("(") == word[0].count(")"))
        found.add_listed(
            _reagent_openings(), lambda name: lexicon.reagent(name) and name.lower() not in WORDS["not a name"]
        )
    if (own := glossary.current()).taught:
        found.add_listed(own.openings, lambda name: glossary.key(name) in own.taught)
    return found.in_order


@cache
def _reagent_openings() -> dict[str, list[int]]:
    """But for short ones, which in other texts are words and names: CAN, Na."""
    return glossary.openings(name for name, entry in lexicon.reagents().items() if entry.solvent or len(name) > 3)


@lru_cache(maxsize=4)
def load_ngrams(name: str) -> NgramModel:
    if name != "ngrams" and not Path(name).is_file():
        raise InputError(name, "no such recogniser; give tagger, ngrams or a file from `chemlore train-recogniser`")
    return NgramModel.load(WEIGHTS if name == "ngrams" else Path(name))


def type_of(name: str) -> str:
    """CHEMDNER's type, from the spelling alone."""
    if re.search(r"[a-z]{3}|[A-Z]{7}", name):
        return "SYSTEMATIC" if re.search(r"[\d(\[]|yl|[aei]ne\b.", name) else "TRIVIAL"
    return "ABBREVIATION" if name.isalpha() and name.isupper() else "FORMULA"


class Mentions:
    def __init__(self, text: str, in_order: Iterable[Mention]) -> None:
        self.text, self.in_order = text, list(in_order)

    def add(self, more: Iterable[Mention]) -> None:
        """Each takes the place of those that it covers, and is left out if it cuts one or lies within one."""
        ends, replaced, added = [m.end for m in self.in_order], set[int](), list[Mention]()
        for new in sorted(more, key=lambda mention: (mention.start, -mention.end)):
            first = last = bisect_right(ends, new.start)
            while last < len(ends) and self.in_order[last].start < new.end:
                last += 1
            covers = all(new.start <= m.start and m.end <= new.end for m in self.in_order[first:last])
            if covers and (not added or added[-1].end <= new.start):
                replaced.update(range(first, last))
                added.append(new)
        kept = (mention for index, mention in enumerate(self.in_order) if index not in replaced)
        self.in_order = sorted([*kept, *added], key=lambda mention: mention.start)

    def add_listed(self, openings: Mapping[str, list[int]], is_listed: Callable[[str], object]) -> None:
        text, known = self.text, {(mention.start, mention.end) for mention in self.in_order}
        spans = (
            Span(word.start(), word.start() + length)
            for word in glossary.FIRST_WORD.finditer(text)
            for length in openings.get(word[0].lower(), ())
        )
        whole = (s for s in spans if s not in known and s.end <= len(text) and not _GOES_ON.match(text, s.end))
        self.add(Mention(*span, type_of(span.of(text))) for span in whole if is_listed(span.of(text)))

    def balance_brackets(self) -> None:
        self.add(m for mention in self.in_order if (m := self._widened(mention)))

    def follow_definitions(self) -> None:
        """An abbreviation is a chemical exactly if its long form is one."""
        ends, verdicts = {mention.end: mention for mention in self.in_order}, dict[str, bool]()
        for short, before, long in definitions(self.text):
            name = ends.get(before)
            if long and (name is None or (name.start <= long.start and short.end - short.start > 2)):
                verdicts.setdefault(short.of(self.text), name is not None)
        self.in_order = [m for m in self.in_order if verdicts.get(self._of(m), True) or m.type == "FORMULA"]
        if any(verdicts.values()):
            self.add(Mention(*span, "ABBREVIATION") for span, word in self._words() if verdicts.get(word))

    def repeat(self) -> None:
        """A word that is a name in most of its uses is one in all, and an abbreviation that is one in few is none."""
        types = {self._of(mention): mention.type for mention in self.in_order if mention.end - mention.start > 2}
        tagged = Counter(map(self._of, self.in_order))
        uses = [(span, word) for span, word in self._words() if word in types]
        counts = Counter(word for _, word in uses)
        self.add(Mention(*span, types[word]) for span, word in uses if counts[word] > tagged[word] >= counts[word] / 2)
        self.in_order = [
            m for m in self.in_order if 4 * tagged[self._of(m)] >= counts[self._of(m)] or m.type != "ABBREVIATION"
        ]

    def _of(self, mention: Mention) -> str:
        return self.text[mention.start : mention.end]

    def _words(self) -> Iterator[tuple[Span, str]]:
        for found in _WORD.finditer(self.text):
            word = _ENGLISH_ENDING.sub("", found[0]) if "-" in found[0] and len(found[0]) < 100 else found[0]
            yield Span(found.start(), found.start() + len(word)), word

    def _widened(self, mention: Mention) -> Mention | None:
        """Out to the partner of each bracket that it leaves open, if no space lies between."""
        unopened = unclosed = 0
        for bracket in _BRACKET.findall(self.text, mention.start, mention.end):
            unopened += bracket in ")]}" and not unclosed
            unclosed = max(0, unclosed + (1 if bracket in "([{" else -1))
        start, end = mention.start, mention.end
        while unclosed and end < min(len(self.text), mention.end + 200) and not self.text[end].isspace():
            unclosed += (self.text[end] in "([{") - (self.text[end] in ")]}")
            end += 1
        while unopened and start > max(0, mention.start - 200) and not self.text[start - 1].isspace():
            start -= 1
            unopened += (self.text[start] in ")]}") - (self.text[start] in "([{")
        return (
            None
            if unclosed or unopened or end - start == mention.end - mention.start
            else Mention(start, end, mention.type)
        )
