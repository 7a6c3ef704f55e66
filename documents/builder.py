"""Assembles a document's text and spans from marked-up pieces."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

from chemlore.documents import references, sections
from chemlore.documents.document import Block, BlockKind, Document, Reference, Section, Span, Style

_SPACE = re.compile(r"[ \t\r\n]+")
_FIRST_ENTRY = re.compile(r"\[1\] .*\b(?:19|20)\d\d\b.*\n\[2\] ")  # of a list that has no heading
_STUB = 4000  # characters; a published paper with less is not all there


class Run(NamedTuple):
    text: str
    styles: tuple[Style, ...]


class TextBuilder:
    """White space is collapsed, and each block is one line."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._sections: list[Section] = []
        self._levels: dict[int, int] = {}
        self._styles: defaultdict[Style, list[Span]] = defaultdict(list)
        self._links: list[tuple[Span, list[str], bool]] = []
        self._references: list[Reference] = []
        self._targets: dict[str, int] = {}
        self._pieces: list[str] = []
        self._length = self._block_start = self._block_piece = 0
        self._gap = ""  # white space is held back until more text follows it

    @property
    def is_between_blocks(self) -> bool:
        return self._length == self._block_start

    def write(self, text: str | None) -> None:
        text = _SPACE.sub(" ", text or "")
        if text.startswith(" "):
            self._gap = self._gap or " "
        if words := text.strip(" "):
            self._append((self._gap.strip(" ") if self.is_between_blocks else self._gap) + words)
            self._gap = " " if text.endswith(" ") else ""

    def write_runs(self, runs: Iterable[Run]) -> None:
        for text, styles in runs:
            with ExitStack() as stack:
                for style in styles:
                    stack.enter_context(self.styled(style))
                self.write(text)

    def next_cell(self) -> None:
        self._gap = self._gap.strip(" ") + "\t"

    def end_block(self, kind: BlockKind | None, *, level: int | None = None) -> None:
        """With no `kind`, the words decide between a heading and a paragraph. `level` is a heading's, from 1."""
        if not self.is_between_blocks:
            if kind is None:
                last = "".join(self._pieces[max(self._block_piece, len(self._pieces) - 300) :])
                if last.endswith((",", "(", "=")) and last.rfind("(") > last.rfind(")"):
                    return self.write(" ")  # a stray return, within brackets
                kind = "heading" if sections.looks_like_heading(last) else "paragraph"
            if level:
                self._levels[self._block_start] = level
            self.blocks.append(Block(self._block_start, self._length, kind))
            self._append("\n")
            self._block_start, self._block_piece = self._length, len(self._pieces)
        self._gap = ""
        return None

    @contextmanager
    def styled(self, style: Style) -> Iterator[None]:
        with self._spanning() as written:
            yield
        self._styles[style] += written

    @contextmanager
    def linked(self, targets: list[str], *, is_citation: bool) -> Iterator[None]:
        """A link is a citation if it is said to be, or if a target turns out to be in the reference list."""
        with self._spanning() as written:
            yield
        self._links += [(span, targets, is_citation) for span in written]

    @contextmanager
    def section(self) -> Iterator[None]:
        first = len(self.blocks)
        yield
        if len(self.blocks) > first:
            start, end, kind = self.blocks[first]
            self._sections.append(Section(start, self.blocks[-1].end, Span(start, end) if kind == "heading" else None))

    def cite(self, reference: Reference, targets: Iterable[str]) -> None:
        self._targets |= dict.fromkeys(targets, len(self._references))
        self._references.append(reference)

    def document(self, format: str, **about: Any) -> Document:
        """The caller gives it its `id` and `path`."""
        self.end_block("paragraph")
        text, styles = "".join(self._pieces), {style: _joined(spans) for style, spans in sorted(self._styles.items())}
        outline = sorted(self._sections, key=lambda s: (s.start, -s.end)) or sections.from_headings(
            text, self.blocks, self._levels
        )
        outline = list(sections.with_roles(text, self.blocks, outline))
        blocks = self.blocks if self._references else self._take_references(text, outline)
        cited = {
            span: indices
            for span, targets, is_citation in self._links
            if (indices := [self._targets[target] for target in targets if target in self._targets]) or is_citation
        }
        if not cited:
            raised, bold = styles.get("superscript", ()), styles.get("bold", ())
            cited = {
                span: [] for span in references.unmarked_citations(text, raised, bold, has_list=bool(self._references))
            }
        prose = sum(end - start for start, end, kind in blocks if kind == "paragraph" and end - start > 150)
        is_stub = about.get("doi") and (
            prose < _STUB if format == "html" else not any(b.kind == "paragraph" for b in blocks)
        )
        return Document(
            id="",
            format=format,
            text=text,
            title=text[: blocks[0].end] if blocks and blocks[0].kind == "title" else None,
            blocks=tuple(blocks),
            sections=tuple(outline),
            styles=styles,
            references=tuple(self._references),
            citations=references.link(text, cited, self._references),
            **{"notice": "holds little more than an abstract; the full text was not saved" if is_stub else "", **about},
        )

    def _take_references(self, text: str, outline: list[Section]) -> list[Block]:
        """Reads the list under a heading such as "References", and gives the blocks without it."""
        headed = {s.start: sections.role_of(s.heading.of(text)) for s in outline if s.heading}
        blocks, listed, inside = [], [], False
        for block in self.blocks:
            words = text[block.start : block.end]
            if role := headed.get(block.start):
                inside = role == "references" and len(words) < 30
            elif (
                (inside := inside or bool(_FIRST_ENTRY.match(text, block.start)))
                and (re.search(r"\b(?:19|20)\d\d\b", words) or len(words) < 150)
                and " MHz" not in words
            ):
                listed.append(words)
                continue
            blocks.append(block)
        self._references = list(references.split_list("\n".join(listed)))
        return blocks

    @contextmanager
    def _spanning(self) -> Iterator[list[Span]]:
        """A list that afterwards holds the span of what was written meanwhile, if anything was."""
        start, first, written = self._length, len(self._pieces), list[Span]()
        yield written
        if self._length > start:
            piece = self._pieces[first]
            written.append(Span(start + len(piece) - len(piece.lstrip(" \t")), self._length))

    def _append(self, piece: str) -> None:
        self._pieces.append(piece)
        self._length += len(piece)


def _joined(spans: list[Span]) -> tuple[Span, ...]:
    """Editors cut a bold 4a into a bold 4 and a bold a."""
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and span.start <= joined[-1].end:
            span = Span(joined[-1].start, max(span.end, joined.pop().end))
        joined.append(span)
    return tuple(joined)
