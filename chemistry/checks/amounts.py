"""Checks of a recipe's arithmetic: mass against moles, and the yield against the reactants."""

import re
from collections.abc import Iterator, Sequence

from chemlore.chemistry import formulae
from chemlore.chemistry.model import Compound, Finding
from chemlore.chemistry.recipes.model import Participant, Recipe
from chemlore.documents.document import Span

TOLERANCE = 0.08  # beyond rounding

_IN_OIL = re.compile(r"(?i)(?:Na|K)H|(?:sodium|potassium) hydride")
_WATER, _HCL = 18.015, 36.46
# The mass is not that of the pure, named substance.
_IMPURE = re.compile(
    r"(?i)\d ?%(?! ?(?:yield|\)))|\bw/w|\bwt|\d ?[MN]\b|solution|dispersion|\boil\b|\baq|wet\b|crude|salt|hydrate"
    r"|complex|resin|supported|H2O|·"
)


def check_amounts(recipe: Recipe, compounds: Sequence[Compound], text: str) -> Iterator[Finding]:
    weights = {
        p.span: formulae.molar_mass(formulae.counts(structure.formula))
        for p in recipe.participants
        if p.compound is not None and (structure := compounds[p.compound].structure) and not _is_impure(p, text)
    }
    for member in recipe.participants:
        if member.span in weights and (message := _mass_against_moles(member, weights[member.span], text)):
            yield Finding("mass-moles", message, _extent(member), member.compound)
    if recipe.yield_percent and len(made := recipe.having("product")) == 1 and made[0].span in weights:
        if message := _yield_against_reactants(recipe, made[0], weights):
            yield Finding("yield", message, _extent(made[0]), made[0].compound)


def _extent(member: Participant) -> Span:
    spans = [member.span, *(amount.span for amount in member.amounts)]
    return Span(min(span.start for span in spans), max(span.end for span in spans))


def _is_impure(member: Participant, text: str) -> bool:
    start, end = _extent(member)
    around = text[max(0, start - 8) : member.span.start] + " " + text[member.span.end : end + 12].partition(")")[0]
    if text[member.span.start - 1 : member.span.start] == "/" or _IN_OIL.fullmatch(
        text, *member.span
    ):  # part of a mixture
        return True
    units = [amount.unit for amount in member.amounts]
    is_diluted = member.role != "product" and ("%" in units or _IMPURE.search(around))
    return bool(is_diluted or units.count("g") > 1 or units.count("mmol") > 1)


def _mass_against_moles(member: Participant, weight: float, text: str) -> str | None:
    mass, moles = member.amount("g"), member.amount("mmol")
    if not (mass and moles and mass.value and moles.value):
        return None
    slack = TOLERANCE + mass.precision / mass.value + moles.precision / moles.value
    # Salts are often weighed as hydrates, and amines as hydrochlorides, without a word.
    forms = (
        [0, *((n * _WATER for n in (1, 2, 3, 6)) if member.role != "reactant" else [_WATER]), _HCL]
        if member.role != "product"
        else [0]
    )
    if any(
        abs(1000 * mass.value / (weight + extra) / moles.value - 1) <= (slack if not extra else 0.02) for extra in forms
    ):
        return None
    actual = 1000 * mass.value / weight
    return f"{mass.span.of(text)} is {actual:.3g} mmol at {weight:.1f} g/mol, not {moles.span.of(text)}"


def _yield_against_reactants(recipe: Recipe, made: Participant, weights: dict[Span, float]) -> str | None:
    """The yield must follow from some reactant, by its moles or its mass, in a ratio up to 4:1."""
    mass, reactants, stated = made.amount("g"), recipe.having("reactant"), recipe.yield_percent or 0
    fed = [
        [m.value for m in [p.amount("mmol")] if m]
        + [1000 * g.value / weights[p.span] for g in [p.amount("g")] if g and p.span in weights]
        for p in reactants
    ]
    is_staged = any(
        a.phase == "workup" and b.phase == "reaction" and b.action != "yield"
        for a, b in zip(recipe.steps, recipe.steps[1:], strict=False)
    )
    if (
        not mass
        or not mass.value
        or not fed
        or not all(fed)
        or is_staged
        or 0 in (moles for group in fed for moles in group)
    ):
        return None
    others = [m.value for p in recipe.participants if p.role != "product" and (m := p.amount("mmol")) and m.value]
    obtained = 1000 * mass.value / weights[made.span]
    slack = (
        TOLERANCE
        + mass.precision / mass.value
        + 1 / stated
        + max((m.precision / m.value for p in reactants if (m := p.amount("mmol"))), default=0)
    )
    for moles in *(moles for group in fed for moles in group), *others:
        if any(
            abs(100 * obtained * ratio / moles / stated - 1) <= (slack if ratio == 1 else 0.04)
            for ratio in (1, 2, 3, 4)
        ):
            return None
    least = min(group[0] for group in fed)
    if not 0.3 < 100 * obtained / least / stated < 2.2:  # so far out, it is we who have the wrong product or reactant
        return None
    return f"{obtained:.3g} mmol from {least:.3g} mmol is {100 * obtained / least:.0f}%, not {stated:g}%"
