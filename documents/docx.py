"""Word documents, as they read with every tracked change accepted."""

import io
import re
import zipfile
import zlib

from chemlore.documents.builder import Run, TextBuilder
from chemlore.documents.characters import from_symbol_font
from chemlore.documents.document import Document, Style
from chemlore.documents.errors import InputError
from chemlore.documents.markup import Element, parse_xml

MAX_XML_BYTES = 200_000_000

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = "del", "moveFrom", "drawing", "pict", "object", "AlternateContent"


def read_docx(data: bytes, source: object) -> Document:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if package.getinfo("word/document.xml").file_size > MAX_XML_BYTES:
                raise InputError(source, f"expands past the limit of {MAX_XML_BYTES // 10**6} MB")
            root = parse_xml(package.read("word/document.xml"), source)
    except zipfile.BadZipFile, zlib.error, KeyError:
        raise InputError(source, "not a Word document, or damaged, or locked with a password") from None
    for unseen in list(root.iter(*_UNSEEN)):
        unseen.clear()
    builder = TextBuilder()
    _blocks(root, builder)
    return builder.document("docx")


def _blocks(parent: Element, builder: TextBuilder) -> None:
    for element in parent:
        if element.tag == "p":
            level = re.fullmatch(r"[Hh]eading(\d)", _setting(element, "pPr/pStyle") or "")
            for line in _lines(element):
                builder.write_runs(line)
                builder.end_block("heading" if level else None, level=int(level[1]) if level else None)
        elif element.tag == "tr" and all(len("".join(cell.itertext())) < 300 for cell in element.iterfind("tc")):
            for cell in element.iterfind("tc"):  # with longer cells, the table is only a layout for paragraphs
                for line in (line for paragraph in cell.iter("p") for line in _lines(paragraph)):
                    builder.write_runs([*line, Run(" ", ())])
                span = _setting(cell, "tcPr/gridSpan") or "1"
                for _ in range(min(int(span), 50) if span.isdecimal() else 1):
                    builder.next_cell()
            builder.end_block("row")
        else:
            _blocks(element, builder)


def _lines(paragraph: Element) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    for run in paragraph.iter("r"):
        styles, fonts = _styles(run), run.find("rPr/rFonts")
        for part in run:
            if part.tag == "sym" and re.fullmatch(r"[\dA-Fa-f]{1,4}", code := part.get(f"{_W}char", "")):
                text = from_symbol_font(chr(int(code, 16)), certain=part.get(f"{_W}font") == "Symbol")
            else:
                text = part.text or "" if part.tag == "t" else _MARKS.get(part.tag, "")
                text = from_symbol_font(text, certain=fonts is not None and fonts.get(f"{_W}ascii") == "Symbol")
            if text == "\n":
                lines.append([])
            else:
                lines[-1].append(Run(text, styles))
    return lines


def _styles(run: Element) -> tuple[Style, ...]:
    shift = _setting(run, "rPr/vertAlign")
    active: dict[Style, bool] = {
        "bold": _setting(run, "rPr/b") in {"1", "true", "on"} or _setting(run, "rPr/rStyle") == "Strong",
        "italic": _setting(run, "rPr/i") in {"1", "true", "on"},
        "subscript": shift == "subscript",
        "superscript": shift == "superscript",
    }
    return tuple(style for style, on in active.items() if on)


def _setting(element: Element, path: str) -> str | None:
    found = element.find(path)
    return None if found is None else str(found.get(f"{_W}val", "1"))
