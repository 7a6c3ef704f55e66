"""Damaged and repetitive input goes through the whole pipeline, or is refused with a cause."""

import io
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import chemlore
from chemlore.compound_lists import read_compounds
from chemlore.documents.sources import Source
from chemlore.ontology.mapping import document_quads

PAPER = (Path(__file__).parents[1] / "examples/analgesics.txt").read_text(encoding="utf-8")
SCRAPS = [*"()[],.;:-%°0\n\t²ﬁ\0", "", "\n\n", " and ", " respectively", " mp ", "0 g", "999999"]


@given(st.lists(st.tuples(st.integers(0, len(PAPER)), st.integers(0, 30), st.sampled_from(SCRAPS)), max_size=30))
def test_every_span_of_a_damaged_text_lies_within_it(edits):
    text = PAPER
    for place, length, scrap in edits:
        text = text[:place] + scrap + text[place + length :]
    ends = [
        int(q.object.value) for q in document_quads(chemlore.extract_text(text)) if q.predicate.value.endswith("#end")
    ]
    assert 0 < max(ends) <= len(text)


@pytest.fixture(scope="module")
def cml():
    chemlore.dump([chemlore.extract_text(PAPER)], file := io.BytesIO(), "cml")
    return file.getvalue()


@given(
    st.lists(
        st.tuples(st.integers(0, 10**6), st.sampled_from([b"", b"0", b"-1", b"x", b"nan", b"1e400", b"a1 a1"])),
        max_size=20,
    )
)
def test_a_damaged_value_in_cml_costs_no_other_molecule(cml, edits):
    damaged = cml
    for place, value in edits:
        values = list(re.finditer(rb'(?<==")[^"]*(?=")', damaged))
        chosen = values[30 + place % (len(values) - 30)]
        damaged = damaged[: chosen.start()] + value + damaged[chosen.end() :]
    try:
        record = read_compounds(Source(Path("a.cml"), None, ".cml", damaged))
    except chemlore.InputError as error:
        assert "malformed XML" in error.cause
    else:
        assert sum(bool(compound.structure) for compound in record.compounds) >= 8 - len(edits)
        assert document_quads(record)


@pytest.mark.parametrize(
    "text", ["(" * 50_000, "IR 1700, " * 3000, "C11" * 29 + "! Anal. Calcd: C, 70.1; H, 5.2"], ids=len
)
def test_repetition_that_invites_backtracking_finds_no_structure_with_data(text):
    assert not [c for c in chemlore.extract_text(text).compounds if c.structure and c.reports]
