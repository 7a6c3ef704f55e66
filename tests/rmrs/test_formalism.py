import gzip
import json
from itertools import islice

import pytest
from delphin.codecs import simplemrs
from delphin.mrs import MRS, is_isomorphic
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import chemlore
from chemlore.documents.document import Span
from chemlore.rmrs.merging import compatible, merge
from chemlore.rmrs.mrs import from_mrs, to_mrs, to_simplemrs
from chemlore.rmrs.producers import from_tags
from chemlore.rmrs.scopes import readings
from chemlore.rmrs.statements import statements
from chemlore.rmrs.subsumption import subsumes
from chemlore.rmrs.syntax import forms, parse
from chemlore.rmrs.text import to_text
from chemlore.rmrs.underspecification import common_predicate, common_role, common_sort
from chemlore.rmrs.xml import from_element, read_xml, to_element

SENTENCES = "The chemist did not wash the crystals.", "The crystals did not wash the chemist.", "Every solid may melt."


def meaning(text):
    return chemlore.extract_text(text).semantics[0]


@st.composite
def weakened(draw, rmrs):
    """With arguments and scopes left out, and roles and predicates made broader."""
    arguments = [
        a._replace(role=a.role.rstrip("1234")) if draw(st.booleans()) else a
        for a in rmrs.arguments
        if draw(st.booleans())
    ]
    predications = [
        ep._replace(predicate=f"_{ep.lemma}") if ep.pos and draw(st.booleans()) else ep for ep in rmrs.predications
    ]
    qeqs = [qeq for qeq in rmrs.qeqs if draw(st.booleans())]
    return replace(rmrs, predications=tuple(predications), arguments=tuple(arguments), qeqs=tuple(qeqs))


@given(st.sampled_from(SENTENCES), st.data())
def test_subsumption_is_reflexive_and_transitive(text, data):
    full = meaning(text)
    weaker = data.draw(weakened(full))
    weakest = data.draw(weakened(weaker))
    assert all([subsumes(full, full), subsumes(weaker, full), subsumes(weakest, weaker), subsumes(weakest, full)])


def test_roles_and_scopes_count():
    one, swapped = map(meaning, SENTENCES[:2])
    assert not subsumes(one, swapped)
    assert not subsumes(one, replace(one, qeqs=()))


@given(st.sampled_from(SENTENCES), st.data())
def test_merging_is_idempotent_commutative_and_loses_nothing(text, data):
    full = meaning(text)
    one, other = data.draw(weakened(full)), data.draw(weakened(full))
    merged, reverse, again = merge(one, other).rmrs, merge(other, one).rmrs, merge(one, one).rmrs
    assert compatible(one, other)
    assert all([subsumes(one, merged), subsumes(other, merged), subsumes(merged, full)])
    assert all([subsumes(merged, reverse), subsumes(reverse, merged), subsumes(again, one), subsumes(one, again)])


def test_a_clash_is_reported_and_the_deeper_analysis_kept():
    full = meaning("The chemist washed the crystals.")
    swap = {"ARG1": "ARG2", "ARG2": "ARG1"}
    wrong = replace(full, arguments=tuple(a._replace(role=swap.get(a.role, a.role)) for a in full.arguments))
    merged, clashes = merge(full, wrong)
    assert sorted(clashes) == ["ARG1 of _wash_v", "ARG2 of _wash_v"]
    assert subsumes(merged, full)


def test_the_tagger_says_less_than_the_parser():
    (words,) = parse([forms(SENTENCES[0], 0, len(SENTENCES[0]), [])])
    shallow, deep = from_tags(SENTENCES[0], words), meaning(SENTENCES[0])
    assert (subsumes(shallow, deep), subsumes(deep, shallow), compatible(deep, shallow)) == (True, False, True)


@pytest.mark.parametrize(
    ("function", "one", "other", "common"),
    [
        (common_sort, "i", "p", "x"),
        (common_sort, "e", "x", None),
        (common_role, "ARG1-2", "ARG2-4", "ARG2"),
        (common_role, "ARGN", "ARG3", "ARG3"),
        (common_role, "ARGN", "CARG", None),
        (common_predicate, "_dry_a_1", "_dry_j", "_dry_j_1"),
        (common_predicate, "_dry_v_up", "_dry_v_out", None),
    ],
)
def test_underspecification(function, one, other, common):
    assert function(one, other) == function(other, one) == common


def test_chemistry_is_merged_in():
    record = chemlore.extract_text("Aniline (0.93 g, 10 mmol) was dissolved in ethanol (5 mL) and heated at 60 °C.")
    (rmrs,) = record.meanings()
    roles, text = rmrs.roles(), record.document.text
    words = {ep.variable: text[ep.start : ep.end] for ep in record.semantics[0].predications}
    facts = {
        (words.get(dict(roles[a]).get("ARG1")), ep.predicate, dict(roles[a]).get("CARG"))
        for a, ep in enumerate(rmrs.predications)
    }
    assert facts >= {
        ("Aniline", "molecule", "PAYRUJLWNCNPSJ-UHFFFAOYSA-N"),
        ("Aniline", "amount", "10 mmol"),
        ("ethanol", "role", "solvent"),
        ("heated", "step", "heat"),
    }
    assert 'named<0:7>(x1) CARG("Aniline")' in to_text(rmrs)


@pytest.mark.parametrize(("text", "count"), [("Every chemist washed some crystals.", 2), (SENTENCES[0], 6)])
def test_scope_readings(text, count):
    found = list(readings(meaning(text)))
    assert len(found) == len({frozenset(plugging.items()) for plugging in found}) == count
    assert len(list(readings(meaning(text), limit=1))) == 1


def test_a_deep_analysis_is_imported():
    deep = simplemrs.decode("""[ TOP: h1 RELS: <
        [ proper_q<0:6> LBL: h4 ARG0: x3 RSTR: h5 BODY: h6 ] [ named<0:6> LBL: h7 ARG0: x3 CARG: "Phenol" ]
        [ neg<11:14> LBL: h0 ARG0: e8 ARG1: h9 ] [ _react_v_1<15:20> LBL: h10 ARG0: e2 ARG1: x3 ]
        > HCONS: < h1 qeq h0 h5 qeq h7 h9 qeq h10 > ]""")
    merged, clashes = merge(from_mrs(deep), meaning("Phenol did not react."))
    (statement,) = statements(merged, {Span(0, 6): 0})
    assert (statement.lemma, statement.polarity, statement.agents, clashes) == ("react", "negated", (0,), [])


@pytest.mark.parametrize("text", [*SENTENCES, 'We added "X" to 4-nitrophenol.'])
def test_round_trips(text):
    full = meaning(text)
    for copy in from_element(to_element(full, "", text)), from_mrs(simplemrs.decode(to_simplemrs(full))):
        assert (copy.predications, {*copy.arguments}, copy.qeqs) == (full.predications, {*full.arguments}, full.qeqs)


def test_other_tools_structures(shared):
    assert len(list(read_xml(shared / "semantics/rmrs/rasp3.rmrs.xml"))) > 100
    with gzip.open(shared / "semantics/erg_gold_mrs.jsonl.gz") as lines:
        gold = [simplemrs.decode(json.loads(line)["mrs"]) for line in islice(lines, 100)]
    assert all(is_isomorphic(to_mrs(from_mrs(mrs)), MRS(mrs.top, mrs.index, mrs.rels, mrs.hcons)) for mrs in gold)
    assert all(next(readings(from_mrs(mrs)), None) for mrs in gold)
