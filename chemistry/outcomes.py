"""Gives yields, appearances and excesses to their compounds.

Unlike spectra, they turn up in any prose, so they never decide whose data a passage is. They follow that decision.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from chemlore.chemistry import cues
from chemlore.chemistry.cues import Topic
from chemlore.chemistry.descriptions import REACTION, Description
from chemlore.chemistry.model import Property
from chemlore.chemistry.passages import Passages, Sentence
from chemlore.chemistry.properties import find_outcomes
from chemlore.chemistry.referents import Referent
from chemlore.chemistry.respectively import shares_out

_OF_A_REAGENT = re.compile(r"\b(?:was|were|is|are) (?:then |\w+ly )?(?:added|dissolved|suspended|treated|stirred)\b")
_NOUN = re.compile(r"(?<=[,;] )[Yy]ield\b|(?<=\()yield\b")
_QUOTED = re.compile(r"[Ll]it\.|[Rr]eported|quantum|[Ff]luoresc")


def add_outcomes(
    passages: Passages, descriptions: list[Description], topics: list[Topic], products: list[Referent]
) -> list[Description]:
    """Adds to each description those in its own passage, and describes the rest that have a product."""
    starts = [description.reports[0].span.start for description in descriptions]
    ends = [description.reports[-1].span.end for description in descriptions]
    topic_starts, product_starts = [topic.start for topic in topics], [product.start for product in products]
    claimed: dict[tuple[int, str], Property] = {}
    of_product = set[tuple[int, str]]()
    loose: dict[tuple[object, ...], Description] = {}
    for sentence in passages.sentences:
        own = products[bisect_left(product_starts, sentence.start) : bisect_left(product_starts, sentence.end)]
        for outcome in _in_sentence(passages, sentence, has_product=bool(own)):
            position, index = outcome.span.start, bisect_right(ends, outcome.span.start)
            if index < len(starts) and any(r.span.start <= position < r.span.end for r in descriptions[index].reports):
                continue  # the height of a peak
            topic = next(
                (t for t in reversed(topics[: bisect_right(topic_starts, position)][-5:]) if position < t.end), None
            )
            product = _nearest(passages.text, own, position)
            # It may trail the data, stand among them, or lead up to them.
            if (
                index
                and not own
                and not _is_break(passages, ends[index - 1], position, topic)
                and position - ends[index - 1] < 150
                and (index - 1, outcome.kind) not in claimed
            ):
                claimed[index - 1, outcome.kind] = outcome
            elif index < len(starts) and _leads_to(passages, outcome, product, own, descriptions[index], topic):
                # Of several, the last is the purest, unless only an earlier one is said to be the product's.
                if product or (index, outcome.kind) not in of_product:
                    claimed[index, outcome.kind] = outcome
                of_product |= {(index, outcome.kind)} if product else set()
            elif product or (topic and topic.referent):
                description = loose.setdefault((product, topic), Description(product, topic, sentence.block, True))
                description.reports = [*(r for r in description.reports if r.kind != outcome.kind), outcome]  # type: ignore[union-attr]
    for (index, _), outcome in claimed.items():
        descriptions[index].outcomes.append(outcome)
    # An appearance with no value beside it may be of anything in the flask.
    return [d for d in loose.values() if any(isinstance(r, Property) and r.value for r in d.reports)]


def _in_sentence(passages: Passages, sentence: Sentence, *, has_product: bool) -> Iterator[Property]:
    if sentence.block.kind != "paragraph" or shares_out(passages.text, sentence.start, sentence.end):
        return
    text, (start, end, *_) = passages.text, sentence
    found = sorted(find_outcomes(text, start, end), key=lambda pair: pair[0].span)
    verb = cues.PRODUCING.search(text, start, end) if found else None
    for outcome, is_stated in found:
        before = text[max(start, outcome.span.start - 25) : outcome.span.start]
        after_verb = verb and verb.start() < outcome.span.start
        # White solid (1.2 g, 85%). White solid, yield 85%.
        is_bare = (not verb or _NOUN.match(text, verb.start())) and not _OF_A_REAGENT.search(text, start, end)
        is_result = after_verb or ((has_product or is_bare) and not _OF_A_REAGENT.search(text, outcome.span.end, end))
        if (is_stated or is_result) and not _QUOTED.search(before):
            yield outcome


def _nearest(text: str, products: list[Referent], position: int) -> Referent | None:
    """The one before it, unless it is that of the next: gave 1.2 g (85%) of 3."""
    following = next((product for product in products if product.start >= position), None)
    before = [product for product in products if product.start < position]
    if following and (not before or re.fullmatch(r"[^,;]{0,25} of [a-z -]{0,30}", text[position : following.start])):
        return following
    return before[-1] if before else None


def _is_break(passages: Passages, start: int, end: int, topic: Topic | None) -> bool:
    return bool((topic and topic.start > start) or REACTION.search(passages.text, start, end))


def _leads_to(
    passages: Passages,
    outcome: Property,
    product: Referent | None,
    others: list[Referent],
    description: Description,
    topic: Topic | None,
) -> bool:
    first, owner = description.reports[0].span.start, description.owner
    if outcome.span.start >= first:
        return True
    if (
        product
        and owner
        and product != owner
        and (len(others) > 1 or (product.label and owner.label and product.label != owner.label))
    ):
        return False
    is_near = first - outcome.span.end < 700 and not REACTION.search(passages.text, outcome.span.end, first)
    return is_near and topic == description.topic
