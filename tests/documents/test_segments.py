from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chemlore.documents.characters import fold
from chemlore.documents.segments import sentences, tokens


def cut(function, text):
    return [span.of(text) for span in function(text, 0, len(text))]


@pytest.mark.parametrize(
    "name", ["2,4-dinitrophenol", "(2R,3S)-butane-2,3-diol", "thieno[2,3-b:4,5-b']dipyridine", "Pd(PPh3)4"]
)
def test_a_name_is_one_token(name):
    assert cut(tokens, f"Add ({name}), then") == ["Add", "(", name, ")", ",", "then"]


def test_abbreviations_and_decimals_do_not_end_a_sentence():
    text = "It had m.p. 98.5 °C (cf. Fig. 2). tert-Butanol was added."
    assert cut(sentences, text) == ["It had m.p. 98.5 °C (cf. Fig. 2).", "tert-Butanol was added."]


@given(st.text("aZ1 ,.;:()[]-/'\""))
def test_tokens_cover_all_but_the_spaces_in_order(text):
    found = tokens(text, 0, len(text))
    assert "".join(span.of(text) for span in found) == text.replace(" ", "")
    assert all(one.end <= other.start for one, other in pairwise(found))


@given(st.text())
def test_folding_keeps_offsets(text):
    assert len(fold(text)) == len(text)
