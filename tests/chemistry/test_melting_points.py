import pytest
from hypothesis import given
from hypothesis import strategies as st

from chemlore.chemistry.model import Interval
from chemlore.chemistry.reports import find_reports
from chemlore.documents.characters import fold


def reports(text):
    return find_reports(fold(text), 0, len(text))


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("the mp of the dried solid was found to be 141 °C", 141, 141),
        ("mp -14 - -11 °C", -14, -11),
        ("mp 121-3°", 121, 123),
        ("mp 199-01 °C", 199, 201),
        ("m.p. 98,5–99 oC", 98.5, 99),
        ("mp 401 K", 127.85, 127.85),
        ("mp > 300 °C (dec.)", 300, None),
        ("It melts between 60 and 62 °C.", 60, 62),
        ("Mp (°C): 77–78.", 77, 78),
    ],
)
def test_values(text, low, high):
    (report,) = reports(text)
    assert report.value == Interval(low, high)
    assert report.decomposes == ("dec" in text)


def test_a_literature_value_is_kept_apart():
    (report,) = reports("mp 77–78 °C (lit.12 80–81 °C)")
    assert (report.value, report.literature) == (Interval(77, 78), Interval(80, 81))


@pytest.mark.parametrize(
    "text", ["lit. mp 80 °C", "Melting points were measured on a B-540", "the MP2 level", "mp 1210 °C", "mp 12–210 °C"]
)
def test_what_is_no_measurement(text):
    assert reports(text) == []


@given(
    st.integers(-100, 400),
    st.integers(0, 9),
    st.sampled_from(["mp ", "M.p. = ", "m.p.: ", "Melting point "]),
    st.sampled_from(["–", " - ", " to ", "~"]),
    st.sampled_from([" °C", "ºC", " ℃", "° C."]),
)
def test_any_printed_range_reads_back(low, width, lead, dash, unit):
    (report,) = reports(f"{lead}{low}{dash}{low + width}{unit}")
    assert report.value == Interval(low, low + width)
