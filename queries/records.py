"""The stored records, and the list of what the graph has yet to catch up with."""

import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from pyoxigraph import RdfFormat, Triple, parse

from chemlore.chemistry.structures import Structure
from chemlore.documents.errors import InputError
from chemlore.ontology.graphs import iri_of
from chemlore.ontology.record import Record
from chemlore.ontology.states import states
from chemlore.ontology.vocabulary import ONTOLOGY

_SCHEMA = """
CREATE TABLE IF NOT EXISTS records (
    path TEXT, row TEXT, iri TEXT, digest TEXT, release TEXT, richness INTEGER, record BLOB, PRIMARY KEY (path, row));
CREATE INDEX IF NOT EXISTS by_iri ON records (iri);
CREATE INDEX IF NOT EXISTS by_digest ON records (digest, path);
CREATE TABLE IF NOT EXISTS appearances (inchikey TEXT, iri TEXT, smiles TEXT, formula TEXT, name TEXT);
CREATE INDEX IF NOT EXISTS by_inchikey ON appearances (inchikey);
CREATE INDEX IF NOT EXISTS by_document ON appearances (iri);
CREATE TABLE IF NOT EXISTS states (iri TEXT, inchikey TEXT, state TEXT, PRIMARY KEY (iri, inchikey, state));
CREATE INDEX IF NOT EXISTS by_compound ON states (inchikey);
CREATE TABLE IF NOT EXISTS taught (name TEXT PRIMARY KEY, smiles TEXT);
CREATE TABLE IF NOT EXISTS lexicons (lexicon TEXT, entry TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS axioms (source TEXT PRIMARY KEY, ntriples TEXT);
CREATE TABLE IF NOT EXISTS stale_documents (iri TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS stale_compounds (inchikey TEXT PRIMARY KEY);
"""
# Of several files for one paper the richest is shown, and of identical files the first by path, whatever came first.
_SHOWN = """SELECT {} FROM records AS r WHERE iri = ?
    AND NOT EXISTS (SELECT 1 FROM records WHERE digest = r.digest AND path < r.path)
    ORDER BY richness DESC, path LIMIT 1"""
_RICH_FORMATS = ("compounds", "text", "pdf", "markdown", "docx", "html", "elsevier", "patent", "jats")  # poorest first
_DECODER = msgspec.json.Decoder(Record)


class Packed(NamedTuple):
    """A record as it is stored. Workers pack their own, so the writer has less to do."""

    iri: str
    richness: int
    data: bytes

    @classmethod
    def of(cls, record: Record) -> Self:
        rank = 0 if record.document.notice else _RICH_FORMATS.index(record.document.format)  # a stub is the poorest
        richness = rank * 10**9 + len(record.document.text)
        return cls(iri_of(record.document), richness, zlib.compress(msgspec.json.encode(record), 3))


