"""Sentences and tokens that do not break inside a chemical name. Both work on folded text."""

import re
from collections.abc import Iterator
from pathlib import Path

from chemlore.documents.document import Span
from chemlore.documents.words import read_lists

_NEVER_FINAL = read_lists(Path(__file__).with_name("abbreviations.txt"))["never final"]
_STOP = re.compile(r"""[.!?]["”')]? +(?=\S)""")
# A capital, a locant, a number, or a name's lower-case prefix such as n- or tert-.
_OPENING = re.compile(r"""["“(\[{]*(?:[A-Z\d]|[a-zα-ω]{1,5}-\w|[(±+-]+\)-)""")
_LONGEST_ASIDE = 200
_CHUNK = re.compile(r"\S+")
_BRACKET = re.compile(r"[()\[\]{}]")
_SEPARATOR = re.compile(r"[/;=]|:(?![\d(])|(?<=[a-z]{3}),(?=[A-Za-z]{3})|(?<=[A-Za-z]):")
_LONGEST_TOKEN = 1000


def sentences(text: str, start: int, end: int) -> Iterator[Span]:
    for stop in _STOP.finditer(text, start, end):
        before = text[max(start, stop.start() - _LONGEST_ASIDE) : stop.start() + 1]
        word = before[:-1].rpartition(" ")[2].lstrip("([")
        in_brackets = before.rfind("(") > before.rfind(")") and ")" in text[stop.end() : stop.end() + 60]
        numbering = stop.start() - start < 10 and not any(map(str.isalpha, before))
        if _OPENING.match(text, stop.end(), end) and not (word.lower() in _NEVER_FINAL or in_brackets or numbering):
            yield Span(start, stop.start() + len(stop[0].rstrip()))
            start = stop.end()
    if start < end:
        yield Span(start, end)


def tokens(text: str, start: int, end: int) -> list[Span]:
    """Words and punctuation. Brackets, commas and hyphens that belong to a name stay in it."""
    found = []
    for chunk in _CHUNK.finditer(text, start, end):
        if chunk[0].isalnum() or len(chunk[0]) > _LONGEST_TOKEN:
            found.append(Span(*chunk.span()))
            continue
        left = chunk.start()
        for separator in _SEPARATOR.finditer(text, left, chunk.end()):
            ahead = text[left : separator.start()]
            if ahead.count("[") <= ahead.count("]"):  # fusion locants such as [1,2-b:4,5-b'] hold separators
                found += [*_peel(text, left, separator.start()), Span(*separator.span())]
                left = separator.end()
        found += _peel(text, left, chunk.end())
    return found


def _peel(text: str, start: int, end: int) -> list[Span]:
    """The word, with the punctuation and the brackets that are not its own as tokens around it."""
    partner, opened = {}, []
    for bracket in _BRACKET.finditer(text, start, end):
        if bracket[0] in "([{":
            opened.append(bracket.start())
        elif opened:
            partner[bracket.start()] = opened.pop()
    closed = set(partner.values())
    first, last = start, end
    while last - first > 1:
        if text[last - 1] in '.,:!?"”' or (text[last - 1] in ")]}" and last - 1 not in partner):
            last -= 1
        elif text[first] in '"“,' or (text[first] in "([{" and first not in closed):
            first += 1
        elif partner.get(last - 1) == first:
            first, last = first + 1, last - 1
        else:
            break
    around = [Span(i, i + 1) for i in (*range(start, first), *range(last, end))]
    return sorted([*around, Span(first, last)]) if last > first else around
