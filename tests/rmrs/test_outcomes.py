import pytest

import chemlore


def outcomes(text):
    return [(outcome.success, outcome.labels) for outcome in chemlore.extract_text(text).outcomes]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("However, the derivatives 14c and 14g could not be isolated.", [(False, ("14c", "14g"))]),
        ("The precursor 16 could not be prepared from the chloride 8.", [(False, ("16",))]),
        ("Conversion of the ylide 7 to the analogue 15 proceeded smoothly.", [(True, ("7", "15"))]),
        ("All attempts to cyclise the amide 5a were unsuccessful.", [(False, ("5a",))]),
        ("No signal was observed at 7 ppm.", []),
        ("This route might give the product 3 in 90% yield.", []),
    ],
)
def test_outcomes(text, wanted):
    assert outcomes(text) == wanted


def test_zones_and_citations():
    record = chemlore.extract_text(
        "Amides are common in nature (Example et al., 2001). In this paper we present a new route to them. "
        "Charges were computed using the method described by Sample and Other (1999)."
    )
    assert record.zones[1] == "aim"
    assert [citation.function for citation in record.citations] == ["background", "method"]


@pytest.mark.parametrize(
    ("text", "fails"),
    [
        ("The ester 7 could not be hydrolysed.", True),
        ("With toluene as the solvent, the reaction was not effective.", True),
        ("Bromination of 4 gave only a complex mixture.", True),
        ("None of the desired product was seen.", True),
        ("Compound 1 has not been isolated previously.", False),
        ("No degradation of 1 was observed.", False),
        ("The protein failed to bind the product.", False),
    ],
)
def test_kinds_of_failure(text, fails):
    assert [success for success, _ in outcomes(text)] == [False] * fails


def test_conversions_and_activities_in_the_graph(tmp_path):
    (tmp_path / "paper.txt").write_text(
        "Oxidation of cyclohexanol with manganese dioxide gave cyclohexanone in 85% yield. "
        "Aniline was treated with acetic anhydride to give acetanilide. Phenol might be converted into anisole. "
        "Thymol showed potent activity against the fungus. Menthol did not inhibit the enzyme. Camphor is stable in air."
    )
    library = chemlore.Library(tmp_path / "library")
    library.ingest(tmp_path / "paper.txt")
    assert [
        ({*row["reactants"].split("; ")}, row["products"], row["yield"]) for row in library.query("conversions")
    ] == [
        ({"Aniline", "acetic anhydride"}, "acetanilide", None),
        ({"cyclohexanol", "manganese dioxide"}, "cyclohexanone", 85),
    ]
    assert [(row["name"], row["said"], row["attribute"]) for row in library.query("activities")] == [
        ("Camphor", "yes", "stable in air"),
        ("Menthol", "no", "inhibit the enzyme"),
        ("Thymol", "yes", "potent activity against the fungus"),
    ]
