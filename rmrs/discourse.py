"""The argumentative zone of each sentence, and what each citation is for."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from chemlore.chemistry.vocabulary import pattern
from chemlore.documents.document import Document, Span
from chemlore.documents.references import citations_in
lazy from chemlore.nn.classifier import CITATION, Sentence, shipped_classifier

_SHORTEST = 25  # characters; anything less is a heading or a value
_NUMBERED = re.compile(rf"(?i)\b(?:{pattern('class')}|equations?|formulae?|reactions?|steps?|scheme|entry) $")

NOTABLE_ZONES = "aim", "basis", "contrast"  # the others are most of a paper


class Cited(NamedTuple):
    start: int
    end: int
    references: tuple[int, ...]
    function: str  # background, method or result
    stance: str  # cites, uses, contrasts or builds on


def read_discourse(
    document: Document, text: str, sentences: Sequence[Span], plain: Sequence[Span], names: Sequence[Span]
) -> tuple[list[str | None], list[Cited]]:
    """A zone for each sentence, and the citations. `plain` stretches, such as recipes, are the authors' own work."""
    marked = [Span(c.start, c.end) for c in document.citations]
    references = {Span(c.start, c.end): c.references for c in document.citations}
    starts = [section.start for section in document.sections]
    zones: list[str | None] = [None] * len(sentences)
    asked, places = list[Sentence](), list[tuple[int, list[Span]]]()
    for index, (start, end) in enumerate(sentences):
        # A raised number may follow its sentence's full stop.
        stop = sentences[index + 1].start if index + 1 < len(sentences) else len(text)
        own = (
            marked[bisect_left(marked, (start, 0)) : bisect_left(marked, (stop, 0))]
            if marked
            else [span for span in citations_in(text, start, end) if not _is_label(text, span, names)]
        )
        nearest = bisect_right(plain, (end, 0)) - 1
        if not own and nearest >= 0 and plain[nearest].end > start:
            zones[index] = "own"
        elif own or end - start >= _SHORTEST:
            section = document.sections[bisect_right(starts, start) - 1] if starts and starts[0] <= start else None
            within = (start - section.start) / max(1, section.end - section.start) if section else 0.5
            edges = [start, *(edge for span in own for edge in span), end]
            words = f" {CITATION} ".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
            asked.append(Sentence(words, start / len(text), min(within, 1), section.role if section else None))
            places.append((index, own))
    cited = []
    for (index, own), labels in zip(places, shipped_classifier().classify(asked) if asked else (), strict=True):
        zones[index] = labels["zone"]
        cited += [Cited(*span, references.get(span, ()), labels["function"], labels["stance"]) for span in own]
    return zones, cited


def _is_label(text: str, span: Span, names: Sequence[Span]) -> bool:
    """After a name or a word such as "ester", (12) is no citation."""
    nearest = bisect_left(names, (span.end, 0)) - 1
    return bool(re.fullmatch(r"\([\d ,–-]+\)", span.of(text))) and bool(
        (nearest >= 0 and names[nearest].end >= span.start - 1)
        or _NUMBERED.search(text, max(0, span.start - 20), span.start)
    )
