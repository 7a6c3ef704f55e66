"""Finds the analytical data in a paragraph. One regular expression finds anchors, and a grammar reads on from each."""

import re

from msgspec.structs import replace

from chemlore.chemistry import bands, calculated, melting_points, nmr, properties
from chemlore.chemistry.model import Report
from chemlore.documents.document import Span

MAX_REPORT = 10_000  # characters

_PARSERS = {"mp": melting_points, "nmr": nmr, "calculated": calculated, "bands": bands, "property": properties}
_ANCHOR = re.compile("|".join(f"(?P<{kind}>{parser.ANCHOR})" for kind, parser in _PARSERS.items()))


def find_reports(text: str, start: int, end: int) -> list[Report]:
    reports: list[Report] = []
    while anchor := _ANCHOR.search(text, start, end):
        limit = min(end, anchor.end() + MAX_REPORT)
        report = _PARSERS[anchor.lastgroup or ""].parse(text, Span(*anchor.span()), limit)
        if report:
            reports.append(replace(report, span=Span(max(start, report.span.start), report.span.end)))
        start = max(report.span.end if report else 0, anchor.end())
    return reports
