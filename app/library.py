"""A library of documents on disk, and its knowledge graph."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO
lazy from uuid import uuid4

from msgspec import structs
from pyoxigraph import Store
lazy from oxrdflib import OxigraphStore
lazy from rdflib import Dataset

from chemlore.documents.errors import InputError
from chemlore.nn.catalogue import SHIPPED, identify, load_model, locate
from chemlore.ontology.vocabulary import MAPPING_VERSION, PREFIXES, document_iri
from chemlore.queries import sparql
from chemlore.queries.folder import BusyError, Folder
from chemlore.queries.sparql import Results, Value
lazy from chemlore import export, selection
lazy from chemlore.curation import teach
lazy from chemlore.defining import Proposal, define, forget, load, proposals
lazy from chemlore.ingestion import Summary, ingest
lazy from chemlore.ontology.record import Record
lazy from chemlore.ontology.taxonomy import Taxonomy
lazy from chemlore.queries import index
lazy from chemlore.queries.records import Records
lazy from chemlore.queries.remote import Published, Server
lazy from chemlore.schools import LINKS, PAPERS, School, schools
lazy from chemlore.searching import Hit, search

_COUNTED = {
    "Document": "papers",
    "Compound": "compounds",
    "MeltingPoint": "melting points",
    "NMRSpectrum": "NMR spectra",
    "Reaction": "recipes",
    "Finding": "findings",
}


class Library:
    """The library in a folder, which the first `ingest` creates.

    One process may write to it at a time. Any number may read meanwhile, and see the last complete state.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser().resolve()
        self._folder = Folder(self.path)
        self._snapshot: tuple[int, Store] | None = None

    def ingest(
        self,
        *paths: str | Path,
        recogniser: str | Path = "tagger",
        jobs: int | None = 1,
        scheduler: str | None = None,
        progress: Callable[[float], None] = lambda _: None,
    ) -> Summary:
        """Read files and folders. An unchanged file is skipped, and a changed one replaces its earlier self.

        Files that fail are listed in the summary and cost nothing else. `jobs` is the number of processes, or None to
        suit the work; with more than one, a script needs an `if __name__ == "__main__"` guard. `scheduler` is the
        address of a Dask scheduler, whose workers then do the reading.
        """
        return ingest(
            self._folder,
            paths,
            str(Path(recogniser).resolve() if Path(recogniser).suffix else recogniser),
            jobs,
            scheduler,
            progress,
        )

    def teach(self, names: Mapping[str, str | None]) -> int:
        """Add your own names, {name: SMILES}, or forget one with None. Counts the documents that this changes."""
        return teach(self._folder, names, ())

    def extend_lexicon(self, lexicon: str, entry: str) -> int:
        """Add to a lexicon of recipes, such as "Apparatus" or "Actions heat". Counts the documents changed."""
        return teach(self._folder, {}, [(lexicon, entry)])

    def define(
        self,
        label: str,
        *,
        patterns: Sequence[str] = (),
        is_a: Sequence[str] = (),
        members: Sequence[str] = (),
        accept: bool = False,
    ) -> None:
        """Make a class of compounds, or add to one: those with a SMARTS pattern, and members by name or SMILES.

        `is_a` are labels of broader classes. `accept` adds all that `proposed_classes` has for this label.
        """
        define(self._folder, label, patterns, is_a, members, accept=accept)

    def proposed_classes(self) -> list[Proposal]:
        """Classes and members that the documents give away, as in "bases such as DBU"."""
        return proposals(self.records(), self.taxonomy())

    def load_ontology(self, path: str | Path) -> None:
        """Add an ontology in RDF/XML or Turtle, in place of any from a file of the same name."""
        load(self._folder, Path(path).expanduser())

    def undefine(self, name: str) -> None:
        """Take out a class that you defined, or an ontology by its file's name."""
        forget(self._folder, name)

    def definitions(self) -> dict[str, int]:
        """Your classes and ontology files, each with its number of triples."""
        with self._reading() as records:
            return {source: len(records.axioms(source)) for source in records.axiom_sources()} if records else {}

    def taxonomy(self) -> Taxonomy:
        """ChEBI's classes and your own."""
        with self._reading() as records:
            return Taxonomy(records.axioms() if records else ())

    def names(self) -> dict[str, str]:
        """What has been taught, {name: SMILES}."""
        with self._reading() as records:
            return records.taught() if records else {}

    def lexicon_entries(self) -> tuple[tuple[str, str], ...]:
        """What has been added, (lexicon, entry)."""
        with self._reading() as records:
            return records.lexicon_entries() if records else ()

    def query(self, query: str, /, **parameters: Value) -> list[dict[str, Value]]:
        """The rows of a SPARQL query, or of a stock query by name. `$name` in a query is filled from `parameters`."""
        columns, rows = self.evaluate(query, parameters, sparql.to_rows)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def evaluate[Answer](
        self, query: str, parameters: Mapping[str, Value], read: Callable[[Results], Answer]
    ) -> Answer:
        """What `read` makes of pyoxigraph's own results."""
        text = sparql.filled(query, parameters)
        return sparql.run(self._store(), self._folder.fingerprints, text, read)

    def search(self, pattern: str) -> Iterator[Hit]:
        """The sentences that mean what a pattern such as "oxidise an alcohol" or "not isolate ?x" does."""
        return search(pattern, self.query, self.record, self.names(), self.taxonomy())

    def schools(self) -> list[School]:
        """Groups of papers that cite each other or the same works, largest first."""
        return schools(self.query(PAPERS), self.query(LINKS))

    def counts(self) -> dict[str, int]:
        """Of the papers, compounds and data in the graph."""
        count = "SELECT (COUNT(*) AS ?n) {{ [] a lore:{} }}"
        return {label: int(self.query(count.format(kind))[0]["n"] or 0) for kind, label in _COUNTED.items()}

    def status(self) -> dict[str, int | str]:
        """What the library holds, and how many documents an unfinished ingest has yet to put in the graph."""
        counts = self.counts()
        with self._reading() as records:
            waiting = len(records.stale_documents()) if records else 0
        return {
            **counts,
            "documents not yet in the graph": waiting,
            "model": self.model,
            "format": self._folder.manifest().format,
        }

    def graph(self) -> Dataset:
        """The graph as it is now, read-only, for rdflib. Its `query` does not know chemlore's structure functions."""
        dataset = Dataset(OxigraphStore(store=self._store()), default_union=True)
        for prefix, iri in PREFIXES.items():
            dataset.bind(prefix, iri)
        return dataset

    def records(self) -> Iterator[Record]:
        """What each document says, with its text and RMRS."""
        with self._reading() as records:
            yield from records.all_shown() if records else ()

    def record(self, iri: str) -> Record | None:
        """Of one document, by its IRI in the graph."""
        with self._reading() as records:
            return records.shown(iri) if records else None

    def export(
        self,
        file: BinaryIO,
        format: str,
        *,
        paper: str | None = None,
        compounds: Iterable[Mapping[str, Value]] | None = None,
    ) -> None:
        """Write the library, one paper by its identifier, or the compounds in the rows of a query, as `dump` does."""
        if format in export.RDF_FORMATS and paper is None and compounds is None:
            return export.dump_quads(self._store(), file, format)
        records = (
            self.records() if paper is None else filter(None, map(self.record, selection.paper_iris(paper, self.query)))
        )
        if compounds is not None:
            records = selection.restricted(records, selection.compounds_in(compounds, self.query))
        return export.dump(records, file, format, model=self._folder.model(), taxonomy=self.taxonomy())

    def publish(self, url: str, *, updates: str | None = None, replace: bool = False) -> Published:
        """Copy the graph to a SPARQL 1.1 server, sending only what has changed. Its other graphs are left alone.

        A server that holds another library is refused, unless `replace` allows that one to be removed.
        """
        if not self._folder.manifest().id:
            with self._folder.locked():
                self._folder.save(structs.replace(self._folder.manifest(), id=uuid4().hex))
        return Server(url, updates).publish(self._store(), self._folder.manifest().id, replace=replace)

    @property
    def model(self) -> str:
        """The name of the model that predicts the library's melting points, with the start of its hash."""
        return identify(self._folder.model())

    def use_model(self, model: str | Path) -> None:
        """Predict every melting point again with a shipped model or a weights file, which is copied in."""
        load_model(model)  # a bad file must fail before anything changes
        with self._folder.locked():
            name = str(model)
            if model not in SHIPPED:
                stem, _, digest = identify(model).rpartition("@")
                name = f"models/{digest}/{stem}.npz"
                if locate(model).resolve() != (copy := self.path / name):
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(model, copy)
            self._folder.save(structs.replace(self._folder.manifest(), model=name))
            self._update()

    def remove(self, *documents: str | Path) -> int:
        """Remove documents by DOI, patent number, file or folder, leaving nothing of them, and count them."""
        with self._folder.locked():
            with Records.open(self._folder.records, write=True) as records:
                count = sum(
                    records.remove(Path(given).expanduser().resolve(), iri)
                    for given in map(str, documents)
                    if given
                    for iri in (document_iri(doi=given), document_iri(patent=given))
                )
            self._update(rebuild=bool(count))  # the store never forgets a string, short of being rebuilt
        return count

    def rebuild(self) -> None:
        """Make the graph again from the stored records, without reading any paper."""
        with self._folder.locked():
            self._update(rebuild=True)

    @contextmanager
    def _reading(self) -> Iterator[Records | None]:
        self._folder.manifest()
        with Records.open(self._folder.records) if self._folder.records.exists() else nullcontext() as records:
            yield records

    def _update(self, *, rebuild: bool = False) -> None:
        with Records.open(self._folder.records, write=True) as records:
            index.update(self._folder, records, rebuild=rebuild)

    def _store(self) -> Store:
        manifest = self._folder.manifest()
        if not (self._folder.graph / str(manifest.snapshot)).is_dir() or manifest.mapping not in {0, MAPPING_VERSION}:
            try:
                self.rebuild()
            except BusyError:
                if manifest.snapshot:
                    raise
                return Store()  # the first ingest has yet to finish anything
            manifest = self._folder.manifest()
        if self._snapshot is None or self._snapshot[0] != manifest.snapshot:
            try:
                self._snapshot = manifest.snapshot, Store.read_only(str(self._folder.graph / str(manifest.snapshot)))
            except (OSError, RuntimeError) as error:
                raise InputError(self.path, f"the graph is damaged ({error}); `chemlore rebuild` mends it") from None
        return self._snapshot[1]
