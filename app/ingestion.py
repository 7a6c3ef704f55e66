"""Reads files into a library, and counts what came of them."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from chemlore.analysis import Settings, analyse_source
from chemlore.chemistry.mentions import DEFAULT_RECOGNISER, load_ngrams
from chemlore.documents.errors import InputError
from chemlore.documents.sources import NOTHING_TO_READ, Source, find_files, sources_in
from chemlore.queries import index
from chemlore.queries.folder import Folder
from chemlore.queries.records import Packed, Records
from chemlore.workers import in_order, on_cluster, processes_for

_PUBLISH_EVERY = 120  # seconds; so that a long ingest can be queried as it goes


@dataclass
class Summary:
    """What one ingest did. Compounds and their data are counted once for each document that was read."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    removed: int = 0  # documents that an archive or a JSON Lines file no longer has
    failures: list[InputError] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)  # files in folders, of formats that are not read
    duplicates: list[tuple[str, str]] = field(default_factory=list)  # (hidden file, shown file) of one document
    notices: list[str] = field(default_factory=list)  # of documents that were read, but are not all there
    found: Counter[str] = field(default_factory=Counter)


class _Done(NamedTuple):
    path: Path
    row: str | None
    digest: str
    packed: Packed
    found: Counter[str]
    notice: str


def ingest(
    folder: Folder,
    paths: Sequence[str | Path],
    recogniser: str,
    jobs: int | None,
    scheduler: str | None,
    progress: Callable[[float], None],
) -> Summary:
    files, passed_over = find_files(paths, outside=folder.path)
    summary, release = Summary(passed_over=passed_over), version("chemlore")
    if recogniser != DEFAULT_RECOGNISER:
        load_ngrams(recogniser)
        release += f" {recogniser}"  # so that a file read with another is read again
    if not files:
        summary.failures += [InputError(path, NOTHING_TO_READ) for path in paths]
        return summary
    folder.create()
    with folder.locked(), Records.open(folder.records, write=True) as records:

        def unread() -> Iterator[Source | InputError]:
            for number, file in enumerate(files):
                rows, whole, done, size = set(), True, 0, max(1, file.stat().st_size if file.is_file() else 0)
                for source in sources_in(file):
                    progress((number + min(done / size, 0.99)) / len(files))
                    if isinstance(source, Source):
                        rows.add(source.row)
                        done += len(source.data)
                    else:
                        whole = False  # a damaged line may be a row that is still wanted
                    if isinstance(source, Source) and records.holds(file, source.row, source.digest(), release):
                        summary.unchanged += 1
                    else:
                        yield source
                if whole:
                    summary.removed += records.keep_rows(file, rows)

        published, quads = time.monotonic(), 0
        settings = Settings(tuple(records.taught().items()), recogniser, lexicons=records.lexicon_entries())
        read = partial(_read, settings)
        for result in (
            on_cluster(read, unread(), scheduler)
            if scheduler
            else in_order(read, unread(), jobs or processes_for(files))
        ):
            if isinstance(result, InputError):
                summary.failures.append(result)
                continue
            replaced = records.put(result.path, result.row, result.digest, release, result.packed)
            summary.replaced += replaced
            summary.added += not replaced
            summary.notices += filter(None, [result.notice])
            summary.found.update(result.found)
            if time.monotonic() - published > _PUBLISH_EVERY:
                quads = index.update(folder, records, written=quads, last=False)
                published = time.monotonic()
        progress(1.0)
        index.update(folder, records, written=quads)
        summary.duplicates = sorted({pair for file in files for pair in records.duplicates(file)})
    return summary


def _read(settings: Settings, source: Source | InputError) -> _Done | InputError:
    record = analyse_source(settings, source)
    if isinstance(record, InputError):
        return record
    assert isinstance(source, Source)
    described = [compound for compound in record.compounds if compound.reports]
    found = Counter(
        structures=sum(bool(compound.structure) for compound in record.compounds),
        compounds_with_data=len(described),
        without_structure=sum(not compound.structure for compound in described),
        melting_points=sum(len(compound.melting_points) for compound in described),
        spectra=sum(len(compound.spectra) for compound in described),
        unread_peaks=sum(len(spectrum.unread) for compound in described for spectrum in compound.spectra),
        documents_without_data=int(not described),
    )
    notice = record.document.notice and f"{source}: {record.document.notice}"
    return _Done(source.path, source.row, source.digest(), Packed.of(record), found, notice)
