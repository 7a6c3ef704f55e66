import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import chemlore
from chemlore.documents.document import Span
from chemlore.rmrs.statements import statements


def said(text):
    record = chemlore.extract_text(text)
    spans = {Span(m.start, m.end): m.compound for m in record.mentions if m.compound is not None}
    return [
        (s.lemma, s.polarity, *([record.compounds[i].name.lower() for i in role] for role in (s.agents, s.themes)))
        for rmrs in record.semantics
        for s in statements(rmrs, spans)
    ]


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        (
            "Sodium borohydride reduced the acetophenone.",
            ("reduce", "asserted", ["sodium borohydride"], ["acetophenone"]),
        ),
        (
            "Acetophenone was reduced by sodium borohydride.",
            ("reduce", "asserted", ["sodium borohydride"], ["acetophenone"]),
        ),
        ("Phenol and aniline were added.", ("add", "asserted", [], ["phenol", "aniline"])),
        ("Nitrobenzene was not reduced.", ("reduce", "negated", [], ["nitrobenzene"])),
        ("Nitrobenzene may be reduced.", ("reduce", "hedged", [], ["nitrobenzene"])),
    ],
)
def test_statements(text, statement):
    assert said(text) == [statement]


def xml(records):
    file = io.BytesIO()
    chemlore.dump(records, file, "rmrs")
    return etree.fromstring(file.getvalue())


def test_a_name_is_one_named_entity():
    text = "We dissolved 4-nitrobenzoic acid."
    (named,) = xml([chemlore.extract_text(text)]).xpath("//ep[gpred='named_rel']")
    assert text[int(named.get("cfrom")) : int(named.get("cto"))] == "4-nitrobenzoic acid"


def test_xml_is_valid(library, shared):
    root = xml(library.records())
    assert len(root) > 10
    etree.DTD(shared / "semantics/rmrs/rmrs.dtd").assertValid(root)


WORDS = ["the", "phenol", "was", "not", "added", "to", "and", "of", "which", "failed", "react", ",", "(", "2", "may"]


@given(st.lists(st.sampled_from(WORDS), max_size=15))
def test_arguments_and_constraints_refer_to_what_exists(words):
    for rmrs in chemlore.extract_text(" ".join(words)).semantics:
        assert all(0 <= argument.anchor < len(rmrs.predications) for argument in rmrs.arguments)
        assert {qeq.label for qeq in rmrs.qeqs} <= {predication.label for predication in rmrs.predications}
