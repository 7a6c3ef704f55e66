"""Checks of NMR spectra against the structure or formula."""

import re
from collections.abc import Iterator

from chemlore.chemistry import formulae
from chemlore.chemistry.evidence import nuclei, proton_total
from chemlore.chemistry.model import Composition, Compound, ExactMass, Finding, Spectrum

_PLAUSIBLE = {"1H": (-5, 20), "13C": (-15, 240)}  # ppm, without metals
_ORGANIC = {"C", "H", "N", "O", "S", "F", "Cl", "Br", "I", "P", "Si", "B", "Na", "K"}
# What an author may say to explain a count.
_EXCUSE = re.compile(
    r"(?i)rotam|isomer|tautom|anomer|conformer|major|minor|mixture of|obscur|overlap|under (?:the )?(?:solvent|water)"
    r"|not (?:observed|seen|visible|detected)|hidden|merged|selected|partial|\bdr\b|d\.r\."
)


def check_spectra(compound: Compound, text: str) -> Iterator[Finding]:
    printed = next((r.formula for r in compound.reports if isinstance(r, Composition | ExactMass) and r.formula), None)
    atoms = formulae.elements(compound.structure.formula if compound.structure else printed or "")
    frequencies = {spectrum.mhz for spectrum in compound.spectra if spectrum.nucleus == "1H"}
    for spectrum in compound.spectra:
        start, end = spectrum.span
        for span in (span for span in spectrum.unread if re.match(r"\S*\d\S* ?\(", span.of(text))):
            yield Finding("unreadable-peak", f"`{span.of(text)}` cannot be read as a peak", span)
        if spectrum.nucleus == "13C" and spectrum.mhz and spectrum.mhz > 260 and spectrum.mhz in frequencies:
            message = (
                f"13C at {spectrum.mhz:g} MHz, which is the 1H frequency; it would be about {spectrum.mhz / 3.976:.0f}"
            )
            yield Finding("nmr-frequency", message, spectrum.span)
        low, high = _PLAUSIBLE.get(spectrum.nucleus, (-1e6, 1e6))
        if (
            atoms
            and atoms.keys() <= _ORGANIC
            and (odd := [p.shift for p in spectrum.peaks if not low <= p.shift <= high])
        ):
            yield Finding("nmr-shift", f"δ {odd[0]:g} is outside the range of {spectrum.nucleus}", spectrum.span)
        if atoms and not _EXCUSE.search(text, max(0, start - 200), end + 120):
            if mismatch := _protons(compound, spectrum, atoms["H"]):
                yield Finding("proton-count", mismatch, spectrum.span)
            # Fluorine and phosphorus split lines, which authors may list one by one.
            if spectrum.nucleus == "13C" and not (atoms["F"] or atoms["P"]) and len(spectrum.peaks) > atoms["C"]:
                if len(spectrum.peaks) <= atoms["C"] + 4 and atoms.keys() <= _ORGANIC:  # more are two forms of it
                    message = f"{len(spectrum.peaks)} 13C signals for {atoms['C']} carbons"
                    yield Finding("carbon-count", message, spectrum.span)


def _protons(compound: Compound, spectrum: Spectrum, protons: int) -> str | None:
    total = proton_total(spectrum)
    if total is None or not total.is_integer():
        return None
    if compound.structure and "." not in compound.structure.smiles:
        fewest, most = nuclei(compound.structure).fixed_protons, protons
    else:  # the formula may be an ion's or a salt's, and some protons may exchange, though few do in chloroform
        fewest, most = protons - (2 if spectrum.solvent == "CDCl3" else 8), protons + 2
    if (
        fewest <= total <= most or fewest <= 2 * total <= most or not 0.55 * protons < total < 1.5 * protons
    ):  # a part, or a mixture
        return None
    return (
        f"the 1H integrals add up to {total:g}, but the {'name' if compound.structure else 'formula'} gives {protons} H"
    )
