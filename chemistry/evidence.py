"""Whether a compound's spectra bear out the structure that its name gives."""

from collections.abc import Iterable

from rdkit import Chem

from chemlore.chemistry.model import Report, Spectrum
from chemlore.chemistry.structures import Structure


def supports(structure: Structure, reports: Iterable[Report]) -> bool | None:
    """True if the protons add up, False if the protons or carbons are far out, and None if the data cannot tell."""
    spectra = [report for report in reports if isinstance(report, Spectrum)]
    if not spectra:
        return None
    atoms = list(Chem.MolFromSmiles(structure.smiles).GetAtoms())
    protons = sum(atom.GetTotalNumHs() for atom in atoms)
    fixed = sum(atom.GetTotalNumHs() for atom in atoms if atom.GetAtomicNum() == 6)  # the rest may exchange
    carbons = sum(atom.GetAtomicNum() == 6 for atom in atoms)
    verdict = None
    for spectrum in spectra:
        if spectrum.nucleus == "13C" and len(spectrum.peaks) > 2 * carbons + 4:  # rotamers double the lines
            return False
        if spectrum.nucleus == "1H" and not spectrum.unread and all(peak.integral for peak in spectrum.peaks):
            total = sum(peak.integral or 0 for peak in spectrum.peaks)
            slack = max(3, 0.25 * protons)  # authors drop or double a signal
            if fixed <= total <= protons:
                verdict = True
            # A symmetrical molecule may be counted by halves, and two isomers together.
            elif not (
                fixed - slack <= total <= protons + slack or fixed <= 2 * total <= protons or total == 2 * protons
            ):
                return False
    return verdict
