"""Plain text, whose paragraphs and headings must be told from the layout of its lines."""

import re
from itertools import pairwise

from chemlore.documents.document import Block, BlockKind, Document, Section, Span

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_WRAP_WIDTHS = range(50, 133)
_LONGEST_HEADING = 300
_PROSE = re.compile(r"\b(?:was|were|is|are)\b|NMR|°|℃|\d\.\d+ ?\(|\b[Mm]\.?[Pp]\b|\d ?%|[.;,]$")


def read_plain(text: str, *, id: str, path: str = "", row: str | None = None) -> Document:
    spans = _paragraphs(text)
    blocks = [Block(*span, _kind(span.of(text), last=span is spans[-1])) for span in spans]
    headings = [Span(start, end) for start, end, kind in blocks if kind == "heading"]
    ends = [*(heading.start for heading in headings[1:]), len(text)]
    sections = tuple(Section(heading.start, end, heading) for heading, end in zip(headings, ends, strict=False))
    return Document(id=id, format="text", text=text, path=path, row=row, blocks=tuple(blocks), sections=sections)


def _paragraphs(text: str) -> list[Span]:
    """Each line, unless the text was wrapped at a fixed width: there, a line that is full runs on."""
    lines = [Span(*line.span()) for line in _LINE.finditer(text)]
    width = max((end - start for start, end in lines if " " in text[start:end]), default=0)
    paragraphs = lines[:1]
    for above, line in pairwise(lines):
        first_word = line.of(text).split(maxsplit=1)[0]
        full = width in _WRAP_WIDTHS and above.end - above.start + 1 + len(first_word) > 0.9 * width
        unfinished = text[above.end - 1] in ",-(=" or (first_word.isalpha() and first_word.islower() and width < 133)
        if (full or unfinished) and text.count("\n", above.end, line.start) == 1:
            paragraphs[-1] = Span(paragraphs[-1].start, line.end)
        else:
            paragraphs.append(line)
    return paragraphs


def _kind(paragraph: str, *, last: bool) -> BlockKind:
    return "paragraph" if last or len(paragraph) > _LONGEST_HEADING or _PROSE.search(paragraph) else "heading"