class Records:
    """Each change is one transaction, which also notes the graphs that it makes stale."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    @classmethod
    @contextmanager
    def open(cls, path: Path, *, write: bool = False) -> Iterator[Self]:
        try:
            mode = "rwc" if write else "ro"
            with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True, timeout=60)) as sql:
                if write:
                    sql.executescript(
                        "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON;" + _SCHEMA
                    )
                else:
                    sql.execute("BEGIN")  # one consistent view, even beside a writer
                yield cls(sql)
        except sqlite3.DatabaseError as error:
            raise InputError(path, error) from None

    def holds(self, path: Path, row: str | None, digest: str, release: str) -> bool:
        found = self._sql.execute(
            "SELECT digest, release FROM records WHERE path = ? AND row = ?", (str(path), row or "")
        )
        return bool(found.fetchone() == (digest, release))

    def put(self, path: Path, row: str | None, digest: str, release: str, packed: Packed) -> bool:
        """Whether it replaced an earlier record."""
        with self._sql:
            replaced = self._delete(str(path), row or "")
            values = str(path), row or "", packed.iri, digest, release, packed.richness, packed.data
            self._sql.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?)", values)
            self._outdate(digest)
        return replaced

    def keep_rows(self, path: Path, rows: Collection[str | None]) -> int:
        """Delete the file's other rows, and count them."""
        stored = self._sql.execute("SELECT row FROM records WHERE path = ?", (str(path),)).fetchall()
        with self._sql:
            return sum(self._delete(str(path), row) for (row,) in stored if (row or None) not in rows)

    def remove(self, path: Path, iri: str) -> int:
        """Delete the records of a file, of the files under a folder, or of a paper, and count them."""
        inside = str(path / "_")[:-1]
        query = "SELECT path, row FROM records WHERE path = ? OR substr(path, 1, ?) = ? OR iri = ?"
        with self._sql:
            return sum(
                self._delete(*key) for key in self._sql.execute(query, (str(path), len(inside), inside, iri)).fetchall()
            )

    def _delete(self, path: str, row: str) -> bool:
        found = self._sql.execute("SELECT digest FROM records WHERE path = ? AND row = ?", (path, row)).fetchone()
        if found:
            self._outdate(found[0])
            self._sql.execute("DELETE FROM records WHERE path = ? AND row = ?", (path, row))
        return bool(found)

    def _outdate(self, digest: str) -> None:
        self._sql.execute("INSERT OR IGNORE INTO stale_documents SELECT iri FROM records WHERE digest = ?", (digest,))

    def shown(self, iri: str) -> Record | None:
        """The record that the graph shows for a document."""
        found = self._sql.execute(_SHOWN.format("record"), (iri,)).fetchone()
        return _DECODER.decode(zlib.decompress(found[0])) if found else None

    def all_shown(self) -> Iterator[Record]:
        for (iri,) in self._sql.execute("SELECT DISTINCT iri FROM records ORDER BY iri").fetchall():
            if record := self.shown(iri):
                yield record

    def taught(self) -> dict[str, str]:
        return dict(self._sql.execute("SELECT name, smiles FROM taught ORDER BY name"))

    def lexicon_entries(self) -> tuple[tuple[str, str], ...]:
        return tuple(self._sql.execute("SELECT lexicon, entry FROM lexicons ORDER BY entry"))

    def axiom_sources(self) -> list[str]:
        """The user's classes and ontology files."""
        if not self._sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'axioms'").fetchone():
            return []  # a reader cannot make the table
        return [source for (source,) in self._sql.execute("SELECT source FROM axioms ORDER BY source")]

    def axioms(self, source: str | None = None) -> list[Triple]:
        sources = (own for own in self.axiom_sources() if source in {None, own})
        found = (
            self._sql.execute("SELECT ntriples FROM axioms WHERE source = ?", (own,)).fetchone() for own in sources
        )
        return [quad.triple for (text,) in found for quad in parse(text, RdfFormat.N_TRIPLES)]

    def put_axioms(self, source: str, triples: Collection[Triple]) -> None:
        """In place of those from the same source."""
        text = "".join(sorted({f"{triple} .\n" for triple in triples}))
        with self._sql:
            self._sql.execute("INSERT OR REPLACE INTO axioms VALUES (?, ?)", (source, text))
            self._sql.execute("DELETE FROM axioms WHERE ntriples = ''")
            self._sql.execute("INSERT OR IGNORE INTO stale_documents VALUES (?)", (ONTOLOGY,))
            self.outdate_all(documents=False)

    def teach(
        self,
        taught: Iterable[tuple[str, str]],
        entries: Iterable[tuple[str, str]],
        revise: Callable[[Record], Record | None],
    ) -> int:
        """Store names and entries and, in the same transaction, each record that `revise` changes; count those."""
        count = 0
        with self._sql:
            self._sql.execute("DELETE FROM taught")
            self._sql.executemany("INSERT INTO taught VALUES (?, ?)", taught)
            self._sql.executemany("INSERT OR REPLACE INTO lexicons VALUES (?, ?)", entries)
            for number, digest in self._sql.execute("SELECT rowid, digest FROM records").fetchall():
                (data,) = self._sql.execute("SELECT record FROM records WHERE rowid = ?", (number,)).fetchone()
                old = _DECODER.decode(zlib.decompress(data))
                if (new := revise(old)) and new != old:
                    self._sql.execute("UPDATE records SET record = ? WHERE rowid = ?", (Packed.of(new).data, number))
                    self._outdate(digest)
                    count += 1
        return count

    def duplicates(self, path: Path) -> list[tuple[str, str]]:
        """(hidden file, shown file) wherever this file and another hold the same document."""
        pairs = self._sql.execute(
            """SELECT DISTINCT b.path, b.iri, b.digest FROM records AS a JOIN records AS b
               ON (a.iri = b.iri OR a.digest = b.digest) AND a.path != b.path WHERE a.path = ?""",
            (str(path),),
        )
        found = set()
        for other, iri, _ in pairs.fetchall():
            shown = self._sql.execute(_SHOWN.format("path"), (iri,)).fetchone()
            found.add((str(path), other) if shown == (other,) else (other, shown[0] if shown else str(path)))
        return sorted(found)

    def stale_documents(self) -> list[str]:
        return [iri for (iri,) in self._sql.execute("SELECT iri FROM stale_documents ORDER BY iri")]

    def stale_compounds(self) -> list[str]:
        return [key for (key,) in self._sql.execute("SELECT inchikey FROM stale_compounds ORDER BY inchikey")]

    def note_compounds(self, iri: str, record: Record | None) -> None:
        """Record which structures a document now holds. Those, and the ones that it held before, become stale."""
        outdate = "INSERT OR IGNORE INTO stale_compounds SELECT inchikey FROM appearances WHERE iri = ?"
        compounds, text = (record.compounds, record.document.text) if record else ((), "")
        found = {(s.inchikey, iri, s.smiles, s.formula, c.name) for c in compounds if (s := c.structure)}
        with self._sql:
            self._sql.execute(outdate, (iri,))
            self._sql.execute("DELETE FROM appearances WHERE iri = ?", (iri,))
            self._sql.executemany("INSERT INTO appearances VALUES (?, ?, ?, ?, ?)", found)
            self._sql.execute("DELETE FROM states WHERE iri = ?", (iri,))
            reported = {(iri, c.structure.inchikey, s) for c in compounds if c.structure for s in states(c, text)}
            self._sql.executemany("INSERT INTO states VALUES (?, ?, ?)", reported)
            self._sql.execute(outdate, (iri,))

    def compound(self, inchikey: str) -> tuple[Structure, list[str], set[str]] | None:
        """Its commonest drawing, since tautomers share a key; its names, commonest first; and its states."""
        commonest = "SELECT {0} FROM appearances WHERE inchikey = ? GROUP BY {0} ORDER BY count(*) DESC, {0}"
        drawing = self._sql.execute(commonest.format("smiles, formula"), (inchikey,)).fetchone()
        names = [name for (name,) in self._sql.execute(commonest.format("name"), (inchikey,)) if name]
        reported = {state for (state,) in self._sql.execute("SELECT state FROM states WHERE inchikey = ?", (inchikey,))}
        return (Structure(drawing[0], inchikey, drawing[1]), names, reported) if drawing else None

    def outdate_all(self, *, documents: bool) -> None:
        with self._sql:
            self._sql.execute("INSERT OR IGNORE INTO stale_compounds SELECT inchikey FROM appearances")
            if documents:
                self._sql.execute("INSERT OR IGNORE INTO stale_documents SELECT iri FROM records")
                self._sql.execute("INSERT OR IGNORE INTO stale_documents VALUES (?)", (ONTOLOGY,))

    def caught_up(self) -> None:
        with self._sql:
            self._sql.execute("DELETE FROM stale_documents")
            self._sql.execute("DELETE FROM stale_compounds")
