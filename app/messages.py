"""What the command line tells people."""

import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

lazy from rich.console import Console
lazy from rich.progress import Progress

from chemlore.output import for_terminal
lazy from chemlore.chemistry.name_grammar import parse
lazy from chemlore.chemistry.names import Resolution
lazy from chemlore.chemistry.repairs import clean
lazy from chemlore.ingestion import Summary

_LISTED = 10


def say(message: object) -> None:
    print(for_terminal(message), file=sys.stderr)


@contextmanager
def progress_bar(during: str, after: str) -> Iterator[Callable[[float], None]]:
    """A function to call with the fraction done. The bar shows only on a terminal."""
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(during, total=1)
        yield lambda done: bar.update(task, completed=done, description=during if done < 1 else after)


def explanation(resolution: Resolution) -> Iterator[str]:
    tree = parse(clean(resolution.name[:1000]))
    lines = ["tokens: " + "; ".join(f"{t.kind} {t.text}" for t in tree.tokens()), *tree.outline()] if tree else []
    lines += [
        f"{resolution.status}: " + ", ".join(filter(None, [resolution.smiles, resolution.source, resolution.note]))
    ]
    lines += [f"reading {rank}: {reading.smiles}" for rank, reading in enumerate(resolution.readings, 1)]
    return map(for_terminal, lines)


def summary_lines(summary: Summary, library: Path, *, named: bool) -> Iterator[str]:
    """`named` says whether commands need --library to find this library."""
    yield from map(str, summary.failures)
    yield from summary.notices
    for hidden, shown in summary.duplicates[:_LISTED]:
        yield f"{hidden}: the same document as {shown}, which the graph shows"
    if len(summary.duplicates) > _LISTED:
        yield f"... and {len(summary.duplicates) - _LISTED} more files that repeat a document"
    counts = {"added": summary.added, "replaced": summary.replaced, "unchanged": summary.unchanged}
    counts |= {"removed": summary.removed, "failed": len(summary.failures)}
    yield f"Documents in {library}: " + ", ".join(f"{n:,} {what}" for what, n in counts.items() if n or what == "added")
    if kinds := Counter(file.suffix.lower() or "(no extension)" for file in summary.passed_over):
        yield "Skipped, as formats that chemlore does not read: " + ", ".join(
            f"{n} {kind}" for kind, n in kinds.most_common(_LISTED)
        )
    found = summary.found
    if summary.added or summary.replaced:
        yield (
            f"Found: structures {found['structures']:,}, compounds with data {found['compounds_with_data']:,}, "
            f"melting points {found['melting_points']:,}, NMR spectra {found['spectra']:,}"
        )
        yield (
            f"Unresolved: compounds with data but no structure {found['without_structure']:,}, "
            f"unreadable peaks {found['unread_peaks']:,}, documents without data {found['documents_without_data']:,}"
        )
    if summary.added or summary.replaced or summary.unchanged:
        option = f" --library {shlex.quote(str(library))}" if named else ""
        yield "Try next:"
        yield f"  chemlore query melting-points{option}"
        if found["without_structure"]:
            yield f"  chemlore query unresolved{option}"
        yield f"  chemlore export --format cml -o compounds.cml{option}"
