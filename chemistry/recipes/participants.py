"""The substances of a recipe: their own amounts, and the part that each plays."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from chemlore.chemistry import formulae, lexicon
from chemlore.chemistry.quantities import bracketed
from chemlore.chemistry.recipes import measures
from chemlore.chemistry.recipes.lexicons import SHIPPED
from chemlore.chemistry.recipes.model import Amount, Participant, Role, Step
from chemlore.chemistry.structures import Structure, structure_of
from chemlore.chemistry.vocabulary import WORDS
from chemlore.documents.document import Span
from chemlore.documents.words import any_of

_STATE = any_of(SHIPPED["States"])
# NAME (4) (1.0 g, 3 mmol); NAME 2.5 M in hexane (4.8 mL); NAME solution (20 mL)
_AFTER = re.compile(
    rf"(?:,? ?(?:{bracketed(120)}|\d{{1,3}}[a-z]?(?= ?\()|solution|powder|salt|complex|as an? [a-z -]{{3,40}}(?= \()"
    rf"|{measures.AMOUNT}(?= in | \(| was|,| and)))*"
)
# 3.0 mL (39 mmol) of dry NAME; 10 ml 3 N NAME
_BEFORE = re.compile(
    rf"(?<![\w.,-])(?:{measures.AMOUNT}\.?(?: ?{bracketed(60)})?,? (?:of )?(?:an? |the )?"
    rf"(?:(?:{_STATE}\.?|solution of|[a-z]+(?:ed|ly)) )*){{1,3}}$"
)
_STATES_BEFORE = re.compile(rf"\b(?:{_STATE}\.? )+$", re.I)
_UNDER = re.compile(
    r"(?:[Uu]nder|atmosphere of|stream of|(?:purged|flushed|filled|degassed|sparged) with) (?:an? |dry )*$"
)
_IN = re.compile(rf"\bin (?:an? )?(?:mixture of )?(?:{measures.AMOUNT}\.? (?:of )?)?(?:{_STATE}\.? )*$")
_CATALYSTS = {"Pd", "Pt", "Rh", "Ru", "Ir", "Ni", "Os", "Au"}
_CATALYTIC = re.compile(r"(?i)pd|pallad|platin|nickel|rhodium|ruthenium|iridium|catalyst")


class Substance(NamedTuple):
    span: Span
    end: int  # after any label
    compound: int | None
    structure: Structure | None
    is_product: bool = False


def measured(text: str, substances: Sequence[Substance], start: int, end: int) -> list[tuple[Amount, ...]]:
    """The amounts of each substance of one sentence."""
    found: list[list[Amount]] = []
    for substance, following in zip(substances, [*(s.span.start for s in substances[1:]), end], strict=False):
        before = _BEFORE.search(text, max(start, substance.span.start - 110), substance.span.start)
        after = _AFTER.match(text, substance.end, end)
        assert after
        # Outside brackets, an amount just before the next name is that name's.
        ahead = _BEFORE.search(text, substance.end, following)
        is_next = ahead and ahead.start() < after.end() and "(" not in text[substance.end : ahead.start()]
        own = measures.amounts(text, *before.span()) if before else []
        own += [] if is_next else measures.amounts(text, substance.end, after.end())
        # "NAME in hexane (4.8 mL, 12 mmol)" measures the solute.
        if found and _is_solvent(text, substance) and _IN.search(text, start, substance.span.start):
            if any(a.unit in {"mmol", "equiv"} for a in own) and not any(a.unit == "mmol" for a in found[-1]):
                found[-1] += own
                own = []
        found.append(own)
        start = max(start, substance.end if is_next else after.end())
    return list(map(tuple, found))


def is_fed(text: str, substance: Substance, amounts: tuple[Amount, ...]) -> bool:
    """Whether it is measured as something that reacts is, and not as a solvent or a wash."""
    units = {amount.unit for amount in amounts}
    return not substance.is_product and bool(
        units & {"mmol", "equiv", "mol%"} or ("g" in units and _kind(text, substance) not in {"solvent", "material"})
    )


def participant(text: str, substance: Substance, amounts: tuple[Amount, ...], step: Step) -> Participant:
    state = _STATES_BEFORE.search(text, max(0, substance.span.start - 40), substance.span.start)
    role = _role(text, substance, amounts, step)
    return Participant(substance.span, role, substance.compound, amounts, state[0].strip() if state else None)


def _role(text: str, substance: Substance, amounts: tuple[Amount, ...], step: Step) -> Role:
    name, kind, before = substance.span.of(text), _kind(text, substance), max(0, substance.span.start - 60)
    atoms, units = (
        formulae.elements(substance.structure.formula) if substance.structure else None,
        {a.unit for a in amounts},
    )
    if substance.is_product:
        return "product"
    if name.lower() in WORDS["inert gas"] or (
        name.lower() == "air" and _UNDER.search(text, before, substance.span.start)
    ):
        return "atmosphere"
    if step.phase == "workup" or (step.action == "yield" and not amounts) or name.lower() in WORDS["not a name"]:
        return "workup"
    if kind == "solvent" and (not units & {"mmol", "equiv"} or _IN.search(text, before, substance.span.start)):
        return "solvent"
    if "mol%" in units or _CATALYTIC.search(name) or (atoms and _CATALYSTS & atoms.keys()):
        return "catalyst"
    if kind in {"reagent", "material", "solvent"} or (atoms is not None and (not atoms["C"] or _is_base(name))):
        return "reagent"
    return "reactant"


def _is_base(name: str) -> bool:
    return bool(
        re.search(r"(?i)(?:carbonate|oxide|hydride|phosphine|lithium|silyl\)amide|acetate)$", name)
        and re.search(r"(?i)ium|phosphine|copper|silver|zinc", name)
    )


def _is_solvent(text: str, substance: Substance) -> bool:
    return _kind(text, substance) == "solvent"


def _kind(text: str, substance: Substance) -> str | None:
    """In the table of reagents, by name or by structure."""
    entry = lexicon.reagent(substance.span.of(text))
    return entry.kind if entry else _kinds().get(substance.structure.inchikey) if substance.structure else None


@cache
def _kinds() -> dict[str, str]:
    entries = set(lexicon.reagents().values())
    return {
        s.inchikey: entry.kind
        for entry in sorted(entries, key=str)
        if entry.smiles and (s := structure_of(entry.smiles))
    }
