"""PDF: lines into paragraphs, across columns and pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from threading import Lock

import pypdfium2

from chemlore.documents.builder import Run, TextBuilder
from chemlore.documents.document import Document
from chemlore.documents.errors import InputError
from chemlore.documents.pdf_fonts import Fonts, family
from chemlore.documents.pdf_lines import Line, read_lines
from chemlore.documents.pdf_paragraphs import Paragraph, paragraphs
from chemlore.documents.references import find_doi
from chemlore.documents.sections import looks_like_heading

MAX_PAGES = 5000

_PDFIUM = Lock()  # it is not thread-safe
_MARGIN = 0.12  # of the page's height
_SUPPLEMENT = re.compile(r"(?:electronic )?(?:supporting|supplementary) (?:information|materials?|data|methods)", re.I)
_YEAR = re.compile(r"(?:©|Published|Accepted)[^\n]{0,30}?\b((?:19|20)\d\d)\b")
_PUBLISHED = re.compile(r"Received|Accepted|Published|©|Citation|Cite this", re.I)
# A hyphen after one of these is part of the name.
_HYPHENATED = re.compile(r"(?:[^a-z]|\b(?:[a-z]|cis|trans|tert|sec|off|non|self|well|rac|endo|exo))-$")


def read_pdf(data: bytes, source: object) -> Document:
    with _PDFIUM:
        try:
            pdf = pypdfium2.PdfDocument(data)
            try:
                if len(pdf) > MAX_PAGES:
                    raise InputError(source, f"longer than the limit of {MAX_PAGES:,} pages")
                pages = [read_lines(page, number) for number, page in enumerate(pdf)]
                subject = pdf.get_metadata_value("Subject")
            finally:
                pdf.close()
        except pypdfium2.PdfiumError as error:
            raise InputError(source, f"not a readable PDF: {error}") from None
    running = _running_heads(pages)
    lines = [line for page in pages for line in page if id(line) not in running and _without_line_number(line)]
    if sum(character.isalpha() for line in lines for character in line.text) < 20:
        raise InputError(source, "has pictures but no text, as a scan does; put it through OCR first")
    fonts, builder = Fonts(lines), TextBuilder()
    prose = [line for line in lines if not _is_drawing(line, fonts)]
    words = Counter(re.findall(r"[a-z]+(?:-[a-z]+)?", " ".join(line.text for line in prose)))
    found = paragraphs(prose, fonts)
    title = max(
        (p for p in found if not p.lines[0].page and len(p.text) > 20), key=lambda p: p.lines[0].size, default=None
    )
    if title and title.lines[0].size > 1.2 * sorted(line.size for line in prose)[len(prose) // 2]:
        found = [title._replace(kind="title"), *(paragraph for paragraph in found if paragraph is not title)]
    for paragraph in found:
        _write(paragraph, fonts, words, builder)
    year = _YEAR.search("\n".join(line.text for line in pages[0]))
    blank = sum(not page for page in pages)
    notice = f"{blank} of its {len(pages)} pages have no text, as in a scan" if blank > 0.75 * len(pages) else ""
    return builder.document("pdf", doi=_own_doi(pages[0], subject), year=int(year[1]) if year else None, notice=notice)


def _running_heads(pages: Sequence[list[Line]]) -> set[int]:
    """The ids of lines at the top or foot that recur at one height, page numbers aside."""
    places: defaultdict[tuple[str, int], list[Line]] = defaultdict(list)
    for line in (line for page in pages for line in page):
        if not _MARGIN < line.baseline / line.height < 1 - _MARGIN:
            places[re.sub(r"[\d ]+", "", line.text), round(line.baseline / 4)].append(line)
    enough = max(2, min(4, len(pages) / 3))
    return {id(line) for same in places.values() if len({line.page for line in same}) >= enough for line in same}


def _without_line_number(line: Line) -> bool:
    """Drops the number that a manuscript has in the margin, and says whether anything is left."""
    first, second = line.pieces[0], line.pieces[1] if len(line.pieces) > 1 else None
    if first.text.isdigit() and first.right < 65 and (second is None or second.left > first.right + 1.5 * line.size):
        del line.pieces[0]
    return bool(line.pieces)


def _is_drawing(line: Line, fonts: Fonts) -> bool:
    """The atoms and labels of a scheme are text too, in a font of their own."""
    in_prose_font = any(family(piece.font) in fonts.of_prose for piece in line.pieces)
    return bool(fonts.of_prose) and not in_prose_font and not re.search(r"[a-z]{4}|[A-Z]{7}", line.text)


def _write(paragraph: Paragraph, fonts: Fonts, words: Counter[str], builder: TextBuilder) -> None:
    if paragraph.kind == "row":
        (line,) = paragraph.lines
        for (before, piece), run in zip(pairwise([line.pieces[0], *line.pieces]), fonts.runs(line), strict=True):
            if piece.left - before.right > line.size:
                builder.next_cell()
            builder.write_runs([run._replace(text=run.text.lstrip()) if piece.left - before.right > line.size else run])
        return builder.end_block("row")
    runs: list[Run] = []
    for line in paragraph.lines:
        following = list(fonts.runs(line))
        if runs:
            _join(runs, following[0].text, words)
        for run in following:
            if runs and runs[-1].styles == run.styles and len(runs[-1].text) < 1000:
                run = run._replace(text=runs.pop().text + run.text)
            runs.append(run)
    builder.write_runs(runs)
    is_heading = looks_like_heading(paragraph.text) and re.search("[A-Za-z]{4}", paragraph.text)
    return builder.end_block(paragraph.kind or ("heading" if is_heading else "paragraph"))


def _join(runs: list[Run], following: str, words: Counter[str]) -> None:
    """Ends a line with a space, unless a word or name runs on. A word that was hyphenated to fit is mended."""
    ending = "".join(run.text for run in runs[-3:])[-40:]
    if ending.endswith("-") and following[:1].islower() and not _HYPHENATED.search(ending):
        left, right = re.findall("[a-z]+", ending)[-1], re.findall("[a-z]*", following)[0]
        if words[f"{left}-{right}"] <= words[left + right]:
            runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
    elif not re.search(r"(?:\S[-–−/]|[(\[{])$", ending) and following[:1] not in ")]},":
        runs[-1] = runs[-1]._replace(text=runs[-1].text + " ")


def _own_doi(page: list[Line], subject: str) -> str | None:
    """Supporting information prints its paper's DOI and a manuscript may cite one, but neither is that paper."""
    highest = sorted(page, key=lambda line: -line.baseline)
    if any(_SUPPLEMENT.match(line.text) and (rank < 8 or line.size > 11) for rank, line in enumerate(highest)):
        return None
    printed = {doi for line in page if (doi := find_doi(line.text)) and not doi.endswith(("/", "-"))}
    whole = {doi for doi in printed if not any(other != doi and other.startswith(doi) for other in printed)}
    is_published = any(_PUBLISHED.search(line.text) for line in page)
    return find_doi(subject) or (whole.pop() if is_published and len(whole) == 1 else None)
