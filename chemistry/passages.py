"""A document cut into sentences, each with its tokens, names and analytical data."""

import re
from bisect import bisect_right
from typing import NamedTuple

from chemlore.chemistry.mentions import find_mentions
from chemlore.chemistry.model import Report
from chemlore.chemistry.reports import find_reports
from chemlore.documents.document import Block, Document, Span
from chemlore.documents.segments import sentences, tokens

_CELL = re.compile(r"[^\t]+")


class Sentence(NamedTuple):
    start: int
    end: int
    block: Block
    tokens: list[Span]
    mentions: list[Span]


class Passages:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.text = text = document.readable()
        self.bold = {span.start: span for span in document.styles.get("bold", ())}
        self.sentences: list[Sentence] = []
        self.reports: list[Report] = []
        for block in document.blocks:
            start, end, kind = block
            if kind == "row":
                spans = [Span(*cell.span()) for cell in _CELL.finditer(text, start, end)]
            else:
                spans = [Span(start, end)] if kind in {"title", "heading"} else list(sentences(text, start, end))
            for span in spans:
                words = tokens(text, *span)
                self.sentences.append(Sentence(*span, block, words, find_mentions(text, words)))
            if kind == "paragraph":
                self.reports += find_reports(text, start, end)
        self.mentions = [mention for sentence in self.sentences for mention in sentence.mentions]
        self._sentence_starts = [sentence.start for sentence in self.sentences]
        self._mention_ends = [mention.end for mention in self.mentions]

    def sentence_at(self, position: int) -> Sentence:
        return self.sentences[max(0, bisect_right(self._sentence_starts, position) - 1)]

    def mentions_in(self, start: int, end: int) -> list[Span]:
        """Those that overlap the stretch."""
        first = last = bisect_right(self._mention_ends, start)
        while last < len(self.mentions) and self.mentions[last].start < end:
            last += 1
        return self.mentions[first:last]
