"""Reports of one value: boiling point, specific rotation, Rf, enantiomeric excess, yield and appearance."""

import re
from collections.abc import Iterator

from chemlore.chemistry.melting_points import lead_in
from chemlore.chemistry.model import Interval, Property
from chemlore.chemistry.quantities import UNSIGNED, bracketed, matcher, number, temperature
from chemlore.chemistry.vocabulary import pattern
from chemlore.documents.document import Span

ANCHOR = r"\b(?:[Bb]\.? ?[Pp]\b\.?|[Bb]oiling [Pp]oint|[Bb]oil(?:s|ing)(?= at)|R ?[fF]\b)|\[ ?[αa] ?\]"

_boiling = matcher(lead_in + temperature)
# /0.5 mmHg; (12 Torr); at 0.1 mbar
_PRESSURE = re.compile(r"\.? ?(?:/|at|\(|@) ?([\d.-]+ ?(?:mm\.? ?(?:of )?(?:Hg)?|[Tt]orr|m?bar|[hk]?Pa))\)?")
_RF = re.compile(
    rf"[ :=]*(?:({bracketed(80)})[ :=]*)?(?:value )?(?:of |is |was |[~≈] ?)?(?P<value>0[.,]\d{{1,3}})"
    rf"(?: ?({bracketed(80)}))?"
)
# [α]D20 = −19.1 (c 0.03, CHCl3); [α]25D +4°
_ROTATION = re.compile(
    r" ?(?:D? ?[123]\d(?:\.\d)?(?: ?°C)? ?(?:D|5[48]\d)?(?=[ :=+-])|D)[ :=]*(?P<sign>[+-]?) ?"
    rf"(?P<value>{UNSIGNED}) ?°?(?: ?({bracketed(80)}))"
)
_NUMBER = r"\d{1,3}(?:[.,]\d{1,2})?"
_PERCENT = rf"(?<![\d.-])(?P<value>{_NUMBER}) ?(?:%|percent)"
_MASS = rf"(?<!\d){_NUMBER}\d* ?(?:[mµμk]?g(?:rams?|ms?)?|mm?ol)\b\.?"
_EXCESS = re.compile(rf"{_PERCENT} ?e\.?e\b\.?|\be\.?e\b\.?[ :=]*(?P<after>{_NUMBER}) ?%")
_ENDS = r"(?= ?(?:[),;.]|$| over\b| from\b| for\b| based\b| as\b| of (?!Pd|Pt)))"
_STATED_YIELD = re.compile(
    rf"\b[Yy]ield(?:ed|ing)?\b(?:[ :=,(/-]|of|the|product|about|was|is|ca\.|{_MASS}){{0,16}}{_PERCENT}"
    rf"|\b[Yy]ield ?\(%\)[ :=]*(?P<bare>{_NUMBER})"
    rf"|{_PERCENT.replace('value', 'before')},? (?:[a-z]+ )?(?:yield\b(?![:=] ?\d)|of (?:the )?theor)"
)
# (1.2 g, 85%); 1.2 g (85%); a white solid, 85%
_BARE_YIELD = re.compile(
    rf"(?:{_MASS}(?:[,;] ?| ?\(| ?/ ?)|(?<=[a-z)\d]) \(|\b{pattern('form')}[,;:] ){_PERCENT}{_ENDS}"
)
_APPEARANCE = re.compile(rf"\b(?:{pattern('look')}(?:ish)?(?:,? |-)){{1,4}}{pattern('form')}\b", re.I)


def parse(text: str, anchor: Span, end: int) -> Property | None:
    """The report at the anchor, reading no further than `end`."""
    if text[anchor.start] in "Bb":
        found = _boiling(text[anchor.end : min(end, anchor.end + 100)])
        if (
            not found
            or not found[1].get("unit")
            or re.search(r"(?:ether|petrol\w*|lit\.?),? \(?$", text[max(0, anchor.start - 15) : anchor.start])
        ):
            return None
        pressure = _PRESSURE.match(text, anchor.end + found[0], end)
        span = Span(anchor.start, pressure.end() if pressure else anchor.end + found[0])
        return Property(span, "bp", found[1]["value"], pressure[1] if pressure else None)
    is_rotation = text[anchor.start] == "["
    if not (match := (_ROTATION if is_rotation else _RF).match(text, anchor.end, end)):
        return None
    value = number(match.groupdict().get("sign", "") + match["value"])
    conditions = next((group[1:-1] for group in match.groups() if group and group[0] in "(["), None)
    return Property(
        Span(anchor.start, match.end()), "rotation" if is_rotation else "rf", Interval(value, value), conditions
    )


def find_outcomes(text: str, start: int, end: int) -> Iterator[tuple[Property, bool]]:
    """Yields, excesses and appearances, each with whether it says what it is: a bare percentage may be a purity."""
    taken = set()
    if "%" in text[start:end] or "percent" in text[start:end]:
        for kind, expression in ("ee", _EXCESS), ("yield", _STATED_YIELD), ("yield", _BARE_YIELD):
            for found in expression.finditer(text, start, end):
                group = next(name for name, printed in found.groupdict().items() if printed)
                if found.start(group) not in taken and (value := number(found[group])) < 200:
                    taken.add(found.start(group))
                    span = (
                        Span(*found.span()) if expression is not _BARE_YIELD else Span(found.start(group), found.end())
                    )
                    yield (
                        Property(span, "ee" if kind == "ee" else "yield", Interval(value, value)),
                        expression is not _BARE_YIELD,
                    )
    for found in _APPEARANCE.finditer(text, start, end):
        yield Property(Span(*found.span()), "appearance"), False
