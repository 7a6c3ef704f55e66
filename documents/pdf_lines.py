"""The lines of a PDF page, rebuilt from its characters. PDFium's own text breaks a line at every superscript."""

import ctypes
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

_LINE_END_HYPHEN = {2: "-", 0xFFFE: "-", 0xAD: "-"}
_STROKED = 2  # a way of drawing that fakes bold type


class Font(NamedTuple):
    name: str
    weight: int
    stroked: bool


@dataclass(slots=True)
class Piece:
    """Characters in one font, with no space among them. Distances are in points, upwards from the foot of the page."""

    text: str
    font: Font
    size: float
    left: float
    right: float
    baseline: float
    spaced: bool  # from the piece before it


@dataclass(slots=True)
class Line:
    pieces: list[Piece]
    page: int
    height: float  # of the page
    size: float  # this and the baseline are those of most of its characters
    baseline: float

    @property
    def left(self) -> float:
        return self.pieces[0].left

    @property
    def right(self) -> float:
        return self.pieces[-1].right

    @property
    def text(self) -> str:
        return "".join(" " * piece.spaced + piece.text for piece in self.pieces).strip()


def read_lines(page: Any, number: int) -> list[Line]:
    """In the order in which they are drawn, which in typeset papers is that of reading. Turned text is left out."""
    groups: list[list[Piece]] = []
    main = last = None
    for piece in _pieces(page.get_textpage(), page.get_rotation()):
        size = max(piece.size, main.size * main.text[0].isascii()) if main else 0  # a bullet may be huge
        if main and last and abs(piece.baseline - main.baseline) < 0.62 * size and piece.left > last.left - 1.5 * size:
            gap = piece.left - last.right
            piece.spaced = gap > 0.17 * size or (piece.spaced and gap > 0.08 * size)
            groups[-1].append(piece)
            main = (
                piece if piece.text.isascii() and (piece.size > 1.1 * main.size or not main.text[0].isascii()) else main
            )
        else:
            groups.append([main := piece])
        last = piece
    return [_line(pieces, number, page.get_height()) for pieces in groups]


def _line(pieces: list[Piece], page: int, height: float) -> Line:
    tally = Counter[tuple[float, float]]()
    for piece in pieces:
        tally[round(piece.size, 1), round(piece.baseline, 1)] += len(piece.text) * round(piece.size) ** 2
    return Line(pieces, page, height, *tally.most_common(1)[0][0])


def _pieces(textpage: Any, rotation: int) -> Iterator[Piece]:
    handle = textpage.raw
    codes = [pdfium.FPDFText_GetUnicode(handle, index) for index in range(textpage.count_chars())]
    name, matrix, box = ctypes.create_string_buffer(128), pdfium.FS_MATRIX(), pdfium.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    cos, sin = round(math.cos(math.radians(rotation))), round(math.sin(math.radians(rotation)))

    def drawn_by(index: int) -> bytes | None:
        return None if codes[index] in {10, 13, 32, 160} else bytes(pdfium.FPDFText_GetTextObject(handle, index))

    def edges(index: int) -> list[float]:
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        return sorted((box.left * cos + box.bottom * sin, box.right * cos + box.top * sin))

    styles: dict[bytes, tuple[Font, float]] = {}
    spaced = False
    for owner, members in groupby(range(len(codes)), drawn_by):
        indices = list(members)
        first = indices[0]
        if owner is None:
            spaced = True
            continue
        if owner not in styles:
            pdfium.FPDFText_GetFontInfo(handle, first, name, len(name), None)
            pdfium.FPDFText_GetMatrix(handle, first, matrix)
            mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(handle, first))
            font = Font(name.value.decode("latin-1"), pdfium.FPDFText_GetFontWeight(handle, first), mode == _STROKED)
            size = pdfium.FPDFText_GetFontSize(handle, first)
            along, across = size * (matrix.a * cos + matrix.b * sin), size * (matrix.b * cos - matrix.a * sin)
            styles[owner] = font, abs(size * (matrix.d * cos - matrix.c * sin)) * (along > 10 * abs(across))
        font, size = styles[owner]
        if size:
            pdfium.FPDFText_GetCharOrigin(handle, first, x, y)
            units = "".join(_LINE_END_HYPHEN.get(codes[i]) or chr(min(codes[i], 0x10FFFF)) for i in indices)
            text = units if units.isascii() else units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield Piece(text, font, size, edges(first)[0], edges(indices[-1])[1], y.value * cos - x.value * sin, spaced)
        spaced = False
