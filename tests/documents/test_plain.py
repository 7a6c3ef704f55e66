import textwrap

import pytest

from chemlore import InputError
from chemlore.documents.sources import sources_in

TEXT = "Example 1\n\nThe solid was dried at 40 °C.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_give_the_same_text(read, encoding, newline):
    assert read("notes.TXT", TEXT.replace("\n", newline).encode(encoding)).text == TEXT


def test_wrapped_lines_are_one_paragraph(read):
    paragraph = "The mixture was stirred for 2 h. Water was added, and the solid was collected and dried. " * 4
    blocks = read("notes.txt", f"Example 1\n{textwrap.fill(paragraph, 72)}").blocks
    assert [block.kind for block in blocks] == ["heading", "paragraph"]


def test_a_bad_json_line_costs_only_itself(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text('{"id": 1, "text": " a\\r\\n"}\n\n{"id": 2}\n{"id": 1, "text": "b"}\n{"text": "c"}\n')
    first, missing, repeated, last = sources_in(path)
    assert (first.read().id, first.read().text, last.read().id) == ("1", " a\r\n", "line-5")
    assert isinstance(missing, InputError) and "line 3" in str(missing)
    assert "used by an earlier line" in str(repeated)
