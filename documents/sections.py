"""Headings, the sections under them, and the part that each plays in a paper."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from chemlore.documents.document import Block, Section, Span
from chemlore.documents.words import any_of, read_lists

_ROLES = {
    role: re.compile(rf"{any_of(words)}\b")
    for role, words in read_lists(Path(__file__).with_name("section_roles.txt")).items()
}
_NUMBERING = re.compile(r"[\W\d]*(?:[ivx]+\. )?")
_DEPTH = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.? ")
_LONGEST_HEADING = 300
_PROSE = re.compile(r"\b(?:was|were|is|are)\b|NMR|°|℃|\d\.\d+ ?\(|\b[Mm]\.?[Pp]\b|\d ?%|[.;,]$")
_LOWEST = 9


def looks_like_heading(paragraph: str) -> bool:
    return len(paragraph) <= _LONGEST_HEADING and not _PROSE.search(paragraph)


def role_of(heading: str) -> str | None:
    words = heading.lower()[:100]
    start = len(found[0]) if (found := _NUMBERING.match(words)) else 0
    return next((role for role, pattern in _ROLES.items() if pattern.match(words, start)), None)


def from_headings(text: str, blocks: Sequence[Block], levels: Mapping[int, int]) -> list[Section]:
    """Where markup does not nest sections. A heading's level comes from `levels`, by its start, or its numbering."""
    sections: list[Section] = []
    unclosed: list[tuple[int, int]] = []
    for start, end, kind in blocks:
        if kind == "heading":
            numbered = _DEPTH.match(text, start, end)
            level = levels.get(start) or (numbered[1].count(".") + 2 if numbered and numbered[1] else _LOWEST)
            while unclosed and unclosed[-1][0] >= level:
                index = unclosed.pop()[1]
                sections[index] = sections[index]._replace(end=start)
            unclosed.append((level, len(sections)))
            sections.append(Section(start, len(text), Span(start, end)))
    return sections


def with_roles(text: str, blocks: Sequence[Block], sections: Iterable[Section]) -> Iterator[Section]:
    """A heading that names no role goes on with that of the section around it or, failing one, before it."""
    if abstract := [block for block in blocks if block.kind == "abstract"]:
        yield Section(abstract[0].start, abstract[-1].end, None, "abstract")
    around: list[Section] = []
    last = None
    for section in sections:
        around = [outer for outer in around if outer.end > section.start]
        inherited = around[-1].role if around and around[-1].role else last
        role = role_of(section.heading.of(text)) if section.heading else None
        if role == "synthesis":  # a heading that the results use as much as the experimental part does
            role = "experimental" if inherited == "methodology" else None
        last = role or (None if inherited == "abstract" else inherited)
        around.append(section._replace(role=last))
        yield around[-1]
