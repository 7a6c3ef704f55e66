import pytest
from hypothesis import given
from hypothesis import strategies as st

from chemlore import extract_text
from chemlore.chemistry import formulae
from chemlore.chemistry.reports import find_reports
from chemlore.documents.characters import fold


def reports(text):
    return find_reports(fold(text), 0, len(text))


@pytest.mark.parametrize(
    ("text", "technique", "positions"),
    [
        ("IR (KBr, cm−1): 3180 (νNH), 2970 and 1540s (C=C). The rest", "IR", [3180, 2970, 1540]),
        ("νmax (Nujol)/cm-1 1682 (C=O), 1482–1378", "IR", [1682, 1430]),
        ("UV (EtOH) λmax (log ε) 229 (4.53), 279 sh (4.39) nm", "UV", [229, 279]),
        ("MS (EI, 70 eV) m/z (%): 267 (31) [M+], 146 (100)", "MS", [267, 146]),
        ("LCMS: Rt = 2.56 min, m/z = 263.9 [M+H]+", "MS", [263.9]),
    ],
)
def test_bands(text, technique, positions):
    (report,) = reports(text)
    assert (report.technique, [band.position for band in report.bands]) == (technique, positions)


@pytest.mark.parametrize(
    "text",
    [
        "HRMS (ESI) m/z: [M + H]+ calcd for C7H9N2O 137.0709; found 137.0711.",
        "HRMS (ESI+) found 137.0711 ([M+H]+), C7H9N2O+ requires 137.0709.",
        "HR-MS 137.0711 (MH+), calcd. for C 7 H 9 N 2 O: 137.0709.",
    ],
)
def test_exact_masses(text):
    (report,) = reports(text)
    assert (report.formula, report.ion, report.calcd, report.found) == ("C7H9N2O", "M+H", 137.0709, 137.0711)


@pytest.mark.parametrize(
    "text",
    [
        "Anal. Calcd for C10H10O4·0.5 H2O: C, 59.1; H, 5.46%. Found: C, 59.4; H, 5.20.",
        "(Found: C, 59.4; H, 5.20. C10H10O4.0.5H2O requires C, 59.1; H, 5.46%)",
        "Elemental analysis for C10H10O4·0.5H2O, calculated (found): C 59.1 (59.4); H 5.46 (5.20).",
    ],
)
def test_elemental_analyses(text):
    (report,) = reports(text)
    assert (report.formula, report.calcd, report.found) == (
        "C10H10O4·0.5H2O",
        {"C": 59.1, "H": 5.46},
        {"C": 59.4, "H": 5.2},
    )


def test_single_values():
    text = "Menthol (1). Colourless oil (1.2 g, 85%), 96% ee; bp 98 °C/10 mmHg; Rf = 0.35 (hexane); [α]D20 = −49.1 (c 1, EtOH)."
    compound = extract_text(text).compounds[0]
    assert [compound.value(kind) for kind in ("yield", "ee", "bp", "rf", "rotation")] == [85, 96, 98, 0.35, -49.1]


@pytest.mark.parametrize(
    "text",
    ["IR spectra were run on an IR 360 spectrometer.", "under UV light at 254 nm", "petroleum ether (bp 40-60 °C)"],
)
def test_what_is_no_report(text):
    assert reports(text) == []


def test_isotopes_and_solvates_in_formulae():
    assert formulae.counts("C20H2679BrO5") == {"C": 20, "H": 26, "79Br": 1, "O": 5}
    assert formulae.counts("C2H6·½H2O") == {"C": 2, "H": 7, "O": 0.5}


PIECES = [
    "IR",
    "MS",
    "HRMS",
    "Anal.",
    "calcd",
    "found",
    " ",
    ",",
    "(",
    ")",
    "C",
    "H",
    "7",
    "12.34",
    "137.0709",
    "·",
    "[α]",
    "bp",
    "%",
    "m/z",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_is_read_and_checked_without_fault(pieces):
    text = "".join(pieces)
    spans = [report.span for report in reports(text)]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)
