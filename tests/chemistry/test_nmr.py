from hypothesis import given
from hypothesis import strategies as st

from chemlore.chemistry.model import Peak
from chemlore.chemistry.reports import find_reports
from chemlore.documents.characters import fold


def reports(text):
    return find_reports(fold(text), 0, len(text))


def test_rsc_style():
    (spectrum,) = reports("δH 6.91 (1H, d, J = 2.1 Hz, H5), 3.77 (3H, s)")
    assert spectrum.peaks == (
        Peak(6.91, integral=1, multiplicity="d", j=(2.1,), assignment="H5"),
        Peak(3.77, integral=3, multiplicity="s"),
    )


def test_conditions_ranges_and_the_next_spectrum():
    protons, carbons = reports(
        "1H NMR (400 MHz, d6-DMSO) δ 7.74–7.68 (m, 2H); "
        "13C{1H} NMR (CDCl3, 101 MHz): δ 168.9, 147.5 (d, J = 245 Hz), 24.6."
    )
    assert (protons.nucleus, protons.mhz, protons.solvent) == ("1H", 400, "DMSO-d6")
    assert protons.peaks == (Peak(7.71, 7.68, 7.74, 2, "m"),)
    assert (carbons.nucleus, [peak.shift for peak in carbons.peaks]) == ("13C", [168.9, 147.5, 24.6])


def test_a_damaged_peak_loses_only_itself():
    text = "1H NMR (CDCl3) δ 7.26 (s, 1H), ?.1x (d, 2H), 3.77 (s, 3H)."
    (spectrum,) = reports(text)
    assert [peak.shift for peak in spectrum.peaks] == [7.26, 3.77]
    assert [span.of(text) for span in spectrum.unread] == ["?.1x (d, 2H)"]


def test_prose_about_a_spectrum_is_no_report():
    assert reports("The 1H NMR spectrum of 3 shows a singlet at δ 3.77.") == []


peaks = st.builds(
    Peak,
    shift=st.integers(1, 1400).map(lambda n: n / 100),
    integral=st.integers(1, 18),
    multiplicity=st.sampled_from(["s", "dd", "br s", "m", "ddt"]),
    j=st.lists(st.integers(5, 180).map(lambda n: n / 10), max_size=3).map(tuple),
)


@given(st.lists(peaks, min_size=1, max_size=12), st.permutations(range(3)), st.sampled_from([", ", "; "]))
def test_any_printed_peak_list_reads_back(wanted, order, separator):
    def printed(peak):
        parts = [f"{peak.integral}H", peak.multiplicity, peak.j and f"J = {', '.join(map(str, peak.j))} Hz"]
        return f"{peak.shift:.2f} ({', '.join(parts[i] for i in order if parts[i])})"

    (spectrum,) = reports(f"1H NMR (300 MHz, CDCl3) δ {separator.join(map(printed, wanted))}.")
    assert list(spectrum.peaks) == wanted


@given(st.lists(st.sampled_from(["1H NMR", "mp", "δ", "(", ")", "7.2", "-", ",", " ", "J =", "2H", "°C", "Hz", "9"])))
def test_reports_lie_within_any_text(pieces):
    text = "".join(pieces)
    assert all(0 <= report.span.start < report.span.end <= len(text) for report in reports(text))
