"""Reference lists, and the citations that point into them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import unquote

from chemlore.documents.document import Citation, Reference, Span

_DOI = re.compile(r"10\.\d+/[^\s\"]+")
_NUMBER = re.compile(r"[(\[]? ?(\d{1,3}) ?[.)\]]?(?:\s|(?<=[.)\]]))")
_NEXT_ENTRY = re.compile(r"(?:\n|(?<=[.\]]) )(?=[(\[]?(\d{1,3})[.)\]]?\s?[(A-ZÀ-Ža-z])")
_NUMBERS = re.compile(r"(\d{1,3})[a-z]?(?: ?[-–−] ?(\d{1,3}))?")
_NUMERIC = re.compile(r"[(\[]?\d{1,3}[a-z]?(?: ?[,–−-] ?(?:\d{1,3}[a-z]?|[a-z]))*[)\]]?")
_IN_BRACKETS = re.compile(
    r"(?<= )\[\d{1,3}(?: ?[,–−-] ?\d{1,3})*\](?=[ .,;:)]|$)(?! ?(?:cyclo|sigma|hydr|shift|rearr))"
)
# A raised number after a word or a stop. After R, cm or 10 it is an index or a power, and before a letter an isotope.
_CITABLE = re.compile(r"(?:[a-z]{3}|[A-Za-z)\]][.,;:]|\d[.,;]|[a-z\d]\)|[A-Z]{3})$")
_YEAR = r"(?:1[89]|20)\d\d[a-z]?\b"
_AUTHORS = r"[A-ZÀ-Ž][^\W\d]{1,25}(?:-\w+)?(?:,? et\.? al\b\.?| (?:and|&) [A-ZÀ-Ž][\w-]{1,25})?"
_PLAIN_CITATION = re.compile(
    rf"(?:(?<![^ .,()])|(?<=[a-z]{{3}}))\[\d{{1,3}}(?: ?[,–−-] ?\d{{1,3}})*\](?![\w-]| ?(?:cyclo|sigma))"
    rf"|[(\[][^()\[\]]{{0,40}}?{_AUTHORS} ?,? ?\(?{_YEAR}[^()\[\]]{{0,300}}(?:[)\]]|$)"
    rf"|\b{_AUTHORS},? ?[(\[] ?{_YEAR}[^()]{{0,20}}[)\]]"
    rf"|\b[A-ZÀ-Ž]\w{{1,25}},? et\.? al\b\.?(?:,? ?{_YEAR}| ?[(\[]\d{{1,3}}[)\]])?"
    r"|(?:(?<=[a-z]{4}[ .,])|(?<=[A-Z]{3}[ .,]))\(\d{1,3}(?: ?[,–-] ?\d{1,3})*\)(?=[ .,;:]|$)"
)


def find_doi(text: str) -> str | None:
    found = _DOI.search(text)
    doi = found[0].rstrip(".,;") if found else ""
    return (doi[:-1] if doi.count(")") + doi.count("]") > doi.count("(") + doi.count("[") else doi) or None


def reference(text: str, label: str | None = None, links: str = "") -> Reference:
    """One entry of a list. `links` are the addresses in it, which may hold its DOI."""
    number = _NUMBER.match(text)
    label = (label or "").strip("[](). \n") or (number[1] if number else None)
    text = re.sub(r" (?=[,.;:)])", "", text[number.end() :] if number and number[1] == label else text).strip()
    year = re.search(r"(?<![\d/.–-])(?:1[89]|20)\d\d(?![\d/–-])", text)
    return Reference(
        text, label, find_doi(text) or find_doi(unquote(links).replace("&", " ")), int(year[0]) if year else None
    )


def split_list(text: str) -> Iterator[Reference]:
    """The entries of a list that is only text: cut where the next number starts a line or follows a stop."""
    starts, last = [0], 1
    for found in _NEXT_ENTRY.finditer(text) if _NUMBER.match(text) else ():
        if 0 < int(found[1]) - last <= 2:
            starts.append(found.end())
            last = int(found[1])
    numbered = [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    entries = [*numbered[:-1], numbered[-1].partition("\n")[0]] if len(starts) > 1 else text.split("\n")
    return (reference(" ".join(entry.split())) for entry in entries if len(entry) > 15)


def unmarked_citations(text: str, raised: Iterable[Span], bold: Iterable[Span], *, has_list: bool) -> Iterator[Span]:
    """Raised numbers and, where there is a list for them to point at, numbers in square brackets."""
    label_ends = {span.end for span in bold}
    for span in raised:
        follows_word = span.start in label_ends or _CITABLE.search(text, max(0, span.start - 3), span.start)
        is_isotope = text[span.end : span.end + 1].isalpha() or re.match(r" [HCFP]\b", text[span.end : span.end + 3])
        if follows_word and not is_isotope and _NUMERIC.fullmatch(text, *span) and span.of(text) != "0":
            yield span
    if has_list:
        yield from (Span(*found.span()) for found in _IN_BRACKETS.finditer(text))


def citations_in(text: str, start: int, end: int) -> Iterator[Span]:
    """Those that need no markup to be seen: [12], (12), (Smith et al., 2010) and Smith and Jones (2010)."""
    return (Span(*found.span()) for found in _PLAIN_CITATION.finditer(text, start, end))


def link(text: str, cited: Mapping[Span, Sequence[int]], references: Sequence[Reference]) -> tuple[Citation, ...]:
    """`cited` has the references that markup gives each span. Numbers and ranges of them give the rest."""
    by_label = {entry.label: index for index, entry in enumerate(references)}
    merged: list[Citation] = []
    for span, indices in sorted(cited.items()):
        if merged and (span.start < merged[-1].end or text[merged[-1].end : span.start] in {"-", "–", "−"}):
            last = merged.pop()
            span, indices = Span(last.start, max(span.end, last.end)), [*last.references, *indices]
        merged.append(Citation(*span, tuple(indices)))

    def numbered(citation: Citation) -> Iterator[int]:
        if _NUMERIC.fullmatch(printed := text[citation.start : citation.end]):
            for first, last in _NUMBERS.findall(printed):
                labels = map(str, range(int(first), int(last or first) + 1))
                yield from (by_label[label] for label in labels if label in by_label)

    return tuple(c._replace(references=tuple(sorted({*c.references, *numbered(c)}))) for c in merged)
