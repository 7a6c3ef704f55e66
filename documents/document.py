"""A document as one text, with everything else as spans of it."""

from typing import Literal, NamedTuple

from msgspec import Struct

from chemlore.documents.characters import fold

BlockKind = Literal["title", "abstract", "heading", "paragraph", "caption", "row"]
Style = Literal["bold", "italic", "subscript", "superscript"]


class Span(NamedTuple):
    """Python string indices into a document's text."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Block(NamedTuple):
    """A paragraph or the like. The cells of a table row are separated by tabs."""

    start: int
    end: int
    kind: BlockKind


class Section(NamedTuple):
    """Sections nest, and are listed in order of their start."""

    start: int
    end: int
    heading: Span | None
    role: str | None = None  # a list's name in section_roles.txt


class Reference(NamedTuple):
    text: str
    label: str | None = None
    doi: str | None = None
    year: int | None = None


class Citation(NamedTuple):
    start: int
    end: int
    references: tuple[int, ...]  # indices into the document's


class Document(Struct, frozen=True, omit_defaults=True):
    id: str  # the DOI or patent number, else `row`, else the file's name
    format: str
    text: str
    path: str = ""
    row: str | None = None  # the id of a JSON Lines row, or the name of an archive's member
    doi: str | None = None
    patent: str | None = None
    title: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    blocks: tuple[Block, ...] = ()
    sections: tuple[Section, ...] = ()
    styles: dict[Style, tuple[Span, ...]] = {}
    references: tuple[Reference, ...] = ()
    citations: tuple[Citation, ...] = ()
    notice: str = ""  # why little may come of it

    def readable(self) -> str:
        """The text as parsers see it, index for index: look-alikes folded, raised 0 as °, citations blank."""
        text, pieces, done = fold(self.text), [], 0
        changes = [(start, end, " ") for start, end, _ in self.citations]
        changes += [(*s, "°") for s in self.styles.get("superscript", ()) if s.of(text) in {"0", "o", "O"}]
        for start, end, character in sorted(changes):
            if start >= done:
                pieces += [text[done:start], character * (end - start)]
                done = end
        return "".join([*pieces, text[done:]])
