"""A document's compounds, with their properties and spectra, as a CML module."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from lxml import etree

from chemlore.chemistry.model import (
    Bands,
    Composition,
    Compound,
    ExactMass,
    MeltingPoint,
    Peak,
    Property,
    Report,
    Spectrum,
)
from chemlore.chemistry.recipes.model import Recipe
from chemlore.cml.molecules import CML, NAMESPACES, connection_table
from chemlore.cml.reactions import reaction
from chemlore.documents.characters import printable
from chemlore.documents.document import Document, Span
from chemlore.nn.catalogue import Prediction

# Schema 3 has words for the simplest patterns alone. The printed one is always kept as `lore:multiplicity`.
_MULTIPLICITIES = {"s": "singlet", "d": "doublet", "t": "triplet", "q": "quartet", "quint": "quintet", "m": "multiplet"}
_SPECTRA = {"IR": ("infrared", "nonSi:cm-1"), "UV": ("UV/VIS", "lore:nm"), "MS": ("massSpectrum", "lore:mz")}
_UNITS = {"bp": "nonSi:degreesC", "rotation": "lore:degree", "rf": "si:none"}
_LORE = f"{{{NAMESPACES['lore']}}}"

Entry = tuple[Document, Sequence[Compound], Sequence[Recipe], Mapping[str, Prediction]]  # predictions are by InChIKey


def write_cml(entries: Iterable[Entry]) -> Iterator[str]:
    """The pieces of one CML file, a document at a time."""
    root = etree.tostring(CML.cml(""), encoding="unicode")
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{root.removesuffix("</cml>")}\n'
    for number, (document, compounds, recipes, predictions) in enumerate(entries, 1):
        molecules = (
            _molecule(
                compound, f"d{number}m{n}", predictions.get(compound.structure.inchikey) if compound.structure else None
            )
            for n, compound in enumerate(compounds, 1)
        )
        reactions = (reaction(recipe, document.text, f"d{number}m", _source(recipe.span)) for recipe in recipes)
        about = {"document": document.id, "doi": document.doi, "title": document.title, "year": document.year}
        module = CML.module(_metadata(about), *molecules, *reactions, id=f"d{number}")
        yield etree.tostring(module, encoding="unicode", pretty_print=True)
    yield "</cml>\n"


def _metadata(facts: Mapping[str, object]) -> Any:
    return CML.metadataList(
        *(CML.metadata(_attributes(name=f"lore:{k}", content=v)) for k, v in facts.items() if v is not None)
    )


def _attributes(**values: object) -> dict[str, str]:
    return {k: f"{v:.10g}" if isinstance(v, float) else printable(str(v)) for k, v in values.items() if v is not None}


def _source(span: Span) -> dict[str, str]:
    return {f"{_LORE}start": str(span.start), f"{_LORE}end": str(span.end)}


def _molecule(compound: Compound, identifier: str, prediction: Prediction | None) -> Any:
    molecule = CML.molecule(_source(compound.span), id=identifier)
    if compound.name:
        molecule.append(CML.name(printable(compound.name), dictRef="lore:name"))
    if compound.label:
        molecule.append(CML.label(_attributes(value=compound.label), dictRef="cmlDict:boldNo"))
    if structure := compound.structure:
        molecule.set("convention", "convention:molecular")
        molecule.extend(connection_table(structure.smiles))
        molecule.append(CML.formula(inline=structure.formula))
        molecule.append(CML.identifier(convention="lore:smiles", value=structure.smiles))
        molecule.append(CML.identifier(convention="lore:inchikey", value=structure.inchikey))
    molecule.extend(_melting_point(report) for report in compound.melting_points)
    if prediction:
        scalar = _celsius(prediction.tm_c, prediction.low_c, prediction.high_c)
        molecule.append(
            CML.property(scalar, {f"{_LORE}model": printable(prediction.model)}, dictRef="lore:predictedMeltingPoint")
        )
    molecule.extend(_spectrum(spectrum, f"{identifier}s{n}") for n, spectrum in enumerate(compound.spectra, 1))
    molecule.extend(map(_bands, compound.reported(Bands)))
    molecule.extend(
        filter(len, (CML.property(*_values(r), _source(r.span), dictRef=f"lore:{_term(r)}") for r in compound.reports))
    )
    return molecule


def _term(report: Report) -> str:
    return report.kind if isinstance(report, Property) else "exactMass" if isinstance(report, ExactMass) else "content"


def _values(report: Report) -> Iterator[Any]:
    """The scalars of a report that has no element of its own."""
    values: dict[str, float | None] = {}
    match report:
        case ExactMass():
            values, units = {"found": report.found, "calculated": report.calcd}, "lore:mz"
        case Composition():
            values = {
                f"{side} {e}": v
                for side, part in (("found", report.found), ("calculated", report.calcd))
                for e, v in part.items()
            }
            units = "lore:percent"
        case Property(value=value) if value:
            values, units = {report.kind: value.middle}, _UNITS.get(report.kind, "lore:percent")
    return (
        CML.scalar(f"{v:.10g}", title=title, dataType="xsd:double", units=units)
        for title, v in values.items()
        if v is not None
    )


def _bands(report: Bands) -> Any:
    kind, units = _SPECTRA[report.technique]
    peaks = (CML.peak(_attributes(xValue=band.position, title=band.remark), xUnits=units) for band in report.bands)
    return CML.spectrum(CML.peakList(*peaks), _source(report.span), type=kind)


def _celsius(value: float | None, low: float | None, high: float | None) -> Any:
    limits = _attributes(min=low, max=high) if low != high else {}
    return CML.scalar("NaN" if value is None else f"{value:g}", limits, dataType="xsd:double", units="nonSi:degreesC")


def _melting_point(report: MeltingPoint) -> Any:
    scalar = _celsius(report.value.middle, report.value.low, report.value.high)
    decomposes = {f"{_LORE}decomposes": "true"} if report.decomposes else {}
    return CML.property(scalar, _source(report.span), decomposes, dictRef="cmlDict:mpt")


def _spectrum(spectrum: Spectrum, identifier: str) -> Any:
    conditions = [CML.scalar(spectrum.nucleus, dictRef="lore:nucleus", dataType="xsd:string")]
    if spectrum.solvent:
        conditions.append(CML.scalar(spectrum.solvent, dictRef="lore:solvent", dataType="xsd:string"))
    if spectrum.mhz:
        conditions.append(
            CML.scalar(f"{spectrum.mhz:g}", dictRef="lore:megahertz", dataType="xsd:double", units="nonSi:MHz")
        )
    peaks = CML.peakList(*map(_peak, spectrum.peaks))
    return CML.spectrum(CML.conditionList(*conditions), peaks, _source(spectrum.span), id=identifier, type="NMR")


def _peak(peak: Peak) -> Any:
    return CML.peak(
        *(CML.peakStructure(_attributes(value=j), type="coupling", units="si:hertz") for j in peak.j),
        _attributes(xValue=peak.shift, xMin=peak.low, xMax=peak.high, integral=peak.integral, title=peak.assignment),
        _attributes(
            peakMultiplicity=_MULTIPLICITIES.get(peak.multiplicity or ""), **{f"{_LORE}multiplicity": peak.multiplicity}
        ),
        xUnits="lore:ppm",
    )
