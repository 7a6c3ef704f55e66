"""Every check, over one document. Findings follow from its record, and are not stored."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from chemlore.chemistry.checks.amounts import check_amounts
from chemlore.chemistry.checks.analyses import check_analyses
from chemlore.chemistry.checks.spectra import check_spectra
from chemlore.chemistry.model import STEREO_LOST, WITHDRAWN, Compound, Finding, Property
from chemlore.chemistry.recipes.model import Recipe
from chemlore.nn.catalogue import Prediction

_SURPRISE = 2.5  # times the reach of the 90% interval


def find_faults(
    text: str,
    compounds: Sequence[Compound],
    recipes: Sequence[Recipe],
    predictions: Mapping[str, Prediction] | None = None,
) -> list[Finding]:
    """In the order of the text, which must be folded. `predictions` are by InChIKey."""
    found = [finding for recipe in recipes for finding in check_amounts(recipe, compounds, text)]
    for index, compound in enumerate(compounds):
        own = *check_analyses(compound), *check_spectra(compound, text), *_others(compound, predictions or {})
        found += (replace(finding, compound=index) for finding in own)
    return sorted(dict.fromkeys(found), key=lambda finding: finding.span)


def _others(compound: Compound, predictions: Mapping[str, Prediction]) -> Iterator[Finding]:
    if compound.note == WITHDRAWN:
        yield Finding("name", compound.note, compound.span)
    elif STEREO_LOST in compound.note and re.search(r"\((?:\d+[a-z]?[RS],?)+\)", compound.name or ""):
        yield Finding("stereo", "the stereodescriptors cannot be applied to the named structure", compound.span)
    for report in compound.reported(Property):
        if report.kind == "yield" and report.value and (report.value.low or 0) > 100:
            yield Finding("yield", f"a yield of {report.value.low:g}% is over 100%", report.span)
    p = predictions.get(compound.structure.inchikey) if compound.structure else None
    for mp in compound.melting_points:
        if p and not p.note and p.tm_c is not None and p.high_c is not None and mp.value.middle is not None:
            if abs(mp.value.middle - p.tm_c) > _SURPRISE * (p.high_c - p.tm_c) and not mp.decomposes:
                yield Finding(
                    "melting-point", f"{mp.value.middle:g} °C is far from the predicted {p.tm_c:.0f} °C", mp.span
                )
