"""Values that a sentence shares out: "gave 3 and 4 in 70% and 85% yield, respectively"."""

import re
from collections.abc import Iterator

from chemlore.chemistry import melting_points
from chemlore.chemistry.cues import PRODUCING
from chemlore.chemistry.model import Interval, MeltingPoint, Property, Report
from chemlore.chemistry.passages import Passages, Sentence
from chemlore.chemistry.referents import Referent, read_referent
from chemlore.documents.document import Span

_AND = r"(?:,? and |, )"
_PERCENT, _DEGREES = r"\d{1,3}(?:\.\d)?", r"-?\d{1,3}(?:\.\d)?(?: ?- ?\d{1,3}(?:\.\d)?)?"
# in 99% and 67% yields; in overall yields of 23, 36, and 37%
_YIELDS = re.compile(
    rf"\b(?:in|with) (?:\w+ )?(?:(?P<first>yields? of ))?(?P<values>(?:{_PERCENT} ?%?{_AND}){{1,20}}{_PERCENT} ?%)"
    r"(?(first)|(?: \w+)? yields?),? respectively"
)
_MELTING = re.compile(
    rf"(?<![\d.-])(?<!by )(?P<values>(?:{_DEGREES}(?: ?° ?C)?{_AND}){{1,20}}{_DEGREES} ?° ?C),? respectively"
)
_MELTS = re.compile(r"\b(?:[Mm]\.?p\b|[Mm]elting points?\b|melt(?:s|ed|ing)? at\b)")
_MADE = re.compile(r" (?:were|are) (?:\w+ )?(?:obtained|isolated|formed|prepared|synthesi[sz]ed)\b")
_JOINT = re.compile(rf"(?: ?\([^()]{{1,40}}\))?{_AND}")
_LABEL = re.compile(r"(?<![\w.(-])\(?\d{1,3}[a-z]?\b\)?(?![-%]|\.\d)")


def shares_out(text: str, start: int, end: int) -> bool:
    """Whether its values are a list that no one compound may claim."""
    return text.find("respectively", start, end) >= 0 and bool(_values(text, start, end))


def shared_out(passages: Passages) -> Iterator[tuple[Referent, list[Report]]]:
    """Only where just one list of compounds in the sentence is as long as the list of values."""
    text = passages.text
    for sentence in passages.sentences if "respectively" in text else ():
        if shares_out(text, sentence.start, sentence.end) and (found := _values(text, sentence.start, sentence.end)):
            reports = list(_reports(text, found))
            lists = [group for group in _lists(passages, sentence, found.start()) if len(group) == len(reports)]
            if found.re is _YIELDS:  # and not the starting materials
                verbs = [verb.end() for verb in PRODUCING.finditer(text, sentence.start, found.start())]
                lists = [
                    g for g in lists if _MADE.match(text, g[-1].end) or any(0 < g[0].start - v < 50 for v in verbs)
                ]
            if len(lists) == 1:
                yield from ((referent, [report]) for referent, report in zip(lists[0], reports, strict=True) if report)


def _values(text: str, start: int, end: int) -> re.Match[str] | None:
    melts = _MELTS.search(text, start, end)
    return _YIELDS.search(text, start, end) or (_MELTING.search(text, melts.end(), end) if melts else None)


def _reports(text: str, found: re.Match[str]) -> Iterator[Report | None]:
    for value in re.compile(_PERCENT if found.re is _YIELDS else _DEGREES).finditer(text, *found.span("values")):
        if found.re is _YIELDS:
            yield Property(Span(*value.span()), "yield", Interval(float(value[0]), float(value[0])))
        else:
            read = melting_points.parse(f"{value[0]} °C", Span(0, 0), len(value[0]) + 3)
            yield read and MeltingPoint(Span(*value.span()), read.value)


def _lists(passages: Passages, sentence: Sentence, end: int) -> Iterator[list[Referent]]:
    text, done = passages.text, sentence.start
    labels = (found.start() for found in _LABEL.finditer(text, sentence.start, end))
    for start in sorted({*labels, *(mention.start for mention in sentence.mentions if mention.start < end)}):
        group: list[Referent] = []
        while start >= done and (item := _item(passages, start, end)):
            group.append(item)
            done = item.end
            start = joint.end() if (joint := _JOINT.match(text, done, end)) else -1
        if group:
            yield group


def _item(passages: Passages, start: int, end: int) -> Referent | None:
    if label := _LABEL.match(passages.text, start, end):
        if not passages.mentions_in(start, label.end()):
            return Referent(*label.span(), label=label[0].strip("()"))
    referent = read_referent(passages, start, end)
    first = re.fullmatch(r"[a-z]+s (\d{1,3}[a-z]?)", referent.name or "") if referent else None  # amidines 12b
    return referent._replace(name=None, label=first[1]) if referent and first else referent
