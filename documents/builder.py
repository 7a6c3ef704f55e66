"""Assembles a document's text and spans from marked-up pieces."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from chemlore.documents.document import Block, BlockKind, Section, Span, Style

_SPACE = re.compile(r"[ \t\r\n]+")


class TextBuilder:
    """White space is collapsed, and each block is one line."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._sections: list[Section] = []
        self._styles: defaultdict[Style, list[Span]] = defaultdict(list)
        self._pieces: list[str] = []
        self._length = 0
        self._block_start = 0
        self._gap = ""  # white space is held back until more text follows it

    def write(self, text: str | None) -> None:
        text = _SPACE.sub(" ", text or "")
        if text.startswith(" "):
            self._gap = self._gap or " "
        if words := text.strip(" "):
            at_start = self._length == self._block_start
            self._append((self._gap.strip(" ") if at_start else self._gap) + words)
            self._gap = " " if text.endswith(" ") else ""

    def next_cell(self) -> None:
        self._gap = self._gap.strip(" ") + "\t"

    def end_block(self, kind: BlockKind) -> None:
        if self._length > self._block_start:
            self.blocks.append(Block(self._block_start, self._length, kind))
            self._append("\n")
            self._block_start = self._length
        self._gap = ""

    @contextmanager
    def styled(self, style: Style) -> Iterator[None]:
        start, first = self._length, len(self._pieces)
        yield
        if self._length > start:
            piece = self._pieces[first]
            self._styles[style].append(Span(start + len(piece) - len(piece.lstrip(" \t")), self._length))

    @contextmanager
    def section(self) -> Iterator[None]:
        first = len(self.blocks)
        yield
        if len(self.blocks) > first:
            start, end, kind = self.blocks[first]
            self._sections.append(Section(start, self.blocks[-1].end, Span(start, end) if kind == "heading" else None))

    def text(self) -> str:
        return "".join(self._pieces)

    def sections(self) -> tuple[Section, ...]:
        return tuple(sorted(self._sections, key=lambda section: (section.start, -section.end)))

    def styles(self) -> dict[Style, tuple[Span, ...]]:
        return {style: tuple(sorted(spans)) for style, spans in sorted(self._styles.items())}

    def _append(self, piece: str) -> None:
        self._pieces.append(piece)
        self._length += len(piece)
