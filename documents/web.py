"""Saved web pages, of any layout, and Markdown."""

import re
from itertools import pairwise

from lxml import etree
from markdown_it import MarkdownIt

from chemlore.documents.characters import decode, printable
from chemlore.documents.document import Document
from chemlore.documents.errors import InputError
from chemlore.documents.markup import STYLES, Element, MarkupReader, words_of
from chemlore.documents.references import find_doi, reference

_REFERENCE_ID = re.compile(r"(?:bib|cit|ref|CR|[BRb])-?[A-Z]{0,2}\d+")
_GLYPHS = {"double bond": "=", "single bond": "–", "triple bond": "≡", "radical dot": "·"}  # drawn as pictures
_CLOSES = re.compile(r"[)\]},.;:/′’'·–-]")
_ELEMENT = re.compile(r"(?:[A-Z][a-z]?)+(?![a-z])|\([A-Za-z]{1,4}(?:\)|$)|[\d+−-]{1,2}$")
_ISOTOPE = re.compile(r"(?:[HCNOFPBJ]|Si|Se|Sn|Pt)(?![a-z])")


def read_html(data: bytes, source: object) -> Document:
    return _read(decode(data, source), "html", source)


def read_markdown(data: bytes, source: object) -> Document:
    return _read(MarkdownIt("commonmark").enable("table").render(decode(data, source)), "markdown", source)


def _read(page: str, format: str, source: object) -> Document:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root: Element = etree.fromstring(printable(page).encode(), parser)
    if root is None or any("depth" in error.message for error in parser.error_log):
        raise InputError(source, "has no text" if root is None else "nested deeper than the limit of 256 elements")
    reader, meta = MarkupReader("html"), _metadata(root)
    for picture in root.iter("img"):
        picture.text = _GLYPHS.get(picture.get("alt", "").partition(";")[0])
    if (shifted := root.xpath("//sub | //sup")) and all((e.text or "").startswith("\n") for e in shifted):
        _undo_indentation(root, reader)
    _take_references(root, reader)
    # Menus and advertisements lie outside the article, where a page marks one.
    articles = [e for e in root.iter("article", "main") if len(words_of(e)) > len(words_of(root.find("body"))) / 3]
    title = next(iter(meta.get("citation_title") or meta.get("dc.title") or ()), None)
    title = title and re.sub(r"</?(?:i|b|em|strong|su[bp]|sc)>", "", title)  # publishers leave these in
    reader.write(title)
    reader.end_block("title")
    reader.block(articles[-1] if articles else root, "paragraph")
    dates = " ".join(date for key, found in meta.items() if key.endswith("date") for date in found)
    doi = find_doi(" ".join(meta.get("citation_doi") or meta.get("dc.identifier") or meta.get("prism.doi") or ()))
    return reader.document(
        format,
        doi=doi,
        authors=tuple(meta.get("citation_author") or meta.get("dc.creator") or ()),
        year=min(map(int, re.findall(r"\b(?:19|20)\d\d\b", dates)), default=None),
    )


def _metadata(root: Element) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for meta in root.iter("meta"):
        if content := " ".join(meta.get("content", "").split()):
            found.setdefault(meta.get("name", "").lower(), []).append(content)
    return found


def _take_references(root: Element, reader: MarkupReader) -> None:
    """Moves list items that carry a reference's id, such as `bib2`, from the page to the reader."""
    taken: set[Element] = set()
    for marked in root.xpath("//li[@id] | //li/*[@id]"):
        item = marked if marked.tag == "li" else marked.getparent()
        if _REFERENCE_ID.fullmatch(marked.get("id")) and not taken.intersection([item, *item.iterancestors()]):
            taken.add(item)
            for extra in [e for e in item.iter(etree.Element) if reader.role(e) == "ignored"]:
                extra[:], extra.text = [e for e in extra.iter("a") if find_doi(e.get("href", ""))][:1], ""
            number = re.search(r"[1-9]\d*$", marked.get("id"))
            links = " ".join(item.xpath(".//@href"))
            reader.cite(reference(words_of(item), number[0] if number else None, links), [marked.get("id")])
    for item in taken:
        item.clear(keep_tail=True)


def _undo_indentation(root: Element, reader: MarkupReader) -> None:
    """A page that was pretty-printed has white space at every tag. Keep it only where a writer would put a space."""
    slots, styles = [], [""]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "start":
            styles.append(role if (role := reader.role(element)) in STYLES else styles[-1])
        else:
            styles.pop()
        side = "text" if event == "start" else "tail"
        setattr(element, side, text := (getattr(element, side) or "").strip())
        if text:
            slots.append((element, side, text, styles[-1]))
    for number, ((_, _, left, before), (element, side, right, style)) in enumerate(pairwise(slots), 2):
        following = slots[number][2] if number < len(slots) else ""
        if style == "superscript":
            joined = left[-1] in "([{" or not (right.isdigit() and _ISOTOPE.match(following))
        elif before in {"subscript", "superscript"} and style != "subscript":
            joined = bool(_CLOSES.match(right) or (_ELEMENT if before == "subscript" else _ISOTOPE).match(right))
        else:
            in_name = (
                style == "italic"
                and len(right) < 3
                and re.search(r"[\dA-Z]?\d$|^,$", left)
                and _CLOSES.match(following)
            )
            joined = style == "subscript" or left[-1] in "([{/–-" or bool(in_name or _CLOSES.match(right))
        setattr(element, side, right if joined else f" {right}")
