"""Findings, for an author or a referee."""

from collections.abc import Iterable, Iterator

from chemlore.chemistry.model import Finding
from chemlore.documents.errors import InputError
from chemlore.export import annotate
from chemlore.nn.catalogue import DEFAULT_MODEL
from chemlore.ontology.record import Record
from chemlore.output import Row, for_terminal

COLUMNS = ("document", "check", "compound", "message", "start", "end", "text")
_CONTEXT = 70  # characters on each side
_LONGEST_QUOTE = 400


def check(record: Record) -> list[Finding]:
    """What in the document does not agree with the rest of it, in the order of the text."""
    return next(review([record]))[1]


def review(records: Iterable[Record | InputError]) -> Iterator[tuple[Record, list[Finding]]]:
    for record, predictions in annotate(records, DEFAULT_MODEL):
        if isinstance(record, Record):
            yield record, record.findings(predictions)


def rows(record: Record, findings: list[Finding]) -> Iterator[Row]:
    for f in findings:
        yield record.document.id, f.check, _subject(record, f), f.message, *f.span, f.span.of(record.document.text)


def lines(record: Record, findings: list[Finding]) -> Iterator[str]:
    text, described = record.document.text, sum(bool(compound.reports) for compound in record.compounds)
    counts = f"findings {len(findings)}; compounds with data {described}, recipes {len(record.recipes)}"
    yield for_terminal(f"{record.document.id}: {counts}. {record.document.notice}".strip())
    for finding in findings:
        start, end = finding.span
        quoted = (
            text[start:end]
            if end - start < _LONGEST_QUOTE
            else f"{text[start : start + 200]} … {text[end - 150 : end]}"
        )
        before, after = (
            text[max(0, start - _CONTEXT) : start].rpartition("\n")[2],
            text[end : end + _CONTEXT].partition("\n")[0],
        )
        yield ""
        yield for_terminal(
            f"  {finding.check}: {_subject(record, finding) or 'unidentified compound'}: {finding.message}"
        )
        yield for_terminal(f"    …{before}«{quoted}»{after}…")
    yield ""


def _subject(record: Record, finding: Finding) -> str | None:
    compound = None if finding.compound is None else record.compounds[finding.compound]
    return compound.label or compound.name if compound else None
