"""Brings the graph up to date with the records, and publishes it as a snapshot.

Readers open only snapshots, so they never see half of a document. Whatever is stale stays listed until its snapshot is
out, and writing it again is harmless, so an update that is killed is finished by the next.
"""

import shutil
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace
from pyoxigraph import NamedNode, Quad, Store

from chemlore.nn.catalogue import identify, load_model
from chemlore.ontology import mapping
from chemlore.ontology.taxonomy import Taxonomy
from chemlore.ontology.vocabulary import MAPPING_VERSION, ONTOLOGY, compound_iri
from chemlore.queries.folder import Folder
from chemlore.queries.records import Records
lazy from chemlore.ontology.owl import ontology_triples

_QUADS_AT_ONCE = 200_000
_COMPOUNDS_AT_ONCE = 8192
_WORTH_COMPACTING = 1_000_000  # quads; each batch leaves files of its own, which every look-up has to search


def update(folder: Folder, records: Records, *, rebuild: bool = False, written: int = 0, last: bool = True) -> int:
    """The caller holds the folder's lock. Gives the quads written, with those `written` earlier in the same job.

    Compacting rewrites the whole graph, so it waits for the `last` update of a large job.
    """
    manifest, live, model = folder.manifest(), folder.graph / "live", identify(folder.model())
    whole = live.is_dir() and (folder.graph / str(manifest.snapshot)).is_dir()
    rebuild = rebuild or manifest.mapping != MAPPING_VERSION or not whole
    if rebuild:
        folder.save(replace(manifest, mapping=0))  # so that an interrupted rebuild starts again
        shutil.rmtree(live, ignore_errors=True)
    if rebuild or manifest.predicted_by != model:
        records.outdate_all(documents=rebuild)
    if not (rebuild or written > _WORTH_COMPACTING or records.stale_documents() or records.stale_compounds()):
        return written

    live.mkdir(parents=True, exist_ok=True)
    store = Store(live)
    quads = _fresh_quads(folder, records, store)
    while batch := list(islice(quads, _QUADS_AT_ONCE)):
        store.bulk_extend(batch)
        written += len(batch)
    store.flush()
    if last and written > _WORTH_COMPACTING:
        store.optimize()

    number = manifest.snapshot + 1
    for leftover in folder.graph.glob(f"{number}*"):
        shutil.rmtree(leftover)
    store.backup(folder.graph / str(number))
    folder.save(replace(manifest, snapshot=number, mapping=MAPPING_VERSION, predicted_by=model))
    records.caught_up()
    # A reader may be just opening the last snapshot, so that stays, unless it holds what a rebuild was to be rid of.
    kept = {"live", str(number), *(() if rebuild else (str(manifest.snapshot), folder.fingerprints.parent.name))}
    for old in folder.graph.iterdir():
        if old.name not in kept:
            shutil.rmtree(old, ignore_errors=True)
    return written


def _fresh_quads(folder: Folder, records: Records, store: Store) -> Iterator[Quad]:
    """Empties each stale graph, and gives what it should now hold."""
    taxonomy = Taxonomy(axioms := records.axioms())
    for iri in records.stale_documents():
        _drop(store, iri)
        if iri == ONTOLOGY:
            yield from (Quad(t.subject, t.predicate, t.object, NamedNode(iri)) for t in ontology_triples() + axioms)
        record = records.shown(iri)
        records.note_compounds(iri, record)
        yield from mapping.document_quads(record) if record else ()
    keys = iter(records.stale_compounds())
    while chunk := list(islice(keys, _COMPOUNDS_AT_ONCE)):
        for key in chunk:
            _drop(store, compound_iri(key))
        if compounds := [compound for key in chunk if (compound := records.compound(key))]:
            predictions = load_model(folder.model()).predict(structure.smiles for structure, *_ in compounds)
            for compound, prediction in zip(compounds, predictions, strict=True):
                yield from mapping.compound_quads(*compound, prediction, taxonomy)


def _drop(store: Store, iri: str) -> None:
    if store.contains_named_graph(graph := NamedNode(iri)):
        store.remove_graph(graph)
