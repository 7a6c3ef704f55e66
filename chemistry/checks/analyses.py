"""Checks of exact masses and elemental analyses."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from chemlore.chemistry import formulae
from chemlore.chemistry.model import Composition, Compound, ExactMass, Finding

MAX_PPM = 10  # between a found and a calculated mass; journals ask for 5
MAX_CHN = 0.5  # percentage points; journals ask for 0.4

_ADDUCTS = [{}, {"H": 1}, {"H": -1}, {"Na": 1}, {"K": 1}, {"N": 1, "H": 4}, {"H": 2}, {"Li": 1}, {"Cl": 1}]
_ISOTOPE_SHIFTS = {"Cl": 1.99705, "Br": 1.99795, "B": -0.99637}
_MANY_ISOTOPES = {
    "Pt",
    "Pd",
    "Ru",
    "Sn",
    "Se",
    "Hg",
    "Mo",
    "W",
    "Os",
    "Te",
    "Cd",
    "Zn",
    "Cu",
    "Ir",
    "Ag",
    "Ni",
    "Ge",
    "Re",
}


def check_analyses(compound: Compound) -> Iterator[Finding]:
    for mass in compound.reported(ExactMass):
        yield from _exact_mass(mass)
    for analysis in compound.reported(Composition):
        yield from _composition(analysis)
    for report in compound.reports:
        if isinstance(report, ExactMass | Composition) and report.formula and compound.structure:
            if not _is_of(report, compound.structure.formula, compound.structure.smiles):
                named = compound.structure.formula
                yield Finding("formula", f"the name gives {named}, but the formula is {report.formula}", report.span)


def _is_of(report: ExactMass | Composition, named: str, smiles: str) -> bool:
    """Whether the printed formula is the named one, as an ion, a fragment that is said to be one, or a solvate."""
    extra = formulae.elements(report.formula or "")
    extra.subtract(formulae.elements(named))
    extra = Counter({symbol: count for symbol, count in extra.items() if count})
    if isinstance(report, ExactMass):
        is_fragment = report.ion and "-" in report.ion and report.ion != "M-H"
        is_cluster = report.ion and (report.ion[0].isdigit() or report.ion.count("+") > 1 or len(report.ion) > 5)
        return bool(
            is_fragment or is_cluster or "." in smiles or extra in map(Counter, _ADDUCTS) or extra == Counter(Na=1, H=1)
        )
    # Water, or a hydrogen halide, that was counted in without a dot.
    halides = extra["Cl"] + extra["Br"]
    is_solvate = (
        set(extra) <= {"H", "O", "Cl", "Br"}
        and min(extra.values(), default=0) > 0
        and extra["H"] == 2 * extra["O"] + halides
    )
    return not extra or is_solvate or ("." in smiles and "·" in (report.formula or ""))


def _exact_mass(report: ExactMass) -> Iterator[Finding]:
    calcd, found = report.calcd, report.found
    atoms = formulae.counts(report.formula) if report.formula else {}
    if (
        calcd
        and atoms
        and not _MANY_ISOTOPES & atoms.keys()
        and "·" not in (report.formula or "")
        and calcd < 1.7 * formulae.molar_mass(atoms)
    ):
        masses = list(_masses(atoms, report.ion))
        is_neutral_fragment = report.ion and "-" in report.ion and report.ion != "M-H"
        if min(abs(mass - calcd) for mass in masses) > _rounding(calcd) + 0.0011 and not is_neutral_fragment:
            nearest = min(masses, key=lambda mass: abs(mass - calcd))
            nearest = nearest if abs(nearest - calcd) < 2 else formulae.exact_mass(atoms)
            yield Finding("hrms-calculated", f"{report.formula} gives m/z {nearest:.4f}, not {calcd}", report.span)
    if calcd and found:
        # The calculated mass is often the molecule's, and the found one its ion's.
        gap = min(abs(found - calcd - formulae.exact_mass(dict(adduct))) for adduct in _ADDUCTS[:5])
        if gap > max(MAX_PPM * calcd / 1e6, 0.003) + _rounding(found):
            ppm = 1e6 * abs(found - calcd) / calcd
            yield Finding("hrms-found", f"found {found} is {ppm:,.0f} ppm from the calculated {calcd}", report.span)


def _masses(atoms: formulae.Counts, ion: str | None) -> Iterator[float]:
    """The formula may be the ion's or the molecule's, the electron counted or not, and the isotopes heavy ones."""
    charges = (1, 2, 3) if (ion and any(map(str.isdigit, ion))) or formulae.molar_mass(atoms) > 700 else (1,)
    shifts = {0.0} | {
        n * shift for symbol, shift in _ISOTOPE_SHIFTS.items() for n in range(int(atoms.get(symbol, 0)) + 1)
    }
    for adduct, shift, charge, electrons in product(_ADDUCTS, shifts, charges, (-1, 0, 1)):
        mass = formulae.exact_mass(atoms) + formulae.exact_mass(dict(adduct)) + shift
        yield mass / charge + electrons * formulae.ELECTRON


def _rounding(value: float) -> float:
    return 0.5 / 10.0 ** max(3, len(repr(value).partition(".")[2]))


def _composition(report: Composition) -> Iterator[Finding]:
    calcd, found = report.calcd, report.found
    expected = (
        formulae.percentages(atoms)
        if report.formula and formulae.is_complete(report.formula) and (atoms := formulae.counts(report.formula))
        else {}
    )
    if wrong := [e for e in calcd if e in expected and abs(calcd[e] - expected[e]) > 0.12]:
        # A solvate printed in some way that we cannot read moves every value, and seldom raises the carbon.
        if len(wrong) < len(calcd) or "·" in (report.formula or "") or _is_anhydrous(report, expected):
            gives = ", ".join(f"{e} {expected[e]:.2f}" for e in wrong)
            printed = ", ".join(f"{calcd[e]:g}" for e in wrong)
            yield Finding("chn-calculated", f"{report.formula} gives {gives}, not {printed}", report.span)
    if apart := [e for e in "CHN" if e in calcd and e in found and abs(calcd[e] - found[e]) > MAX_CHN + 1e-6]:
        pairs = "; ".join(f"{e} {found[e]:g} against {calcd[e]:g}" for e in apart)
        yield Finding("chn-found", f"found and calculated differ by over {MAX_CHN}: {pairs}", report.span)


def _is_anhydrous(report: Composition, expected: dict[str, float]) -> bool:
    return report.calcd.get("C", 0) > expected.get("C", 100) or report.calcd.get("N", 0) > expected.get("N", 100)
