"""What a document says about compounds. Temperatures are °C, shifts ppm, and couplings Hz."""

from msgspec import Struct

from chemlore.chemistry.structures import Structure
from chemlore.documents.document import Span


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


Report = MeltingPoint | Spectrum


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
        return [report for report in self.reports if isinstance(report, MeltingPoint)]

    @property
    def spectra(self) -> list[Spectrum]:
        return [report for report in self.reports if isinstance(report, Spectrum)]
