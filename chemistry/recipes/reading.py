"""Finds the recipes of a document."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from chemlore.chemistry.model import Compound, Interval, Mention, Property
from chemlore.chemistry.passages import Passages, Sentence
from chemlore.chemistry.properties import find_outcomes
from chemlore.chemistry.quantities import bracketed
from chemlore.chemistry.recipes import measures
from chemlore.chemistry.recipes.lexicons import Lexicons
from chemlore.chemistry.recipes.model import Amount, Participant, Recipe, Step
from chemlore.chemistry.recipes.participants import Substance, is_fed, measured, participant
from chemlore.chemistry.recipes.procedures import opens_procedure
from chemlore.chemistry.recipes.steps import find_steps, with_phases
from chemlore.chemistry.vocabulary import pattern
from chemlore.documents.document import Span

_HAS_AMOUNT = re.compile(r"\d ?(?:[mµμk]?(?:g|mol)|m[Ll]|gram|part)")
_BRACKETS = re.compile(bracketed(200))
_ITEM = rf"(?P<item>(?i:{pattern('numbered item')})) ?(?:No\. ?)?(?P<number>\d+[a-zA-Z]?|[A-Z]\b)"
# A substance that is not named: the product of Example 3; Intermediate 5; compound 2a; the aldehyde (1 g)
_UNNAMED = re.compile(
    r"\b(?=[A-Za-z])(?=compound |product |[^(]{3,70}\([A-Z]?\d)"  # a quick test, before the long lists of words
    rf"(?:(?:(?:title )?(?:compound|product)s? (?:of|from|(?:obtained|prepared) in) )?{_ITEM}(?<![Ee]xample \d)"
    r"(?= ?\(\d)"
    r"|(?:compound|product) (?:of|from"
    rf"|(?:obtained|prepared) in) {_ITEM.replace('item>', 'source>').replace('number>', 'which>')}"
    rf"|(?i:{pattern('class')}) \(?[A-Z]?\d{{1,3}}[a-z]?\b\)?(?= ?\(\d)"
    rf"|(?i:{pattern('class')})(?= \(\d[\d.]* ?m?(?:g|mol)))"
)
_HEADED = re.compile(_ITEM)


@dataclass
class _Draft:
    steps: list[Step] = field(default_factory=list)
    substances: list[tuple[Substance, tuple[Amount, ...], int]] = field(default_factory=list)  # with its step's index
    end: int = 0

    def has_product(self) -> bool:
        return any(substance.is_product for substance, _, _ in self.substances)


def _within(mentions: Sequence[Mention], start: int, end: int) -> Sequence[Mention]:
    return mentions[
        bisect_left(mentions, start, key=lambda m: m.start) : bisect_left(mentions, end, key=lambda m: m.start)
    ]


class Reader:
    """`named` are the mentions and labels, and `products` what each recipe is said to give."""

    def __init__(
        self,
        passages: Passages,
        compounds: Sequence[Compound],
        named: Sequence[Mention],
        products: Sequence[Mention],
        words: Lexicons,
    ) -> None:
        self.passages, self.text, self.compounds, self.words = passages, passages.text, compounds, words
        self.named, self.products = sorted(named, key=lambda m: m.start), products
        self._yields = sorted(
            (p.span, i) for i, c in enumerate(compounds) for p in c.reported(Property) if p.kind == "yield"
        )
        self._data = sorted(
            (r.span, i) for i, c in enumerate(compounds) for r in c.reports if not isinstance(r, Property)
        )
        self._made: dict[tuple[str, str], int | None] = {}  # the last product of each numbered example

    def recipes(self) -> Iterator[Recipe]:
        draft, item = _Draft(), None
        for block, group in groupby(self.passages.sentences, lambda sentence: sentence.block):
            is_recipe = block.kind == "paragraph" and (
                draft.steps
                or _HAS_AMOUNT.search(self.text, block.start, block.end)
                or _within(self.products, block.start, block.end)
            )
            is_headed = block.kind == "heading" or (draft.steps and opens_procedure(self.text, block))
            if is_headed or draft.has_product() or block.start > draft.end + 200:
                yield from self._finished(draft, item)
                draft = _Draft()
            if (headed := _HEADED.match(self.text, block.start, block.end)) and headed["item"].lower() not in {
                "step",
                "part",
                "stage",
                "method",
            }:
                item = headed["item"].lower(), headed["number"]
            for sentence in group if is_recipe else ():
                steps, substances = self._read(sentence, draft)
                if draft.has_product() and any(
                    is_fed(self.text, s, amounts) and steps[i].action in {"add", "dissolve", "stir", "heat", "mix"}
                    for s, amounts, i in substances
                ):
                    yield from self._finished(draft, item)
                    draft = _Draft()
                if steps and (
                    draft.steps
                    or measures.amounts(self.text, sentence.start, sentence.end)
                    or any(s.is_product for s, _, _ in substances)
                ):
                    draft.substances += [(s, amounts, index + len(draft.steps)) for s, amounts, index in substances]
                    draft.steps += steps
                    draft.end = sentence.end
        yield from self._finished(draft, item)

    def _read(
        self, sentence: Sentence, draft: _Draft
    ) -> tuple[list[Step], list[tuple[Substance, tuple[Amount, ...], int]]]:
        text, start = self.text, sentence.start
        data = self._data[max(0, bisect_left(self._data, (Span(start, 0), 0)) - 1) :][:12]
        if data and data[0][0].start < start < data[0][0].end:
            return [], []
        end = min(
            [sentence.end, *(span.start for span, _ in data if span.start >= start and span.end - span.start > 40)]
        )
        substances = self._substances(start, end)
        masked = list(_BRACKETS.sub(lambda found: "_" * len(found[0]), text[start:end]))
        outside = [
            s
            for s in substances
            if s.is_product
            or masked[s.span.start - start] != "_"
            or masked[min(s.span.end, end) - start - 1] != "_"
            or text[s.span.start] in "([{"
        ]
        for substance in outside:
            masked[substance.span.start - start : substance.span.end - start] = "_" * len(substance.span.of(text))
        known = (
            c.value
            for step in reversed(draft.steps[-20:])
            for c in step.conditions
            if c.kind == "temperature" and c.value
        )
        steps = find_steps(text, "".join(masked), start, end, self.words, next(known, None))
        starts = [step.clause.start for step in steps]
        pairs = zip(outside, measured(text, outside, start, end), strict=True) if steps else ()
        return steps, [
            (substance, amounts, bisect_right(starts, substance.span.start) - 1) for substance, amounts in pairs
        ]

    def _substances(self, start: int, end: int) -> list[Substance]:
        unnamed = (
            Mention(
                *found.span(),
                "",
                self._made.get(
                    ((found["source"] or found["item"] or "").lower(), found["which"] or found["number"] or "")
                ),
            )
            for found in _UNNAMED.finditer(self.text, start, end)
        )
        candidates = [*_within(self.products, start, end), *_within(self.named, start, end), *unnamed]
        found: list[Substance] = []
        for mention in sorted(candidates, key=lambda m: (m.start, m.type != "PRODUCT", -m.end)):
            structure = self.compounds[mention.compound].structure if mention.compound is not None else None
            substance = Substance(
                Span(mention.start, min(end, mention.end)),
                min(end, mention.end),
                mention.compound,
                structure,
                mention.type == "PRODUCT",
            )
            if (
                not found
                or mention.start > found[-1].end + 2
                or (mention.type != "LABEL" and mention.start >= found[-1].end)
            ):
                found.append(substance)
            elif mention.type == "LABEL":  # the label of what was just named, which says more than "amide" does
                is_closed = self.text[mention.end : mention.end + 1] == ")" and self.text[mention.start - 1] == "("
                found[-1] = found[-1]._replace(
                    end=max(found[-1].end, min(end, mention.end + is_closed)),
                    compound=mention.compound,
                    structure=structure,
                )
        return found

    def _finished(self, draft: _Draft, item: tuple[str, str] | None) -> Iterator[Recipe]:
        feeds = [False] * len(draft.steps)
        for substance, amounts, index in draft.substances:
            feeds[index] |= is_fed(self.text, substance, amounts)
        is_measured = len(draft.steps) > 1 and any(amounts for _, amounts, _ in draft.substances)
        # "3 was prepared from 2" is a recipe too, if a bare one.
        if not is_measured and not (
            len(draft.substances) > 1 and any(s.is_product and s.structure for s, _, _ in draft.substances)
        ):
            return
        steps, span = with_phases(draft.steps, feeds), Span(draft.steps[0].clause.start, draft.end)
        members = [
            participant(self.text, substance, amounts, steps[index]) for substance, amounts, index in draft.substances
        ]
        stated = [
            outcome
            for outcome, _ in find_outcomes(self.text, steps[-1].clause.start, min(len(self.text), span.end + 80))
            if outcome.kind == "yield"
        ]
        # An anonymous product, "yellow crystals", is whichever compound the yield or the data after it belong to.
        after = [pairs[bisect_left(pairs, (steps[-1].clause, 0)) :][:1] for pairs in (self._yields, self._data)]
        owner = next((index for pairs in after for place, index in pairs if place.start < span.end + 120), None)
        made = [p for p in members if p.role == "product"]
        if made and made[-1].compound is None and owner is not None:
            members[members.index(made[-1])] = replace(made[-1], compound=owner)
        elif not made and owner is not None:
            phrase = next(
                (c.span for step in reversed(steps) for c in reversed(step.conditions) if c.kind == "Objects"),
                steps[-1].span,
            )
            members.append(Participant(phrase, "product", owner))
        value = stated[0].value if stated and (made or owner is not None) and len(made) < 2 else Interval(None, None)
        recipe = Recipe(span, tuple(steps), tuple(members), value.middle if value else None)
        if item and recipe.having("product"):
            self._made[item] = recipe.having("product")[-1].compound
        yield recipe
