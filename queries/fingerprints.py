"""The index of structure search: what is slow to compute from a SMILES, kept from the first query that needs it."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_SCHEMA = """PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;
CREATE TABLE IF NOT EXISTS computed (kind TEXT, smiles TEXT, value BLOB, PRIMARY KEY (kind, smiles));"""
_SAVED_AT_ONCE = 2000  # so that a query that is stopped has still helped the next


class Fingerprints:
    """For one query, in one thread. It is only a cache: where it cannot be opened or written, queries are slower."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._sql: sqlite3.Connection | None = None
        self._new: dict[tuple[str, str], bytes] = {}

    def get(self, kind: str, smiles: str, compute: Callable[[str], bytes]) -> bytes:
        if self._path:
            path, self._path = self._path, None
            with suppress(OSError, sqlite3.DatabaseError):
                path.parent.mkdir(exist_ok=True)
                (sql := sqlite3.connect(path, timeout=1)).executescript(_SCHEMA)
                self._sql = sql
        if self._sql:
            for (value,) in self._sql.execute(
                "SELECT value FROM computed WHERE kind = ? AND smiles = ?", (kind, smiles)
            ):
                return bytes(value)
        if (kind, smiles) not in self._new:
            if len(self._new) >= _SAVED_AT_ONCE:
                self._save()
            self._new[kind, smiles] = compute(smiles)
        return self._new[kind, smiles]

    def close(self) -> None:
        self._save()
        if self._sql:
            self._sql.close()

    def _save(self) -> None:
        if self._sql:
            with suppress(sqlite3.DatabaseError), self._sql:
                rows = ((*key, value) for key, value in self._new.items())
                self._sql.executemany("INSERT OR IGNORE INTO computed VALUES (?, ?, ?)", rows)
        self._new.clear()
