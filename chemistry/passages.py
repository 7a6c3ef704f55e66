"""A document cut into sentences, each with its tokens, names and analytical data."""

import re
from bisect import bisect_right
from typing import NamedTuple

from chemlore.chemistry.abbreviations import definitions
from chemlore.chemistry.mentions import DEFAULT_RECOGNISER, find_mentions
from chemlore.chemistry.model import Report
from chemlore.chemistry.repairs import clean
from chemlore.chemistry.reports import find_reports
from chemlore.documents.document import Block, Document, Span
from chemlore.documents.segments import sentences

_CELL = re.compile(r"[^\t]+")


class Sentence(NamedTuple):
    start: int
    end: int
    block: Block
    mentions: list[Span]


class Passages:
    def __init__(self, document: Document, recogniser: str = DEFAULT_RECOGNISER) -> None:
        self.document = document
        self.text = text = document.readable()
        self.bold = {span.start: span for span in document.styles.get("bold", ())}
        self.reports: list[Report] = [
            report
            for start, end, kind in document.blocks
            if kind == "paragraph"
            for report in find_reports(text, start, end)
        ]
        found = find_mentions(document, text, recogniser, thorough=True)
        self.types = {Span(mention.start, mention.end): mention.type for mention in found}
        self.mentions = list(self.types)
        self._mention_ends = [mention.end for mention in self.mentions]
        self.sentences: list[Sentence] = []
        for block in document.blocks:
            start, end, kind = block
            if kind == "row":
                spans = [Span(*cell.span()) for cell in _CELL.finditer(text, start, end)]
            else:
                spans = [Span(start, end)] if kind in {"title", "heading"} else list(sentences(text, start, end))
            self.sentences += [Sentence(*span, block, self.mentions_in(*span)) for span in spans]
        self._sentence_starts = [sentence.start for sentence in self.sentences]

    def sentence_at(self, position: int) -> Sentence:
        return self.sentences[max(0, bisect_right(self._sentence_starts, position) - 1)]

    def mentions_in(self, start: int, end: int) -> list[Span]:
        """Those that overlap the stretch."""
        first = last = bisect_right(self._mention_ends, start)
        while last < len(self.mentions) and self.mentions[last].start < end:
            last += 1
        return self.mentions[first:last]

    def abbreviations(self) -> dict[str, str]:
        """{short: long}. They prevail over the table of reagents: in some papers DMF is dimethyl fumarate."""
        found: dict[str, str] = {}
        for short, _, long in definitions(self.text):
            if long and not re.search(r"\d[a-z]?$", short.of(self.text)):  # which would be a formula or a label
                start = min([long.start, *(mention.start for mention in self.mentions_in(*long))])
                found.setdefault(short.of(self.text), clean(self.document.text[start : long.end]))
        return found
