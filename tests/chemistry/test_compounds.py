import pytest
from hypothesis import given
from hypothesis import strategies as st

from chemlore import extract_text


def mentions(text):
    return [text[m.start : m.end] for m in extract_text(text).mentions]


def melting_points(text):
    """{name or label: (whether it has a structure, mp)}"""
    return {
        c.name or c.label: (bool(c.structure), c.melting_points[0].value.low)
        for c in extract_text(text).compounds
        if c.melting_points
    }


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("In water, periodic acid and the periodic table lead to errors.", ["water", "periodic acid"]),
        ("It was 1-butyl-3-methyl imidazolium bromide. It melted.", ["1-butyl-3-methyl imidazolium bromide"]),
        ("Then the triﬂate was puriﬁed.", ["triﬂate"]),
    ],
)
def test_mentions(text, names):
    assert mentions(text) == names


def test_integrals_and_assignments_are_no_compounds():
    assert not any(c.structure for c in extract_text("δH 6.91 (1H, d, J = 2.1 Hz, H5), 3.77 (3H, s)").compounds)


def test_two_names_of_one_structure_are_one_compound():
    assert len(extract_text("The solvent was 4-methyl-2-pentanone. MIBK was then removed.").compounds) == 1


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Example 1: Acetanilide\nCooling gave the title compound, mp 114 °C.", {"Acetanilide": (True, 114)}),
        ("4-Nitrophenol (2b). Yellow solid, mp 113 °C.", {"4-Nitrophenol": (True, 113)}),
        ("Aniline was heated to give 1.2 g of acetanilide, mp 114 °C.", {"acetanilide": (True, 114)}),
        ("We made 4-nitrophenol (7) from phenol.\nCompound 7: mp 113 °C.", {"4-nitrophenol": (True, 113)}),
        ("4.2.3. Amide 9c. Tan solid, 61%. mp 88 °C.", {"9c": (False, 88)}),
        ("The matching azetidine analogue melted at 88 °C.", {None: (False, 88)}),
    ],
)
def test_whose_melting_point(text, wanted):
    assert melting_points(text) == wanted


def test_a_salt_s_value_is_not_the_free_base_s():
    found = melting_points("Example 1: 4-Phenylpiperidine\nThe hydrochloride had mp 170 °C.")
    assert [has_structure for has_structure, _ in found.values()] == [False]


def test_a_spectrum_that_contradicts_the_name_withdraws_the_structure():
    compound = extract_text("4-Nitrophenol (1). 1H NMR (CDCl3) δ 7.2 (m, 15H), 1.2 (s, 18H).").compounds[0]
    assert compound.structure is None
    assert "do not fit" in compound.note


@given(st.text())
def test_spans_lie_within_any_text(text):
    record = extract_text(text)
    assert record.document.text == text
    assert all(0 <= m.start < m.end <= len(text) for m in record.mentions)


def test_an_abbreviation_means_what_the_document_says():
    record = extract_text("Cells were given dimethyl fumarate (DMF) for a day. DMF was then washed out.")
    assert {record.compounds[m.compound].structure.formula for m in record.mentions} == {"C6H8O4"}


def test_a_spectrum_settles_an_ambiguous_name():
    compound = extract_text(
        "2-Chloroethylbenzene (1). 1H NMR (CDCl3) δ 7.3 (m, 5H), 3.7 (t, 2H), 3.1 (t, 2H)."
    ).compounds[0]
    assert compound.structure.smiles == "ClCCc1ccccc1"


def test_a_row_of_a_table():
    assert melting_points("Compound\tmp (°C)\n5-Chloro-1,3-benzoxazole\t38\n") == {
        "5-Chloro-1,3-benzoxazole": (True, 38)
    }


def test_a_heading_that_runs_into_its_paragraph():
    text = "3.1. Synthesis of 4-nitroanisole (12) Compound 11 (1 g) was heated and cooled. Yellow solid, mp 52 °C."
    assert melting_points(text) == {"4-nitroanisole": (True, 52)}


def test_a_class_with_a_label_is_not_its_simplest_member():
    assert melting_points("Reduction gave allylic alcohol 17, mp 88 °C.") == {"allylic alcohol": (False, 88)}


def test_the_melting_point_of_an_analysed_salt_is_not_the_base_s():
    text = (
        "4-Phenylpiperidine (2). Mp 170 °C. Anal. Calcd for C11H15N·HCl: C, 66.83; H, 8.16. Found: C, 66.80; H, 8.20."
    )
    assert [has_structure for has_structure, _ in melting_points(text).values()] == [False]
