"""Tables with a row for each compound and a column of melting points."""

import re
from collections.abc import Iterator
from itertools import groupby

from chemlore.chemistry import melting_points
from chemlore.chemistry.model import Interval, MeltingPoint, Property, Report
from chemlore.chemistry.passages import Passages
from chemlore.chemistry.referents import Referent, read_label, read_referent
from chemlore.documents.document import Block, Span

_MELTING = re.compile(r"(?i)\s*(?:m\.? ?pt?\b|melting (?:point|range))(?!.*(?:lit|rep|ref|calc|pred))")
_YIELD = re.compile(r"(?i)\s*(?:isolated )?yield")
_IDENTITY = re.compile(r"(?i)\s*(?:compound|compd|cpd|product|name|no\b)")


def tabulated(passages: Passages) -> Iterator[tuple[Referent, list[Report]]]:
    """Only rows with as many cells as the heading has are read: in any other, a value may be in the wrong column."""
    text = passages.text
    for is_table, blocks in groupby(passages.document.blocks, lambda block: block.kind == "row"):
        headings: list[str] = []
        for row in (_cells(text, block) for block in blocks) if is_table else ():
            cells = [cell.of(text) for cell in row]
            if any(map(_MELTING.match, cells)):
                headings = cells
            elif len(cells) == len(headings) and (referent := _identity(passages, row, headings)):
                if reports := list(_values(text, row, headings)):
                    yield referent, reports


def _cells(text: str, block: Block) -> list[Span]:
    cells, start = [], block.start
    for cell in text[block.start : block.end].split("\t"):
        cells.append(Span(start + len(cell) - len(cell.lstrip()), start + len(cell.rstrip())))
        start += len(cell) + 1
    return cells


def _identity(passages: Passages, row: list[Span], headings: list[str]) -> Referent | None:
    """From the one column that is headed as the compound's, or else from a name in the first."""
    columns = [index for index, heading in enumerate(headings) if _IDENTITY.match(heading)]
    columns = [index for index in columns if "product" in headings[index].lower()] or columns
    name, label = None, None
    for start, end in (row[index] for index in columns or [0] if row[index].start < row[index].end):
        referent = read_referent(passages, start, end)
        if referent and referent.name and referent.end >= end:
            name = referent
        elif (
            columns
            and (found := read_label(passages, start, end, certain=True))[1] == end
            and not headings[0].lower().startswith("no")
        ):
            label = Referent(start, end, label=found[0])
    return name._replace(label=name.label or label.label) if name and label else name or label


def _values(text: str, row: list[Span], headings: list[str]) -> Iterator[Report]:
    if sum(bool(_MELTING.match(heading)) for heading in headings) > 1:
        return
    for (start, end), heading in zip(row, headings, strict=True):
        if _MELTING.match(heading):
            # With the heading's unit where the grammar expects it.
            unit = "K" if re.search(r"[ (/]K", heading) else "°C"
            cell = re.sub(r"^[^(\[]*\d(?= ?[(\[d]|$)", rf"\g<0> {unit}", text[start:end])
            found = melting_points.parse(cell, Span(0, 0), len(cell))
            if found:
                yield MeltingPoint(Span(start, end), found.value, found.decomposes, found.literature)
        elif _YIELD.match(heading) and re.fullmatch(r"\d{1,2}(?:\.\d)?|100", text[start:end]) and "%" in heading:
            yield Property(Span(start, end), "yield", Interval(float(text[start:end]), float(text[start:end])))
