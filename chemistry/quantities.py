"""Numbers, ranges and temperatures as chemists print them. Every grammar here reads folded text."""

import re
from collections.abc import Callable

import pyparsing as pp

from chemlore.chemistry.model import Interval

UNSIGNED = r"\d{1,6}(?:\.\d{1,6})?(?!\d)"
TO = r"(?:-{1,2}|~|÷|to(?=[ \d-]))"
ABSOLUTE_ZERO = -273.15


def token(expression: str, flags: int = 0) -> pp.ParserElement:
    """Text that must be there, and means nothing further."""
    return pp.Regex(expression, flags).suppress()


def bracketed(longest: int) -> str:
    """A regular expression for brackets with two more levels inside. Authors mismatch the kinds, so any kind closes."""
    inside = r"[^()\[\]{}]"
    for _ in range(2):
        inside = rf"(?:[^()\[\]{{}}]|[(\[{{]{inside}{{0,{longest}}}[)\]}}])"
    return rf"[(\[{{]{inside}{{0,{longest}}}[)\]}}]"


def number(printed: str) -> float:
    return float(printed.replace(" ", "").replace(",", "."))


def matcher(grammar: pp.ParserElement) -> Callable[[str], tuple[int, pp.ParseResults] | None]:
    """A function that gives the length and the parse of what the grammar reads at the start of a text."""
    located = pp.Located(grammar).parse_with_tabs()

    def match(text: str) -> tuple[int, pp.ParseResults] | None:
        try:
            _, parsed, end = located.parse_string(text)
        except pp.ParseException:
            return None
        return len(text[:end].rstrip()), parsed

    return match


_DEGREES = r"(?:°|[oοO0](?= ?C\b)|deg(?:rees?)?\b\.?)"
_UNIT = rf"(?:{_DEGREES} ?(?:[CFK]\b|c\b|Celsius|[Cc]entigrade)?|℃|[CK]\b(?![-(\d]))"
_DEGREE_VALUE = r"\d{1,4}(?:[.,]\d{1,2})?(?!\d)"


def _temperature(tokens: pp.ParseResults) -> None:
    first, second = number(tokens["first"]), tokens.get("second")
    last = number(second) if second else first
    if second and 0 <= last < first:
        # 121-3 is 121 to 123, and 199-01 is 199 to 201.
        digits = len(re.split("[.,]", second)[0])
        if digits < len(str(int(first))):
            last += first // 10**digits * 10**digits
            last += 10**digits * (last < first)
            if last - first > 15:
                raise pp.ParseException("not a range")
    unit = (tokens.get("unit") or "").strip()
    low, high = sorted((first, last))
    if unit.endswith("K"):
        low, high = (round(value + ABSOLUTE_ZERO, 2) for value in (low, high))
    elif unit.endswith("F"):
        low, high = (round((value - 32) / 1.8, 1) for value in (low, high))
    tokens["value"] = Interval(None if tokens.get("below") else low, None if tokens.get("above") else high)


# > 300 °C; 121-3°; -14 - -11 °C; 98,5-99 oC; 401 K
temperature = pp.Regex(
    r"(?:(?P<above>>=?|≥|⩾|above|over|(?:higher|greater|more) than|exceeding)"
    r"|(?P<below><=?|≤|below|under|less than))? ?"
    r"(?:(?:~|≈|ca\.?|about|approx(?:imately|\.)?) ?)?\+?"
    rf"(?P<first>(?P<minus>-)?{_DEGREE_VALUE})(?: ?± ?[\d.]+)?"
    rf"(?:(?: ?{_UNIT}\.?)? ?(?:(?(minus)-|(?!))|{TO}) {{0,2}}\+?(?P<second>-?{_DEGREE_VALUE}))?"
    rf"(?P<unit> ?{_UNIT})?"
).set_parse_action(_temperature)
