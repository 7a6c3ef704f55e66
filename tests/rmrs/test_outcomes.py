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
