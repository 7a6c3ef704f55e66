"""The pipeline: from a document to the record of what it says."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from chemlore.chemistry.compounds import find_compounds, find_labels, mention_type
from chemlore.chemistry.model import Mention
from chemlore.chemistry.passages import Passages
from chemlore.documents.document import Document, Span
from chemlore.documents.errors import InputError
from chemlore.documents.plain import read_plain
from chemlore.documents.sources import NOTHING_TO_READ, Source, find_files, sources_in
from chemlore.ontology.record import Record
from chemlore.rmrs.model import Rmrs
from chemlore.rmrs.shallow import produce
from chemlore.workers import in_order, processes_for


def extract(*paths: str | Path, only_mentions: bool = False, jobs: int | None = 1) -> Iterator[Record | InputError]:
    """A record for each document in the files and folders, in order, or in its place the reason why there is none.

    `only_mentions` finds names and nothing else. `jobs` is the number of processes, or None to suit the work.
    """
    files, _ = find_files(paths)
    if not files:
        return iter([InputError(path, NOTHING_TO_READ) for path in paths])
    sources = (source for file in files for source in sources_in(file))
    return in_order(partial(analyse_source, only_mentions=only_mentions), sources, jobs or processes_for(files))


def extract_text(text: str) -> Record:
    """The record of a text, with offsets into it exactly as given."""
    return analyse(read_plain(text))


def analyse_source(source: Source | InputError, *, only_mentions: bool = False) -> Record | InputError:
    if isinstance(source, InputError):
        return source
    try:
        return analyse(source.read(), only_mentions=only_mentions)
    except InputError as error:
        return error.about(source.row or source.path.name)
    except Exception as error:  # a fault of ours on one document must not cost the rest of the batch
        return InputError(source, f"a fault in chemlore: {error!r}").about(source.row or source.path.name)


def analyse(document: Document, *, only_mentions: bool = False) -> Record:
    passages = Passages(document)
    if only_mentions or not passages.sentences:
        return Record(
            document, mentions=tuple(Mention(*s, mention_type(s.of(passages.text))) for s in passages.mentions)
        )
    compounds, mentions = find_compounds(passages)
    labels = find_labels(passages, compounds)
    names = sorted(Span(mention.start, mention.end) for mention in mentions + labels)
    sentences = tuple(Span(s.start, s.end) for s in passages.sentences if s.block.kind != "row")
    return Record(document, compounds, mentions, labels, sentences, tuple(_semantics(passages, names)))


def _semantics(passages: Passages, names: list[Span]) -> Iterator[Rmrs]:
    """Of the prose: tables and peak lists have no grammar to read."""
    data = [report.span.start for report in passages.reports]
    for start, end, block, tokens, _ in passages.sentences:
        if (first := bisect_left(data, start)) < len(data) and data[first] < end:
            tokens = [token for token in tokens if token.start < data[first]]
        inside = names[bisect_left(names, (start, 0)) : bisect_left(names, (end, 0))]
        if block.kind != "row" and (rmrs := produce(passages.text, tokens, inside)):
            yield rmrs
