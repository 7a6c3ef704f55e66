"""What a document says about compounds. Temperatures are °C, shifts ppm, and couplings Hz."""

from typing import Literal

from msgspec import Struct

from chemlore.chemistry.structures import Structure
from chemlore.documents.document import Span

# Notes on a compound that the checks look for.
WITHDRAWN = "the data do not fit the structure that the name gives"
STEREO_LOST = "stereochemistry not applied"


class Interval(Struct, frozen=True):
    """One value has `low` = `high`. `> 300` has no `high`, and `< 25` no `low`."""

    low: float | None
    high: float | None

    @property
    def middle(self) -> float | None:
        return None if self.low is None or self.high is None else round((self.low + self.high) / 2, 6)


class MeltingPoint(Struct, frozen=True, tag="mp", omit_defaults=True):
    span: Span
    value: Interval
    decomposes: bool = False
    literature: Interval | None = None  # quoted by the authors, not measured by them


class Peak(Struct, frozen=True, omit_defaults=True):
    shift: float  # the middle of a range
    low: float | None = None
    high: float | None = None
    integral: float | None = None
    multiplicity: str | None = None
    j: tuple[float, ...] = ()
    assignment: str | None = None


class Spectrum(Struct, frozen=True, tag="nmr", omit_defaults=True):
    span: Span
    nucleus: str
    peaks: tuple[Peak, ...]
    mhz: float | None = None
    solvent: str | None = None
    unread: tuple[Span, ...] = ()  # damaged peaks


class Band(Struct, frozen=True, array_like=True):
    position: float  # the middle of a range
    remark: str | None = None  # its strength or assignment, as printed


class Bands(Struct, frozen=True, tag="bands", omit_defaults=True):
    """A list of wavenumbers (IR, in cm⁻¹), wavelengths (UV, in nm) or m/z values (MS)."""

    span: Span
    technique: Literal["IR", "UV", "MS"]
    bands: tuple[Band, ...]
    conditions: str | None = None


class ExactMass(Struct, frozen=True, tag="hrms", omit_defaults=True):
    span: Span
    found: float | None
    calcd: float | None = None
    formula: str | None = None
    ion: str | None = None  # such as M+H


class Composition(Struct, frozen=True, tag="chn", omit_defaults=True):
    """An elemental analysis, in percent by mass."""

    span: Span
    found: dict[str, float]
    calcd: dict[str, float]
    formula: str | None = None


PropertyKind = Literal["yield", "appearance", "bp", "rotation", "rf", "ee"]


class Property(Struct, frozen=True, tag="property", omit_defaults=True):
    """One value: a yield or ee in percent, a boiling point, a specific rotation or an Rf. An appearance has none."""

    span: Span
    kind: PropertyKind
    value: Interval | None = None
    conditions: str | None = None  # as printed: the pressure, solvent or eluent


Report = MeltingPoint | Spectrum | Bands | ExactMass | Composition | Property


class Mention(Struct, frozen=True, array_like=True):
    start: int
    end: int
    type: str
    compound: int | None = None  # an index into the document's compounds


class Compound(Struct, frozen=True, omit_defaults=True):
    """A compound as one document knows it. Without a structure, it is known only by its name, label or data."""

    span: Span  # where it is introduced
    name: str | None = None
    label: str | None = None
    structure: Structure | None = None
    source: str = ""  # of the structure
    note: str = ""  # any repair to the name, or why there is no structure
    reports: tuple[Report, ...] = ()

    @property
    def melting_points(self) -> list[MeltingPoint]:
        return self.reported(MeltingPoint)

    @property
    def spectra(self) -> list[Spectrum]:
        return self.reported(Spectrum)

    def reported[Kind](self, kind: type[Kind]) -> list[Kind]:
        return [report for report in self.reports if isinstance(report, kind)]

    def value(self, kind: str) -> float | None:
        """Of the first `Property` of this kind, such as "yield"."""
        return next((p.value.middle for p in self.reported(Property) if p.kind == kind and p.value), None)


class Finding(Struct, frozen=True):
    """Something in a document that does not agree with the rest of it."""

    check: str
    message: str
    span: Span
    compound: int | None = None
