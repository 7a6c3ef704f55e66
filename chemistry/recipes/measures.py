"""The amounts, times and temperatures in a recipe."""

import math
import re
from collections.abc import Iterator

from scipy import constants

from chemlore.chemistry.model import Interval
from chemlore.chemistry.quantities import TO, matcher, temperature
from chemlore.chemistry.recipes.model import Amount, Condition
from chemlore.chemistry.vocabulary import DATA
from chemlore.documents.document import Span
from chemlore.documents.words import any_of, read_rows

ROOM = Interval(20, 25)  # °C
OVERNIGHT = Interval(12 * 60, 18 * 60)  # minutes

_UNITS = {
    spelling: (unit, math.prod(getattr(constants, factor, 1) for factor in factors.split()))
    for unit, factors, spellings in read_rows(DATA / "units.tsv")
    for spelling in spellings.split()
}
_IN_WORDS = {"half an": 0.5, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?<!0,\d{3})|\d{1,6}(?:[.,]\d{1,6})?|\.\d{1,4})"
_OF_MATTER, _OF_TIME = (
    any_of(frozenset(s for s, (unit, _) in _UNITS.items() if (unit == "s") == is_time)) for is_time in (False, True)
)
# 0.44 mL; 3 × 20 mL; 5 mol %
AMOUNT = rf"(?:(\d) ?[×x] ?)?({_NUMBER}) ?(mol ?%|{_OF_MATTER})(?![A-Za-z/]|-[A-Za-z(\[\d]|,[NO])"
_AMOUNT = re.compile(rf"(?<![\w.,-]){AMOUNT}")
_COUNT = rf"(?:{_NUMBER}|{any_of(frozenset(_IN_WORDS))}(?= ))"
# 2 h; 40 min to 3 h; 2-3 days
_TIME = re.compile(
    rf"(?<![\w.,-])({_COUNT})(?: ?({_OF_TIME})?\.? ?{TO} ?({_COUNT}))?(?: (?:more|additional))?[ -]?({_OF_TIME})"
    r"(?![\w-]|, ?\d?[HJ])"
)
_ROOM = r"(?:(?:room|ambient) temp(?:eratures?|\b)|[Rr]\.?[Tt]\b)"
_HOT_OR_COLD = re.compile(
    rf"(?<![\w.])(?:(?P<room>{_ROOM})|(?P<same>(?:the same|this|that) temperature)"
    r"|-?\d[\d.]*(?: ?(?:to|-|~) ?-?\d[\d.]*)? ?(?:°|℃|o ?C|deg|C\b))"
)
_TO_ROOM = re.compile(rf"\.? (?:to|-) {_ROOM}")
_read_temperature = matcher(temperature)


def _number(printed: str) -> float:
    if printed in _IN_WORDS:
        return _IN_WORDS[printed]
    return float(
        printed.replace(",", "" if re.fullmatch(r"[1-9]\d{0,2}(?:,\d00)+", printed) else ".", 1).replace(",", "")
    )


def amounts(text: str, start: int, end: int) -> list[Amount]:
    found = []
    for match in _AMOUNT.finditer(text, start, end):
        (unit, size), times = _UNITS[match[3].replace(" ", "")], int(match[1] or 1)
        decimals = len(re.split("[.,]", match[2] + ".")[1])
        found.append(
            Amount(Span(*match.span()), round(times * size * _number(match[2]), 9), unit, size * 0.5 / 10**decimals)
        )
    return found


def times(text: str, start: int, end: int) -> Iterator[Condition]:
    for found in _TIME.finditer(text, start, end):
        first, first_unit, last, unit = found.groups()
        if (
            len(unit) > 1
            or found[0][-2] == " "
            or re.search(
                r"(?:for|over|after|in|additional|further|another) $",
                text[max(0, found.start() - 12) : found.start()],
                re.I,
            )
        ):
            low, high = _number(first) * _UNITS[first_unit or unit][1], _number(last or first) * _UNITS[unit][1]
            yield Condition(Span(*found.span()), "time", Interval(round(low / 60, 3), round(high / 60, 3)))


def temperatures(text: str, start: int, end: int, last: Interval | None) -> Iterator[Condition]:
    """`last` is the temperature so far, for "the same temperature"."""
    while found := _HOT_OR_COLD.search(text, start, end):
        value, start = ROOM if found["room"] else last, found.end()
        if not found.lastgroup:
            read = _read_temperature(text[found.start() : min(end, found.start() + 40)])
            value, start = (read[1]["value"], max(start, found.start() + read[0])) if read else (None, start)
            if value and value.low is not None and (warming := _TO_ROOM.match(text, start, end)):  # 0 °C to rt
                value, start = Interval(min(value.low, 20), max(value.low, 25)), warming.end()
        yield Condition(Span(found.start(), start), "temperature", value)
        last = value or last
