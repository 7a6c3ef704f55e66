"""Where the paragraphs of a PDF begin and end, from the shape of its lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from chemlore.documents.document import BlockKind
from chemlore.documents.pdf_fonts import Fonts
from chemlore.documents.pdf_lines import Line

_CAPTION = re.compile(r"(?:Fig(?:ure|\.)?|Scheme|Table|Chart) ?S?\d+(?:[.:]|$| [A-Z(|])", re.I)
_NUMBERED = re.compile(r"\d{1,2}(?:\.\d{1,2})+\. [A-Z(\d]|\[\d+\] ")
_CLOSED = re.compile(r"[.!?:]\W?\d{0,3}$")
_SKIPPED = 150  # captions, rows and notes that may stand between two parts of a paragraph


class Paragraph(NamedTuple):
    lines: list[Line]
    kind: BlockKind | None  # None for running text

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


class _Layout:
    """The edges of the column that each line stands in, and the usual spacing of each size of type."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._long: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
        self._steps: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for line, below in pairwise(lines):
            if line.right - line.left > 17 * line.size:
                self._long[line.page].append((line.left, line.right))
                if 0 < line.baseline - below.baseline < 3 * line.size:
                    self._steps[round(line.size)][round(line.baseline - below.baseline)] += 1

    def edges(self, line: Line) -> tuple[float, float]:
        beside = [e for e in self._long[line.page] if -5 * line.size < e[0] - line.left < 2 * line.size]
        if not beside:
            return line.left, line.right + 100
        lefts, rights = (sorted(side) for side in zip(*beside, strict=True))
        reaching = [right for right in rights if right >= line.right - 2] or [line.right]
        return lefts[len(lefts) // 3], reaching[len(reaching) // 2]

    def step(self, line: Line) -> float:
        return next((step for step, _ in self._steps[round(line.size)].most_common(1)), 1.25 * line.size)

    def is_full(self, line: Line, following: Line) -> bool:
        """Whether the next line's first word would not have fitted."""
        room = self.edges(line)[1] - line.right
        return room < (0.55 * min(40, len(following.text.partition(" ")[0])) + 1) * line.size


def paragraphs(lines: Sequence[Line], fonts: Fonts) -> list[Paragraph]:
    layout, found = _Layout(lines), list[Paragraph]()
    for line in lines:
        if _is_row(line):
            found.append(Paragraph([line], "row"))
        elif found and found[-1].kind != "row" and _follows(found[-1].lines, line, layout, fonts):
            found[-1].lines.append(line)
        elif _CAPTION.match(line.text):
            found.append(Paragraph([line], "caption"))
        elif resumed := _resumed(found, line, layout):
            resumed.lines.append(line)
            found.append(found.pop(next(i for i in range(-1, -_SKIPPED - 1, -1) if found[i] is resumed)))
        else:
            found.append(Paragraph([line], None))
    return found


def _is_row(line: Line) -> bool:
    """Gaps much wider than the narrowest: justification stretches every space alike."""
    gaps = [(b.left - a.right) / line.size for a, b in pairwise(line.pieces) if b.spaced]
    wide = [gap for gap in gaps if gap > 1.5]
    stretched = len(wide) == len(gaps) and max(gaps, default=0) < 1.1 * min(gaps, default=0) and len(line.text) > 30
    return len(wide) > 1 and not stretched and not re.search(r"Hz\b|\dH[,)]", line.text)


def _follows(above: list[Line], line: Line, layout: _Layout, fonts: Fonts) -> bool:
    last = above[-1]
    drop = last.baseline - line.baseline
    if line.page != last.page or abs(line.size - last.size) > 0.6 or not 0 < drop < 1.35 * layout.step(last):
        return False
    if line.left > last.right or line.right < last.left or _NUMBERED.match(line.text):
        return False
    if _is_unfinished(last.text, line.text):
        return True
    if _is_set_off(last, fonts) and not _is_set_off(line, fonts):
        return layout.is_full(last, line) and (len(above) > 1 or not line.text[0].isupper())
    indented = line.left > last.left + 0.6 * line.size and len(above) > 1
    ended = _CLOSED.search(last.text) and (indented or (_is_set_off(line, fonts) and not _is_set_off(last, fonts)))
    return layout.is_full(last, line) and not ended


def _is_unfinished(text: str, following: str) -> bool:
    return (
        text.endswith((*",-–(=", "NMR"))
        or (following[0].islower() and not _CLOSED.search(text))
        or text.count("(") > text.count(")")
    )


def _is_set_off(line: Line, fonts: Fonts) -> bool:
    """Mostly bold or italic, as a heading is."""
    runs = list(fonts.runs(line))
    return sum(len(run.text) for run in runs if {"bold", "italic"} & {*run.styles}) > 0.7 * len(line.text)


def _resumed(found: list[Paragraph], line: Line, layout: _Layout) -> Paragraph | None:
    """The paragraph that broke off at the foot of a column, or for a figure, if this line goes on with it."""
    for paragraph in reversed(found[-_SKIPPED:]):
        last = paragraph.lines[-1]
        if paragraph.kind or abs(last.size - line.size) > 0.3 or last.right - last.left < 6 * last.size:
            continue
        below = last.page == line.page and 0 < last.baseline - line.baseline < 4 * last.size
        indented = line.left > layout.edges(line)[0] + 0.6 * line.size
        if (
            line.page > last.page + 2
            or _NUMBERED.match(line.text)
            or (below and paragraph is found[-1] and not _is_unfinished(last.text, line.text))
        ):
            return None
        if _CLOSED.search(last.text) and (indented or not line.text[0].isdigit()):
            return None
        return paragraph if layout.is_full(last, line) or last.text.endswith((*",-–(=", "NMR")) else None
    return None
