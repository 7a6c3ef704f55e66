"""A recipe as its text gives it."""

from typing import Literal

from msgspec import Struct

from chemlore.chemistry.model import Interval
from chemlore.documents.document import Span

Role = Literal["reactant", "reagent", "catalyst", "solvent", "product", "workup", "atmosphere"]


class Amount(Struct, frozen=True, array_like=True):
    span: Span
    value: float
    unit: str  # g, mL, mmol, equiv, mol%, M, N or %
    precision: float  # half a unit in the last printed place


class Participant(Struct, frozen=True, omit_defaults=True):
    span: Span  # its name, or the phrase that stands for it
    role: Role
    compound: int | None = None
    amounts: tuple[Amount, ...] = ()
    state: str | None = None

    def amount(self, unit: str) -> Amount | None:
        return next((amount for amount in self.amounts if amount.unit == unit), None)


class Condition(Struct, frozen=True, array_like=True):
    """A phrase of a step. Its kind is a lexicon's name, or `temperature` (°C) or `time` (minutes) with a value."""

    span: Span
    kind: str
    value: Interval | None = None


class Step(Struct, frozen=True, omit_defaults=True):
    span: Span  # its action word
    action: str
    clause: Span
    phase: Literal["reaction", "workup"] = "reaction"
    conditions: tuple[Condition, ...] = ()


class Recipe(Struct, frozen=True, omit_defaults=True):
    """One reaction with its work-up. A participant belongs to the step whose clause holds it."""

    span: Span
    steps: tuple[Step, ...]
    participants: tuple[Participant, ...]
    yield_percent: float | None = None
    follows: int | None = None  # its general procedure, as an index into the document's recipes
    inherited: tuple[Participant, ...] = ()  # from that, without their amounts
    covers: tuple[int, ...] = ()  # of a general procedure: the compounds whose labels its heading lists

    def having(self, *roles: Role) -> list[Participant]:
        return [participant for participant in self.participants if participant.role in roles]
