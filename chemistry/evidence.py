"""Whether a compound's data bear out the structure that its name gives."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rdkit import Chem

from chemlore.chemistry import formulae
from chemlore.chemistry.model import Composition, ExactMass, Report, Spectrum
from chemlore.chemistry.structures import Structure, structure_of

_ADDUCTS = {"H", "Na", "K", "Li", "Cs", "Ag"}
_AROMATIC_FROM = 6.2  # ppm
_CARBON = Chem.MolFromSmarts("[#6]")


class Nuclei(NamedTuple):
    protons: int
    fixed_protons: int  # on carbon; the rest may exchange
    aromatic_protons: int
    carbons: int
    distinct_carbons: int  # by symmetry


@lru_cache(maxsize=10_000)
def nuclei(structure: Structure) -> Nuclei:
    molecule = Chem.MolFromSmiles(structure.smiles)
    ranks = Chem.CanonicalRankAtoms(molecule, breakTies=False)
    carbons = [molecule.GetAtomWithIdx(i) for (i,) in molecule.GetSubstructMatches(_CARBON, maxMatches=1000)]
    return Nuclei(
        formulae.elements(structure.formula)["H"],
        sum(atom.GetTotalNumHs() for atom in carbons),
        sum(atom.GetTotalNumHs() for atom in carbons if atom.GetIsAromatic()),
        len(carbons),
        len({ranks[atom.GetIdx()] for atom in carbons}),
    )


def proton_total(spectrum: Spectrum) -> float | None:
    """None unless it is a whole 1H spectrum with an integral for every signal."""
    if spectrum.nucleus != "1H" or spectrum.unread or not all(peak.integral for peak in spectrum.peaks):
        return None
    return sum(peak.integral or 0 for peak in spectrum.peaks)


def formula_distance(structure: Structure, formula: str) -> int:
    """How many atoms differ, but for hydrogen and what an ion or a salt may gain or lose."""
    printed = formulae.elements(formula)
    parts = [structure.formula, *(s.formula for s in _parts(structure))]
    return min(_difference(formulae.elements(part), printed) for part in parts)


def _parts(structure: Structure) -> list[Structure]:
    return [
        part for smiles in structure.smiles.split(".") if "." in structure.smiles and (part := structure_of(smiles))
    ]


def _difference(named: Counter[str], printed: Counter[str]) -> int:
    return sum(abs(named[symbol] - printed[symbol]) for symbol in named | printed if symbol not in _ADDUCTS)


def supports(structure: Structure, reports: Iterable[Report]) -> bool | None:
    """True if a formula or the protons agree, False if the data are far out, and None if they cannot tell."""
    reports = list(reports)
    distances = [
        formula_distance(structure, r.formula) for r in reports if isinstance(r, ExactMass | Composition) and r.formula
    ]
    if 0 in distances:
        return True
    verdict = _spectra_support(structure, [report for report in reports if isinstance(report, Spectrum)])
    # A formula alone may be the misprint; with a spectrum that does not add up either, it is the name that is wrong.
    return False if distances and not verdict and min(distances) > 3 else verdict


def _spectra_support(structure: Structure, spectra: list[Spectrum]) -> bool | None:
    verdict = None
    for spectrum in spectra:
        protons, fixed, _, carbons, _ = nuclei(structure)
        if spectrum.nucleus == "13C" and len(spectrum.peaks) > 2 * carbons + 4:  # rotamers double the lines
            return False
        if (total := proton_total(spectrum)) is not None:
            slack = max(3, 0.25 * protons)  # authors drop or double a signal
            # A symmetrical molecule may be counted by halves, and two isomers together.
            is_near = fixed - slack <= total <= protons + slack or fixed <= 2 * total <= protons or total == 2 * protons
            if fixed <= total <= protons:
                verdict = True
            elif not is_near:
                return False
    return verdict


def choose(readings: Sequence[Structure], reports: Iterable[Report]) -> Structure | None:
    """The one isomer whose aromatic protons and distinct carbons are those of the spectra, if just one is."""
    fitting = list(readings)
    for spectrum in (report for report in reports if isinstance(report, Spectrum) and not report.unread):
        if spectrum.nucleus == "13C":
            fitting = [s for s in fitting if nuclei(s).distinct_carbons == len(spectrum.peaks)]
        elif proton_total(spectrum):
            seen = sum(peak.integral or 0 for peak in spectrum.peaks if peak.shift > _AROMATIC_FROM)
            fitting = [
                s for s in fitting if 0 <= seen - (n := nuclei(s)).aromatic_protons <= n.protons - n.fixed_protons
            ]
    return fitting[0] if len(fitting) == 1 < len(readings) else None
