from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import chemlore
from chemlore.rmrs.subsumption import subsumes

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
