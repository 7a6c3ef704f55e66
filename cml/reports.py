"""Analytical data as CML properties and spectra, and back."""

from collections.abc import Iterator
from typing import Any, Literal, cast, get_args

from chemlore.chemistry.model import (
    Band,
    Bands,
    Composition,
    ExactMass,
    Interval,
    MeltingPoint,
    Peak,
    Property,
    PropertyKind,
    Report,
    Spectrum,
)
from chemlore.cml.molecules import CML
from chemlore.cml.notes import attributes, noted, notes, number, source
from chemlore.documents.characters import printable
from chemlore.documents.document import Span
from chemlore.documents.markup import Element

# Schema 3 has words for the simplest patterns alone. The printed one is always kept as `lore:multiplicity`.
_MULTIPLICITIES = {"s": "singlet", "d": "doublet", "t": "triplet", "q": "quartet", "quint": "quintet", "m": "multiplet"}
_SPECTRA: dict[Literal["IR", "UV", "MS"], tuple[str, str]] = {
    "IR": ("infrared", "nonSi:cm-1"),
    "UV": ("UV/VIS", "lore:nm"),
    "MS": ("massSpectrum", "lore:mz"),
}
CELSIUS = "nonSi:degreesC"
_UNITS = {"bp": CELSIUS, "rotation": "lore:degree", "rf": "si:none"}


def report_element(report: Report, text: str) -> Any:
    here = source(report.span, text)
    match report:
        case MeltingPoint():
            quoted = [scalar(report.literature, CELSIUS, "literature")] if report.literature else []
            decomposes = notes(decomposes="true" if report.decomposes else None)
            return CML.property(scalar(report.value, CELSIUS), *quoted, here, decomposes, dictRef="cmlDict:mpt")
        case Spectrum():
            facts = {"nucleus": report.nucleus, "solvent": report.solvent}
            conditions = [CML.scalar(v, dictRef=f"lore:{k}", dataType="xsd:string") for k, v in facts.items() if v]
            if report.mhz:
                conditions.append(
                    CML.scalar(f"{report.mhz:.10g}", dictRef="lore:megahertz", dataType="xsd:double", units="nonSi:MHz")
                )
            return CML.spectrum(
                CML.conditionList(*conditions), CML.peakList(*map(_peak, report.peaks)), here, type="NMR"
            )
        case Bands():
            kind, units = _SPECTRA[report.technique]
            peaks = (CML.peak(attributes(xValue=b.position, title=b.remark), xUnits=units) for b in report.bands)
            return CML.spectrum(CML.peakList(*peaks), here, notes(conditions=report.conditions), type=kind)
        case ExactMass():
            values = _titled({"found": report.found, "calculated": report.calcd}, "lore:mz")
            return CML.property(*values, here, notes(formula=report.formula, ion=report.ion), dictRef="lore:exactMass")
        case Composition():
            sides = {"found": report.found, "calculated": report.calcd}
            values = _titled({f"{side} {e}": v for side in sides for e, v in sides[side].items()}, "lore:percent")
            return CML.property(*values, here, notes(formula=report.formula), dictRef="lore:content")
        case Property(kind=term):
            words = CML.scalar(printable(report.span.of(text)), dataType="xsd:string")
            value = scalar(report.value, _UNITS.get(term, "lore:percent")) if report.value else words
            return CML.property(value, here, notes(conditions=report.conditions), dictRef=f"lore:{term}")


def scalar(value: Interval, units: str, title: str | None = None) -> Any:
    """The middle of a range, with its ends beside it. A bound such as > 300 has no middle."""
    limits = attributes(min=value.low, max=value.high) if value.low != value.high else {}
    middle = "NaN" if value.middle is None else f"{value.middle:.10g}"
    return CML.scalar(middle, limits, attributes(title=title), dataType="xsd:double", units=units)


def _titled(values: dict[str, float | None], units: str) -> Iterator[Any]:
    return (scalar(Interval(value, value), units, title) for title, value in values.items() if value is not None)


def _peak(peak: Peak) -> Any:
    return CML.peak(
        *(CML.peakStructure(attributes(value=j), type="coupling", units="si:hertz") for j in peak.j),
        attributes(xValue=peak.shift, xMin=peak.low, xMax=peak.high, integral=peak.integral, title=peak.assignment),
        attributes(peakMultiplicity=_MULTIPLICITIES.get(peak.multiplicity or "")),
        notes(multiplicity=peak.multiplicity),
        xUnits="lore:ppm",
    )


def read_report(element: Element, span: Span) -> Report | None:
    """From a `property` or `spectrum` in our own terms. Of other programs' terms, a melting point in °C is known."""
    if element.tag == "spectrum":
        return _read_spectrum(element, span)
    prefix, _, term = element.get("dictRef", "").partition(":")
    scalars = [
        s for s in element.iterfind("scalar") if term != "mpt" or s.get("units", "").endswith(("degreesC", "celsius"))
    ]
    intervals = {s.get("title", ""): interval for s in scalars if (interval := _read_interval(s))}
    values = {title: interval.low for title, interval in intervals.items() if interval.low is not None}
    quoted = intervals.pop("literature", None)
    first = next(iter(intervals.values()), None)
    if term == "mpt" and first:
        return MeltingPoint(span, first, noted(element, "decomposes") == "true", quoted)
    if prefix != "lore":
        return None
    if term == "exactMass":
        return ExactMass(
            span, values.get("found"), values.get("calculated"), noted(element, "formula"), noted(element, "ion")
        )
    if term == "content":
        found, calcd = (
            {t.removeprefix(side): v for t, v in values.items() if t.startswith(side)}
            for side in ("found ", "calculated ")
        )
        return Composition(span, found, calcd, noted(element, "formula"))
    return (
        Property(span, cast(PropertyKind, term), first, noted(element, "conditions"))
        if term in get_args(PropertyKind)
        else None
    )


def _read_interval(element: Element) -> Interval | None:
    low, high, value = number(element.get("min")), number(element.get("max")), number(element.text)
    return Interval(low, high) if (low, high) != (None, None) else None if value is None else Interval(value, value)


def _read_spectrum(element: Element, span: Span) -> Spectrum | Bands | None:
    peaks = [(peak, x) for peak in element.iter("peak") if (x := number(peak.get("xValue"))) is not None]
    facts = {scalar.get("dictRef"): scalar.text for scalar in element.iterfind("conditionList/scalar")}
    if nucleus := facts.get("lore:nucleus"):
        signals = tuple(_read_peak(*pair) for pair in peaks)
        return Spectrum(span, nucleus, signals, number(facts.get("lore:megahertz")), facts.get("lore:solvent"))
    for technique, (kind, units) in _SPECTRA.items():
        if element.get("type") == kind and peaks and all(peak.get("xUnits") == units for peak, _ in peaks):
            return Bands(
                span, technique, tuple(Band(x, peak.get("title")) for peak, x in peaks), noted(element, "conditions")
            )
    return None


def _read_peak(peak: Element, shift: float) -> Peak:
    couplings = tuple(j for part in peak.iterfind("peakStructure") if (j := number(part.get("value"))) is not None)
    low, high, integral = (number(peak.get(name)) for name in ("xMin", "xMax", "integral"))
    return Peak(shift, low, high, integral, noted(peak, "multiplicity"), couplings, peak.get("title"))
