"""A recipe as a CML reaction, and in the `stepList` markup of Townsend et al."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, cast, get_args

from lxml.builder import E

from chemlore.chemistry.recipes.model import Amount, Participant, Recipe, Role, Step
from chemlore.cml.molecules import CML
from chemlore.cml.notes import noted, number, source
from chemlore.documents.characters import printable
from chemlore.documents.document import Span
from chemlore.documents.markup import Element

_UNITS = {"g": "nonSi:g", "mL": "nonSi:cm3", "mmol": "lore:mmol", "equiv": "lore:equiv"}
_TAGS = {
    "temperature": "quantity",
    "time": "quantity",
    "Apparatus": "apparatus",
    "Manners": "manner",
    "States": "state",
}
_TAGS |= {"Conditions": "conditions", "Methods": "method", "Descriptions": "description", "Quantities": "quantity"}
_GLUE = re.compile(
    r"(?:\W|\b(?:a|an|the|of|in|to|and|then|was|were|is|are|at|for|with|by|over|under|as|on|from)\b)*", re.I
)


def reaction(recipe: Recipe, text: str, prefix: str, attributes: dict[str, str]) -> Any:
    """`prefix` and a compound's number from 1 make the id of its molecule."""

    def member(tag: str, p: Participant) -> Any:
        molecule = (
            CML.molecule(ref=f"{prefix}{p.compound + 1}")
            if p.compound is not None
            else CML.molecule(CML.name(printable(p.span.of(text))))
        )
        amounts = (CML.amount(f"{a.value:.10g}", units=_UNITS[a.unit]) for a in p.amounts if a.unit in _UNITS)
        return CML(tag, molecule, *amounts, source(p.span, text), role=p.role)

    def members(tag: str, *roles: Role) -> Iterator[Any]:
        return (member(tag, p) for p in recipe.participants + recipe.inherited if p.role in roles)

    stated = (
        []
        if recipe.yield_percent is None
        else [CML.scalar(f"{recipe.yield_percent:g}", dataType="xsd:double", units="lore:percent")]
    )
    return CML.reaction(
        CML.reactantList(*members("reactant", "reactant")),
        CML.spectatorList(*members("spectator", "reagent", "catalyst", "solvent", "atmosphere", "workup")),
        CML.productList(*members("product", "product")),
        *(CML.property(scalar, dictRef="lore:yieldPercent") for scalar in stated),
        attributes,
    )


def read_reaction(element: Element, compounds: Mapping[str, int], place: Callable[[str], Span]) -> Recipe:
    """`compounds` are indices by molecule id, and `place` gives some words a line of the document's text."""
    span, members = place(noted(element, "text") or element.get("title") or "reaction"), []
    for member in element.iter("reactant", "spectator", "product"):
        given = (
            member.get("role") if member.get("role") in get_args(Role) else member.tag.replace("spectator", "reagent")
        )
        molecule = next(member.iter("molecule"), member)
        here = place(noted(member, "text") or molecule.findtext("name") or molecule.get("title") or member.tag)
        amounts = (
            Amount(here, value, unit, 0)
            for amount in member.iterfind("amount")
            for unit in _UNITS
            if amount.get("units") == _UNITS[unit] and (value := number(amount.text)) is not None
        )
        index = compounds.get(molecule.get("ref") or molecule.get("id") or "")
        members.append(Participant(here, cast(Role, given), index, tuple(amounts)))
    return Recipe(span, (), tuple(members), number(element.findtext("property[@dictRef='lore:yieldPercent']/scalar")))


def step_list(recipe: Recipe, text: str) -> Any:
    """The recipe's own words, marked up. What was not understood is `unknown`."""
    return E.stepList(
        *(E.step(*_marked(step, recipe, text), type=step.action, phase=step.phase) for step in recipe.steps)
    )


def _marked(step: Step, recipe: Recipe, text: str) -> Iterator[Any]:
    marks: list[tuple[Span, str, dict[str, str]]] = [(step.span, "action", {})]
    for member in recipe.participants:
        marks += [
            (member.span, "substance", {"role": member.role}),
            *((a.span, "property", {"type": "amount"}) for a in member.amounts),
        ]
    marks += ((c.span, _TAGS.get(c.kind, "reference"), {"type": c.kind.lower()}) for c in step.conditions)
    done, end = step.clause
    for span, tag, attributes in [
        *sorted(marks, key=lambda mark: (mark[0].start, -mark[0].end)),
        (Span(end, end), "", {}),
    ]:
        if done <= span.start and span.end <= end:
            between = printable(text[done : span.start])
            yield between if _GLUE.fullmatch(between) else E.unknown(between)
            yield E(tag, printable(span.of(text)), attributes) if tag else ""
            done = span.end
