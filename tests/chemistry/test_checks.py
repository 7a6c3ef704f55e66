import pytest

import chemlore

SOUND = """N-(Pyridin-2-yl)acetamide (2). Acetic anhydride (1.22 g, 12.0 mmol) was added to 2-aminopyridine (0.94 g, 10.0 mmol).
The mixture was stirred for 3 h to give 2 (1.16 g, 85%), mp 69-71 °C. 1H NMR (400 MHz, CDCl3) δ 8.26 (m, 2H), 7.71 (m, 1H),
7.04 (m, 1H), 2.20 (s, 3H). 13C NMR (101 MHz, CDCl3) δ 168.9, 151.7, 147.5, 138.5, 119.7, 114.4, 24.6.
HRMS [M+H]+ calcd for C7H9N2O 137.0709, found 137.0711. Anal. Calcd for C7H8N2O: C, 61.75; H, 5.92. Found: C, 61.60; H, 5.99.
""".replace("\n", " ")


def checks(text):
    return {finding.check for finding in chemlore.check(chemlore.extract_text(text))}


def test_a_sound_record_has_no_finding():
    assert checks(SOUND) == set()


@pytest.mark.parametrize(
    ("right", "wrong", "check"),
    [
        ("10.0 mmol", "100 mmol", "mass-moles"),
        ("85%", "58%", "yield"),
        ("(s, 3H)", "(s, 6H)", "proton-count"),
        ("24.6", "24.6, 21.0", "carbon-count"),
        ("24.6", "246.0", "nmr-shift"),
        ("101 MHz", "400 MHz", "nmr-frequency"),
        ("137.0711", "137.0811", "hrms-found"),
        ("137.0709", "137.0739", "hrms-calculated"),
        ("C7H9N2O", "C8H9N2O", "formula"),
        ("61.75", "61.57", "chn-calculated"),
        ("61.60", "60.60", "chn-found"),
        ("69-71", "269-271", "melting-point"),
    ],
)
def test_one_planted_error(right, wrong, check):
    assert check in checks(SOUND.replace(right, wrong))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Sodium hydride (60% in oil, 0.40 g, 10 mmol) was added and the whole was stirred.", set()),
        ("Lithium hydroxide (0.42 g, 10 mmol) was added and the whole was stirred.", set()),
        ("Compound 3. Crude oil (2.3 g, 108%).", {"yield"}),
        ("We used (1R,5R)-2-ethyl-N-phenylcyclopropane-1-carboxamide.", {"stereo"}),
    ],
)
def test_what_is_normal_and_what_is_not(text, wanted):
    assert checks(text) == wanted


def test_the_misprint_in_the_source_paper_s_recipe():
    (finding,) = chemlore.check(
        chemlore.extract_text("1,4-Dibromo-2,5-dimethoxybenzene (4) (1.001 g, 30 mmol) was dissolved and cooled.")
    )
    assert "3.38 mmol" in finding.message


def test_the_command_shows_a_finding_in_its_sentence(run, tmp_path):
    (tmp_path / "a.txt").write_text(SOUND.replace("10.0 mmol", "100 mmol"), encoding="utf-8")
    assert "was added to «2-aminopyridine (0.94 g, 100 mmol»" in run("check", "a.txt").out
