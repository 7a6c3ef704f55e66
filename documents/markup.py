"""Walks XML or HTML into a builder, by a table of what each tag means."""

import html.entities
import re
import tomllib
from pathlib import Path
from typing import Any, cast

from lxml import etree

from chemlore.documents.builder import TextBuilder
from chemlore.documents.document import BlockKind, Style
from chemlore.documents.errors import InputError

Element = Any  # lxml's stubs cannot follow XPath

DIALECTS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("dialects.toml").read_text("utf-8"))
_TARGETS = "rid", "refid", "href", "onclick", "id"  # where a link may name the reference that it cites
STYLES = {"bold", "italic", "subscript", "superscript"}


def parse_xml(data: bytes, source: object) -> Element:
    """The root, with no namespaces on tags. No DTD is read, and no entity that a file defines is expanded."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(source, f"malformed XML: {error.msg}") from None
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def words_of(element: Element) -> str:
    """Its text with a space at every tag, for names and references, whose markup leaves the spaces out."""
    return " ".join((element if isinstance(element, str) else " ".join(element.itertext())).split())


class MarkupReader(TextBuilder):
    def __init__(self, dialect: str) -> None:
        super().__init__()
        self._roles = {tag: role for role, tags in DIALECTS[dialect]["roles"].items() for tag in tags.split()}
        self._floats: list[Element] = []  # a figure inside a paragraph must not cut its sentence

    def role(self, element: Element) -> str | None:
        classes = (self._roles.get(f".{name}") for name in element.get("class", "").split())
        return next(filter(None, classes), None) or self._roles.get(element.tag)

    def block(self, element: Element, kind: BlockKind) -> None:
        self._content(element, kind)
        self.end_block(kind, level=int(element.tag[1]) if kind == "heading" and element.tag[1:].isdigit() else None)
        floats, self._floats = self._floats, []
        for floating in floats:
            self.block(floating, "caption")

    def _content(self, element: Element, kind: BlockKind) -> None:
        self.write(element.text)
        for child in element:
            if isinstance(child, etree._Entity):  # the DTDs of publishers give characters the names that HTML does
                self.write(html.entities.html5.get(f"{cast(Any, child).name};", " "))
            else:
                self._element(child, self.role(child), kind)
            self.write(child.tail)

    def _element(self, element: Element, role: str | None, kind: BlockKind) -> None:
        if role in STYLES:
            with self.styled(cast(Style, role)):
                self._content(element, kind)
        elif role in {"link", "citation"}:
            targets = re.findall(r"[\w.-]+", " ".join(element.get(name, "").rpartition("#")[2] for name in _TARGETS))
            with self.linked(targets, is_citation=role == "citation" or element.get("ref-type") == "bibr"):
                self._content(element, kind)
        elif role == "float" and kind not in {"caption", "row"}:
            if self.is_between_blocks:
                self.block(element, "caption")
            else:
                self._floats.append(element)
        elif role == "row" and kind != "row":
            self._row(element, kind)
        elif role == "spaced" or (kind in {"row", "caption", "heading", "title"} and role in {"block", "heading"}):
            self.write(" ")
            self._content(element, kind)
            self.write(" ")
        elif role == "heading":
            if element.getprevious() is None or element.getprevious().tag != "label":
                self.end_block(kind)
            self.block(element, "heading" if kind == "paragraph" else kind)
        elif role == "section":
            self.end_block(kind)
            with self.section():
                self.block(element, kind)
        elif role == "block":
            self.end_block(kind)
            self.block(element, kind)
        elif role != "ignored":
            self._content(element, kind)

    def _row(self, element: Element, kind: BlockKind) -> None:
        self.end_block(kind)
        for cell in element.iterchildren(etree.Element):
            self._content(cell, "row")
            span = cell.get("colspan", "1")
            for _ in range(min(int(span), 50) if span.isdecimal() else 1):
                self.next_cell()
        self.end_block("row")
