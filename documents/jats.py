"""JATS and NLM journal articles."""

import html.entities
import re
from pathlib import Path

from lxml import etree

from chemlore.documents.builder import TextBuilder
from chemlore.documents.document import BlockKind, Document, Style
from chemlore.documents.errors import InputError

Element = etree._Element

_STYLES: dict[str, Style] = {"bold": "bold", "italic": "italic", "sub": "subscript", "sup": "superscript"}
_SECTIONS = {"sec", "app", "ack", "boxed-text"}
_FLOATS = {"fig", "fig-group", "table-wrap", "table-wrap-group", "supplementary-material"}
_BLOCKS = {"p", "list", "list-item", "def-list", "def-item", "disp-quote", "caption", "fn"}
_IGNORED = {"ref-list", "object-id", "tex-math", "annotation", "alt-text", "permissions", "sub-article"}
_DOI = re.compile(r"10\.\d+/\S+")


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


def read_jats(data: bytes, path: Path) -> Document:
    root = parse_xml(data, path)
    articles = [root] if root.tag == "article" else root.findall(".//article")  # as PubMed Central wraps them
    if not articles:
        raise InputError(path, f"XML with the root <{root.tag}>, which is not a JATS article")
    if len(articles) > 1:
        raise InputError(path, f"holds {len(articles)} articles; save each as a file of its own")
    (article,) = articles

    reader = _Reader()
    reader.block(article.find("front/article-meta/title-group/article-title"), "title")
    title = reader.text().strip()
    for abstract in article.iterfind("front/article-meta/abstract"):
        reader.block(abstract, "abstract")
    for part in "body", "back", "floats-group", "floats-wrap":
        reader.block(article.find(part), "paragraph")
    if not reader.blocks:
        raise InputError(path, "an <article> with no JATS title, abstract or body")

    doi = _DOI.search(article.findtext("front/article-meta/article-id[@pub-id-type='doi']") or "")
    years = [(year.text or "").strip() for year in article.iterfind("front/article-meta/pub-date/year")]
    return Document(
        id=doi[0] if doi else path.name,
        format="jats",
        text=reader.text(),
        path=str(path),
        doi=doi[0] if doi else None,
        title=title or None,
        authors=_authors(article),
        year=min((int(year) for year in years if re.fullmatch(r"\d{4}", year)), default=None),
        blocks=tuple(reader.blocks),
        sections=reader.sections(),
        styles=reader.styles(),
    )


def _authors(article: Element) -> tuple[str, ...]:
    return tuple(
        " ".join(f"{name.findtext('given-names', '')} {name.findtext('surname', '')}".split())
        for contributor in article.iterfind("front/article-meta/contrib-group/contrib")
        if contributor.get("contrib-type", "author") == "author" and (name := contributor.find(".//name")) is not None
    )


class _Reader(TextBuilder):
    def __init__(self) -> None:
        super().__init__()
        self._floats: list[Element] = []  # a figure inside a paragraph must not cut its sentence

    def block(self, element: Element | None, kind: BlockKind) -> None:
        if element is not None:
            self._content(element, kind)
            self.end_block(kind)
            floats, self._floats = self._floats, []
            for floating in floats:
                self.block(floating, "caption")

    def _content(self, element: Element, kind: BlockKind) -> None:
        self.write(element.text)
        for child in element:
            self._element(child, kind)
            self.write(child.tail)

    def _element(self, element: Element, kind: BlockKind) -> None:
        tag = element.tag
        if isinstance(element, etree._Entity):  # the JATS DTDs give characters the names that HTML does
            self.write(html.entities.html5.get(f"{element.name};", " "))
        elif tag in _STYLES or (tag == "xref" and element.get("ref-type") == "bibr"):
            with self.styled(_STYLES.get(tag, "citation")):
                self._content(element, kind)
        elif tag in _FLOATS:
            self._floats.append(element)
        elif tag == "tr":
            self.end_block(kind)
            for cell in element:
                self._content(cell, "row")
                self.next_cell()
            self.end_block("row")
        elif tag in {"label", "break", "disp-formula"} or (kind in {"row", "caption"} and tag in _BLOCKS | {"title"}):
            self.write(" ")
            self._content(element, kind)
            self.write(" ")
        elif tag == "title":
            self.block(element, "heading" if kind == "paragraph" else kind)
        elif tag in _SECTIONS:
            self.end_block(kind)
            with self.section():
                self.block(element, kind)
        elif tag in _BLOCKS:
            self.end_block(kind)
            self.block(element, kind)
        elif tag not in _IGNORED:
            self._content(element, kind)
