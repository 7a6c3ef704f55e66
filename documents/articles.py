"""XML: JATS (PubMed Central, Springer and most open journals), Elsevier, and USPTO and EPO patents."""

import re

from chemlore.documents.document import Document
from chemlore.documents.errors import InputError
from chemlore.documents.markup import DIALECTS, Element, MarkupReader, parse_xml, words_of
from chemlore.documents.references import find_doi, reference

_GIVEN, _FAMILY = "given-names | given-name | first-name", "surname | last-name"


def read_xml(data: bytes, source: object) -> Document:
    name, article = _recognise(parse_xml(data, source), source)
    dialect, reader = DIALECTS[name], MarkupReader(name)
    for kind, path in dialect["parts"].items():
        for part in article.xpath(path):
            reader.block(part, kind)
    if not reader.blocks:
        raise InputError(source, f"an <{article.tag}> with no title, abstract or body")
    for entry in article.xpath(dialect["references"]):
        reader.cite(
            reference(words_of(entry), entry.findtext("label")),
            entry.xpath(".//@id | following-sibling::crossref/@idref"),
        )
    about = {key: article.xpath(path) for key, path in dialect["about"].items()}
    years = (int(year[0]) for date in about["year"] if (year := re.match(r"\d{4}", words_of(date))))
    return reader.document(
        name,
        doi=find_doi(" ".join(map(words_of, about.get("doi", ())))),
        patent=re.sub(r"^(US)0+", r"\1", "".join(map(words_of, about.get("patent", ())))) or None,
        authors=tuple(filter(None, map(_person, about["authors"]))),
        year=min(years, default=None),
    )


def _recognise(root: Element, source: object) -> tuple[str, Element]:
    for name in "patent", "elsevier":
        if root.tag in DIALECTS[name]["roots"] and (root.tag != "article" or root.find("item-info") is not None):
            return name, root
    articles = (
        [root] if root.tag == "article" else root.findall(".//article")
    )  # as PubMed Central and Springer wrap them
    if not articles:
        raise InputError(source, f"XML with the root <{root.tag}>, which is not a JATS or Elsevier article or a patent")
    if len(articles) > 1:
        raise InputError(source, f"holds {len(articles)} articles; save each as a file of its own")
    return "jats", articles[0]


def _person(name: Element) -> str:
    return " ".join(map(words_of, name.xpath(_GIVEN) + name.xpath(_FAMILY) or [name]))
