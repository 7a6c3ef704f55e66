import pytest
from hypothesis import given
from hypothesis import strategies as st

from chemlore import InputError, Library
from chemlore.rmrs.patterns import read_pattern
from chemlore.web.server import create_app

TEXT = [
    "Benzyl alcohol was oxidized with manganese dioxide.",
    "We oxidised cyclohexanol in acetone.",
    "Oxidation of the secondary alcohol furnished a ketone.",
    "Toluene was oxidised in air.",
    "Octanol was not oxidised.",
    "The intermediate could not be isolated.",
    "Ethanol may inhibit the enzyme.",
    "A solution of benzylamine was stirred overnight.",
]


@pytest.fixture(scope="module")
def prose(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    (folder / "paper.txt").write_text(" ".join(TEXT), encoding="utf-8")
    library = Library(folder / "library")
    library.ingest(folder / "paper.txt")
    return library


@pytest.mark.parametrize(
    ("pattern", "sentences"),
    [
        ("oxidise an alcohol", [0, 1, 2]),
        ("an alcohol was oxidized", [0, 1, 2]),
        ("Oxidation of alcohols", [0, 1, 2]),
        ("oxidise ?x with manganese dioxide", [0]),
        ("oxidise phenylmethanol", [0]),
        ("not oxidise ?x", [4]),
        ("not isolate ?x", [5]),
        ("isolate ?x", []),
        ("give a ketone", [2]),
        ("?x inhibits an enzyme", [6]),
        ("an enzyme inhibits ?x", []),
        ("stirred an amine", [7]),
    ],
)
def test_search_follows_meaning(prose, pattern, sentences):
    assert [TEXT.index(hit.sentence) for hit in prose.search(pattern)] == sentences


def test_a_hedge_is_marked_on_the_command_line_and_the_page(prose, run):
    assert "hedged,Ethanol" in run("search", "?x", "inhibit", "--format", "csv", "--library", prose.path).out
    assert "(hedged)" in create_app(prose).test_client().get("/search?pattern=inhibit").text


@given(st.lists(st.sampled_from(["not", "a", "was", "stir", "stirred", "by", "of", "with", "?x", "acid", "_", "é"])))
def test_any_pattern_is_read_or_refused(words):
    has_verb = any(word.startswith("stir") and before != "a" for before, word in zip(["", *words], words, strict=False))
    if has_verb and len(words) <= 20:
        assert read_pattern(" ".join(words), {"stir"}).verbs == ("stir",)
    else:
        with pytest.raises(InputError):
            read_pattern(" ".join(words), {"stir"})
