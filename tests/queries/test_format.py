import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec

from chemlore import Library


def holds(new, old):
    """Whether all that was stored is still there. Later releases may add fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) >= len(old) and all(map(holds, new, old, strict=False))
    return new == old


def test_a_library_of_format_1_opens_whole(tmp_path):
    (tmp_path / "library.json").write_text('{"format":1,"model":"graph-lstm","snapshot":1,"mapping":1}')
    with closing(sqlite3.connect(tmp_path / "records.sqlite")) as sql:
        sql.executescript(Path(__file__).with_name("format-1.sql").read_text("utf-8"))
        stored = [json.loads(zlib.decompress(row[0])) for row in sql.execute("SELECT record FROM records ORDER BY iri")]
    library = Library(tmp_path)
    assert holds([json.loads(msgspec.json.encode(record)) for record in library.records()], stored)
    assert len(library.query("papers")) == 3
    assert {135, 169} <= {row["measured"] for row in library.query("melting-points")}
    assert library.names() == {"compound X": "CCO"}
    assert library.lexicon_entries() == (("Apparatus", "thimble"),)
