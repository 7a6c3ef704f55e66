import io
import json
import shutil

import pytest
from filelock import FileLock

from chemlore import InputError, Library


def quads(library):
    file = io.BytesIO()
    library.export(file, "nquads")
    return sorted(file.getvalue().splitlines())


def measured(library):
    return [row["measured"] for row in library.query("melting-points")]


@pytest.fixture
def note(tmp_path):
    (path := tmp_path / "note.txt").write_text("4-Nitrophenol (1). Yellow solid, mp 113 °C.", encoding="utf-8")
    return path


@pytest.fixture
def small(tmp_path, note):
    library = Library(tmp_path / "library")
    library.ingest(note)
    return library


def test_ingesting_again_changes_nothing(small, note):
    before = quads(small)
    assert small.ingest(note).unchanged == 1
    assert quads(small) == before


def test_a_changed_file_replaces_its_facts(small, note):
    note.write_text("4-Chlorophenol (1). White solid, mp 43 °C.", encoding="utf-8")
    assert small.ingest(note).replaced == 1
    assert measured(small) == [43]
    assert not any(b"Nitro" in quad for quad in quads(small))


def test_a_file_that_goes_bad_keeps_its_facts(small, note):
    note.write_text("")
    assert len(small.ingest(note).failures) == 1
    assert measured(small) == [113]


def test_a_copy_is_shown_once(small, note):
    summary = small.ingest(shutil.copy(note, note.with_name("other.txt")))
    assert len(summary.duplicates) == 1
    assert measured(small) == [113]


def test_the_graph_does_not_depend_on_order_batches_or_jobs(library, examples, tmp_path):
    other = Library(tmp_path / "library")
    first, *rest = sorted(examples.iterdir(), reverse=True)
    other.ingest(first)
    other.ingest(*rest, jobs=2)
    assert quads(other) == quads(library)


def test_the_graph_is_rebuilt_from_records_alone(small, note):
    before = quads(small)
    note.unlink()
    shutil.rmtree(small.path / "graph")
    assert quads(Library(small.path)) == before


def test_removing_leaves_nothing(small, note):
    assert small.remove(note) == 1
    assert not any(b"Nitrophenol" in file.read_bytes() for file in small.path.rglob("*") if file.is_file())


def test_switching_models_predicts_again_without_the_papers(small, note):
    note.unlink()
    small.use_model("smiles-lstm")
    assert small.query("SELECT ?m { [] lore:model ?m }") == [{"m": small.model}]
    assert small.model.startswith("smiles-lstm@")


def test_a_second_writer_is_refused_and_a_reader_is_not(small, note):
    with FileLock(small.path / "writer.lock"):
        with pytest.raises(InputError, match="another process"):
            small.ingest(note)
        assert measured(Library(small.path)) == [113]


def test_a_newer_format_is_refused(small):
    (small.path / "library.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(InputError, match="newer chemlore"):
        small.query("papers")


def test_a_folder_of_other_things_is_not_taken_over(tmp_path, note):
    with pytest.raises(InputError, match="not a chemlore library"):
        Library(tmp_path).ingest(note)
    assert list(tmp_path.iterdir()) == [note]


def test_a_long_ingest_that_publishes_and_compacts_gives_the_same_graph(library, examples, tmp_path, monkeypatch):
    monkeypatch.setattr("chemlore.ingestion._PUBLISH_EVERY", 0)
    monkeypatch.setattr("chemlore.queries.index._WORTH_COMPACTING", 0)
    (long := Library(tmp_path / "long")).ingest(examples, jobs=1)
    assert quads(long) == quads(library)
