"""The pipeline: from a document to the record of what it says."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from chemlore.chemistry import glossary
from chemlore.chemistry.compounds import find_compounds, find_labels
from chemlore.chemistry.mentions import DEFAULT_RECOGNISER, find_mentions, load_ngrams
from chemlore.chemistry.passages import Passages
from chemlore.chemistry.practice import find_practice
from chemlore.chemistry.recipes.lexicons import Additions, lexicons
from chemlore.chemistry.recipes.procedures import with_procedures
from chemlore.chemistry.recipes.reading import Reader
from chemlore.compound_lists import read_compounds
from chemlore.documents.document import Document, Span
from chemlore.documents.errors import InputError
from chemlore.documents.plain import read_plain
from chemlore.documents.sources import NOTHING_TO_READ, STRUCTURES, TABLES, Source, find_files, sources_in
from chemlore.ontology.record import Record
from chemlore.rmrs.discourse import read_discourse
from chemlore.rmrs.model import Rmrs
from chemlore.rmrs.outcomes import outcomes
from chemlore.rmrs.producers import from_tree
from chemlore.rmrs.syntax import forms, parse
from chemlore.workers import in_order, processes_for


class Settings(NamedTuple):
    taught: glossary.Taught = ()
    recogniser: str = DEFAULT_RECOGNISER
    only_mentions: bool = False
    lexicons: Additions = ()


def extract(
    *paths: str | Path,
    names: dict[str, str] | None = None,
    recogniser: str | Path = DEFAULT_RECOGNISER,
    only_mentions: bool = False,
    jobs: int | None = 1,
) -> Iterator[Record | InputError]:
    """A record for each document in the files and folders, in order, or in its place the reason why there is none.

    `names` are your own, {name: SMILES}. `only_mentions` finds names and nothing else. `jobs` is the number of
    processes, or None to suit the work.
    """
    if recogniser != DEFAULT_RECOGNISER:
        load_ngrams(str(recogniser))  # so that a bad one is one error, and not one a document
    settings = Settings(glossary.checked(names or {}), str(recogniser), only_mentions)
    files, _ = find_files(paths)
    if not files:
        return iter([InputError(path, NOTHING_TO_READ) for path in paths])
    sources = (source for file in files for source in sources_in(file))
    return in_order(partial(analyse_source, settings), sources, jobs or processes_for(files))


def extract_text(text: str, *, names: dict[str, str] | None = None) -> Record:
    """The record of a text, with offsets into it exactly as given."""
    return analyse(read_plain(text), Settings(glossary.checked(names or {})))


def analyse_source(settings: Settings, source: Source | InputError) -> Record | InputError:
    if isinstance(source, InputError):
        return source
    try:
        return read_compounds(source) if source.suffix in STRUCTURES + TABLES else analyse(source.read(), settings)
    except InputError as error:
        return error.about(source.row or source.path.name)
    except Exception as error:  # a fault of ours on one document must not cost the rest of the batch
        return InputError(source, f"a fault in chemlore: {error!r}").about(source.row or source.path.name)


def analyse(document: Document, settings: Settings) -> Record:
    with glossary.using(settings.taught):
        if settings.only_mentions or not document.blocks:
            return Record(document, mentions=tuple(find_mentions(document, document.readable(), settings.recogniser)))
        passages = Passages(document, settings.recogniser)
        with glossary.using(abbreviations=passages.abbreviations()):
            compounds, mentions, products = find_compounds(passages)
    labels = find_labels(passages, compounds)
    names = sorted(Span(mention.start, mention.end) for mention in mentions + labels)
    sentences = tuple(Span(s.start, s.end) for s in passages.sentences if s.block.kind != "row")
    words = lexicons(settings.lexicons)
    recipes = tuple(Reader(passages, compounds, mentions + labels, products, words).recipes())
    recipes = with_procedures(recipes, passages.text, document.blocks, compounds)
    semantics = tuple(_semantics(passages, names))
    formulaic = sorted([*(r.span for r in recipes if len(r.steps) > 2), *(report.span for report in passages.reports)])
    zones, citations = read_discourse(document, passages.text, sentences, formulaic, names)
    return Record(
        document,
        compounds,
        mentions,
        labels,
        sentences,
        semantics,
        recipes,
        tuple(find_practice(passages.text, sentences, words)),
        tuple(zones),
        tuple(citations),
        tuple(outcome for rmrs in semantics for outcome in outcomes(rmrs, passages.text)),
        settings.recogniser,
    )


def _semantics(passages: Passages, names: list[Span]) -> Iterator[Rmrs]:
    """Of the prose: headings, tables and peak lists have no grammar to read."""
    data, prose = [report.span for report in passages.reports], []
    for start, end, block, _ in passages.sentences:
        first = bisect_left(data, (start, 0))
        stop = min([end, *(span.start for span in data[first : first + 1])])
        if block.kind not in {"row", "heading"} and not (first and data[first - 1].end > start):
            prose.append(
                forms(passages.text, start, stop, names[bisect_left(names, (start, 0)) : bisect_left(names, (end, 0))])
            )
    trees = parse([sentence for sentence in prose if len(sentence) > 1])
    return (from_tree(passages.text, words) for words in trees if any(word.tag.startswith("VB") for word in words))
