"""General procedures, and the recipes that say that they follow one."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from chemlore.chemistry.model import Compound
from chemlore.chemistry.recipes.model import Recipe, Role
from chemlore.documents.document import Block

_NAME = (
    r"(?:(?i:(?:general|typical|representative) (?:[a-z]+ )?(?:procedure|method|protocol))\b"
    r"|(?:GP|Method|Procedure)(?= ?[A-Z\d]\b)|(?:method|procedure)(?= [A-Z]\b))"
    r" ?\(?(?P<letter>[A-Z]\b|\d{1,2}\b(?![.,-]\d))?"
)
_HEADING = re.compile(rf"[\d. ]{{0,12}}{_NAME}")
_REFERENCE = re.compile(rf"\b(?i:according to|following|followed|using|by|via|in|per|of) (?:the )?{_NAME}")
_PRODUCTS = re.compile(r"(?i)(?:synthes[ie]s|preparation) of (.*?)(?: (?:from|with|using|by|via|general) |$)")
# 4a-j; 1a-1w; 8-11; 7
_LABELS = re.compile(
    r"(?<![\w.-])(?<!\d,)(?<!Scheme )(?<!Table )(\d{1,3})([a-z]?)(?:-(\d{0,3})([a-z]?))?"
    r"(?=[,.:)]| and| or|$)(?!,\d+'?-[A-Za-z])"
)
_REACH = 300  # characters from a heading to its recipe
_SHARED: tuple[Role, ...] = "reagent", "catalyst", "solvent", "atmosphere"


class _General(NamedTuple):
    letter: str | None
    recipe: int
    heading: str


def opens_procedure(text: str, block: Block) -> bool:
    """Whether it states a general procedure or turns to one, and so is no part of the recipe before."""
    return bool(
        _HEADING.match(text, block.start, block.end)
        or _REFERENCE.search(text, block.start, min(block.end, block.start + _REACH))
    )


def with_procedures(
    recipes: Sequence[Recipe], text: str, blocks: Sequence[Block], compounds: Sequence[Compound]
) -> tuple[Recipe, ...]:
    """A recipe takes from its procedure each role that it does not fill itself, except the reactants, which vary."""
    linked, generals = list(recipes), list(_generals(recipes, text, blocks))
    for general in generals:
        products = _PRODUCTS.search(general.heading)
        labels = set(_labels(products[1] if products else ""))
        made = tuple(i for i, compound in enumerate(compounds) if compound.label in labels and compound.reports)
        linked[general.recipe] = replace(recipes[general.recipe], covers=made)
    own = {general.recipe for general in generals}
    for index, recipe in enumerate(recipes) if generals else ():
        if index not in own and (said := _REFERENCE.search(text, *recipe.span)):
            # With two that it might be, we do not guess.
            if len(meant := [general.recipe for general in generals if general.letter == said["letter"]]) == 1:
                wanted = (role for role in _SHARED if not recipe.having(role))
                inherited = tuple(replace(p, amounts=()) for p in recipes[meant[0]].having(*wanted))
                linked[index] = replace(recipe, follows=meant[0], inherited=inherited)
    return tuple(linked)


def _generals(recipes: Sequence[Recipe], text: str, blocks: Sequence[Block]) -> Iterator[_General]:
    for start, end, kind in blocks:
        if found := _HEADING.match(text, start, end):
            index = bisect_left(recipes, start, key=lambda recipe: recipe.span.start)
            heading = text[found.end() : end] if kind == "heading" else re.split(r"[.:] ", text[found.end() : end])[0]
            reach = found.end() + len(heading) + _REACH
            if index < len(recipes) and recipes[index].span.start < reach and len(recipes[index].steps) > 2:
                yield _General(found["letter"], index, heading[:_REACH])


def _labels(heading: str) -> Iterator[str]:
    for number, first, other, last in _LABELS.findall(heading):
        if first and last and other in {"", number}:
            yield from (number + chr(code) for code in range(ord(first), ord(last) + 1))
        elif other and not (first or last):
            yield from map(str, range(int(number), int(other) + 1))
        elif not (other or last):
            yield number + first
