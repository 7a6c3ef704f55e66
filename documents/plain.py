"""Plain text, whose paragraphs and headings must be told from the layout of its lines."""

import re
from itertools import pairwise

from chemlore.documents.characters import decode
from chemlore.documents.document import Block, Document, Span
from chemlore.documents.sections import from_headings, looks_like_heading, with_roles

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_WRAP_WIDTHS = range(50, 133)


def read_text(data: bytes, source: object) -> Document:
    return read_plain(decode(data, source))


def read_plain(text: str) -> Document:
    spans = _paragraphs(text)
    tabs = [0, *(text.count("\t", *span) for span in spans), 0]
    rows = {
        span
        for span, *near in zip(spans, tabs, tabs[1:], tabs[2:], strict=False)
        if near[1] and near.count(near[1]) > 1 and span.end - span.start < 400
    }
    blocks = tuple(
        Block(
            *s,
            "row" if s in rows else "heading" if s is not spans[-1] and looks_like_heading(s.of(text)) else "paragraph",
        )
        for s in spans
    )
    sections = tuple(with_roles(text, blocks, from_headings(text, blocks, {})))
    return Document(id="text", format="text", text=text, blocks=blocks, sections=sections)


def _paragraphs(text: str) -> list[Span]:
    """Each line, unless the text was wrapped at a fixed width: there, a line that is full runs on."""
    lines = [Span(*line.span()) for line in _LINE.finditer(text)]
    width = max((end - start for start, end in lines if " " in text[start:end]), default=0)
    paragraphs = lines[:1]
    for above, line in pairwise(lines):
        first_word = line.of(text).split(maxsplit=1)[0]
        full = width in _WRAP_WIDTHS and above.end - above.start + 1 + len(first_word) > 0.9 * width
        unfinished = text[above.end - 1] in ",-(=" or (first_word.isalpha() and first_word.islower() and width < 133)
        if (full or unfinished) and "\t" not in line.of(text) and text.count("\n", above.end, line.start) == 1:
            paragraphs[-1] = Span(paragraphs[-1].start, line.end)
        else:
            paragraphs.append(line)
    return paragraphs
