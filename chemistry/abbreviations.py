"""The abbreviations that a document defines, found by the letters of their long form (Schwartz and Hearst, 2003)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chemlore.documents.document import Span

# (TBAB); (TBAB, 2 mmol)
_SHORT = re.compile(r"(?<=[\w)\]] )\(((?=[\w,'-]*[A-Z][\w,'-]*[A-Za-z\d]|[a-z\d-]+[A-Z])\w[\w,'-]{0,10}\w)(?:\)|[,;] )")
_CLAUSE = re.compile(r"[.;:,] |\n")


class Definition(NamedTuple):
    short: Span
    before: int  # where the long form ends
    long: Span | None  # None if the letters do not fit, as in a code: sorafenib (BAY-43)


def definitions(text: str) -> Iterator[Definition]:
    for found in _SHORT.finditer(text):
        end = found.start() - 1
        words = _CLAUSE.split(text[max(0, end - 200) : end])[-1].split(" ")
        yield Definition(Span(*found.span(1)), end, _long_form(found[1], " ".join(words[-len(found[1]) - 2 :]), end))


def _long_form(short: str, before: str, end: int) -> Span | None:
    letters, lower, position = re.findall("[a-z]", short.lower().removesuffix("s")), before.lower(), len(before)
    if len(lower) != len(before) or not letters:
        return None
    for number, letter in reversed(list(enumerate(letters))):
        position = lower.rfind(letter, 0, position)
        while not number and position > 0 and lower[position - 1].isalpha():  # the first must begin a word
            position = lower.rfind(letter, 0, position)
        if position < 0:
            return None
    return Span(end - len(before) + before.rfind(" ", 0, position) + 1, end)
