"""Finds the analytical data in a paragraph. One regular expression finds anchors, and a grammar reads on from each."""

import re

from chemlore.chemistry import melting_points, nmr
from chemlore.chemistry.model import Report
from chemlore.documents.document import Span

MAX_REPORT = 10_000  # characters

_PARSERS = {"mp": melting_points, "nmr": nmr}
_ANCHOR = re.compile("|".join(f"(?P<{kind}>{parser.ANCHOR})" for kind, parser in _PARSERS.items()))


def find_reports(text: str, start: int, end: int) -> list[Report]:
    reports: list[Report] = []
    while anchor := _ANCHOR.search(text, start, end):
        limit = min(end, anchor.end() + MAX_REPORT)
        report = _PARSERS[anchor.lastgroup or ""].parse(text, Span(*anchor.span()), limit)
        if report:
            reports.append(report)
        start = report.span.end if report else anchor.end()
    return reports
