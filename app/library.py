"""A library of documents on disk, and its knowledge graph."""

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from msgspec.structs import replace
from pyoxigraph import Store

from chemlore.documents.errors import InputError
from chemlore.nn.catalogue import SHIPPED, identify, load_model, locate
from chemlore.ontology.vocabulary import MAPPING_VERSION, PREFIXES, document_iri
from chemlore.queries import sparql
from chemlore.queries.folder import Folder
from chemlore.queries.sparql import Answer, Results, Value

if TYPE_CHECKING:
    import rdflib

    from chemlore.ingestion import Summary
    from chemlore.ontology.record import Record
    from chemlore.queries.records import Records
    from chemlore.searching import Hit

# Methods import what they need, so that a query loads no chemistry.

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
        progress: Callable[[float], None] = lambda _: None,
    ) -> "Summary":
        """Read files and folders. An unchanged file is skipped, and a changed one replaces its earlier self.

        Files that fail are listed in the summary and cost nothing else. `jobs` is the number of processes, or None to
        suit the work; with more than one, a script needs an `if __name__ == "__main__"` guard.
        """
        from chemlore.ingestion import ingest

        return ingest(
            self._folder,
            paths,
            str(Path(recogniser).resolve() if Path(recogniser).suffix else recogniser),
            jobs,
            progress,
        )

    def teach(self, names: Mapping[str, str | None]) -> int:
        """Add your own names, {name: SMILES}, or forget one with None. Counts the documents that this changes."""
        from chemlore.curation import teach

        return teach(self._folder, names, ())

    def extend_lexicon(self, lexicon: str, entry: str) -> int:
        """Add to a lexicon of recipes, such as "Apparatus" or "Actions heat". Counts the documents changed."""
        from chemlore.curation import teach

        return teach(self._folder, {}, [(lexicon, entry)])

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

    def evaluate(self, query: str, parameters: Mapping[str, Value], read: Callable[[Results], Answer]) -> Answer:
        """What `read` makes of pyoxigraph's own results."""
        stock = sparql.stock_queries()
        if query not in stock and "{" not in query and len(query.split()) < 2:
            raise InputError(query or '""', f"not SPARQL, a file or a stock query ({', '.join(stock)})")
        return sparql.run(self._store(), stock.get(query, query), parameters, read)

    def search(self, pattern: str) -> Iterator["Hit"]:
        """The sentences that mean what a pattern such as "oxidise an alcohol" or "not isolate ?x" does."""
        from chemlore.searching import search

        return search(pattern, self.query, self.record, self.names())

    def counts(self) -> dict[str, int]:
        """Of the papers, compounds and data in the graph."""
        count = "SELECT (COUNT(*) AS ?n) {{ [] a lore:{} }}"
        return {label: int(self.query(count.format(kind))[0]["n"] or 0) for kind, label in _COUNTED.items()}

    def status(self) -> dict[str, int | str]:
        """What the library holds, and how many documents an unfinished ingest has yet to put in the graph."""
        with self._reading() as records:
            waiting = len(records.stale_documents()) if records else 0
        return {
            **self.counts(),
            "documents not yet in the graph": waiting,
            "model": self.model,
            "format": self._folder.manifest().format,
        }

    def graph(self) -> "rdflib.Dataset":
        """The graph as it is now, read-only, for rdflib. Its `query` does not know chemlore's structure functions."""
        from oxrdflib import OxigraphStore
        from rdflib import Dataset

        dataset = Dataset(OxigraphStore(store=self._store()), default_union=True)
        for prefix, iri in PREFIXES.items():
            dataset.bind(prefix, iri)
        return dataset

    def records(self) -> Iterator["Record"]:
        """What each document says, with its text and RMRS."""
        with self._reading() as records:
            yield from records.all_shown() if records else ()

    def record(self, iri: str) -> "Record | None":
        """Of one document, by its IRI in the graph."""
        with self._reading() as records:
            return records.shown(iri) if records else None

    def export(self, file: BinaryIO, format: str) -> None:
        """Write the library as cml, sdf, csv, json, rmrs, nquads, turtle or jsonld."""
        from chemlore import export

        if format in export.RDF_FORMATS:
            export.dump_quads(self._store(), file, format)
        else:
            export.dump(self.records(), file, format, model=self._folder.model())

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
            self._folder.save(replace(self._folder.manifest(), model=name))
            self._update()

    def remove(self, *documents: str | Path) -> int:
        """Remove documents by DOI, patent number, file or folder, leaving nothing of them, and count them."""
        from chemlore.queries.records import Records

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
    def _reading(self) -> Iterator["Records | None"]:
        from chemlore.queries.records import Records

        self._folder.manifest()
        with Records.open(self._folder.records) if self._folder.records.exists() else nullcontext() as records:
            yield records

    def _update(self, *, rebuild: bool = False) -> None:
        from chemlore.queries import index
        from chemlore.queries.records import Records

        with Records.open(self._folder.records, write=True) as records:
            index.update(self._folder, records, rebuild=rebuild)

    def _store(self) -> Store:
        manifest = self._folder.manifest()
        if not (self._folder.graph / str(manifest.snapshot)).is_dir() or manifest.mapping not in {0, MAPPING_VERSION}:
            self.rebuild()
            manifest = self._folder.manifest()
        if self._snapshot is None or self._snapshot[0] != manifest.snapshot:
            try:
                self._snapshot = manifest.snapshot, Store.read_only(str(self._folder.graph / str(manifest.snapshot)))
            except (OSError, RuntimeError) as error:
                raise InputError(self.path, f"the graph is damaged ({error}); `chemlore rebuild` mends it") from None
        return self._snapshot[1]
