"""The compounds of a document, each with its own data, and the mentions that point at them."""

import re
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from chemlore.chemistry import cues, lexicon
from chemlore.chemistry.attachment import attach, attach_outcomes
from chemlore.chemistry.descriptions import describe
from chemlore.chemistry.labels import Labels
from chemlore.chemistry.model import Compound, Mention
from chemlore.chemistry.outcomes import add_outcomes
from chemlore.chemistry.passages import Passages
from chemlore.chemistry.referents import Referent, read_referent
from chemlore.chemistry.repairs import clean
from chemlore.chemistry.respectively import shared_out
from chemlore.chemistry.tables import tabulated
from chemlore.chemistry.vocabulary import pattern
from chemlore.documents.document import Span

# Part of a longer description: "Boc-protected glycine" is not glycine.
_MODIFIED = re.compile(r"(?:[a-z]-(?:[a-z]+ed|containing|bearing)|substituted|protected|functionali[sz]ed) $")
# Part of a name is another compound. These show that the recogniser stopped short, or started late.
_PART_BEFORE = re.compile(rf"\w|[(\[{{]\w+[-,)]\S|-[\d(\[]|[)\]]-?\w| {pattern('name ending')}\b")
_PART_AFTER = re.compile(r"(?:\w|[\d)\]]-|\d,|[)\]]|[a-z]yl )$")
_CLASS_AND_LABEL = re.compile(
    rf"\b{pattern('class')} \(?(\d{{1,3}}[a-z]?)(?![\w%-]|[.,]\d| ?(?:m?[gL]|mmol|%)\b)", re.I
)


class Found(NamedTuple):
    compounds: tuple[Compound, ...]
    mentions: tuple[Mention, ...]
    products: list[Mention]  # what each recipe is said to give


def find_compounds(passages: Passages) -> Found:
    """Compounds that carry data come first, in the order of the text; then those that are only mentioned."""
    topics, products = cues.topics(passages), list(cues.products(passages))
    named = {span: _referent(passages, span) for span in passages.mentions}
    labels = Labels([topic.referent for topic in topics if topic.referent], [*products, *named.values()])
    register, title = _Register(), cues.title_topic(passages)
    descriptions = describe(passages, topics, products)
    unmeasured = add_outcomes(passages, descriptions, topics, products)
    for compound in *attach(descriptions, labels, title), *attach_outcomes(unmeasured, labels):
        register.add(compound)
    for referent, reports in *tabulated(passages), *shared_out(passages):
        register.add(replace(labels.identify(referent), reports=tuple(reports)))
    mentions = tuple(
        Mention(*span, passages.types[span], register.add(labels.identify(referent)))
        for span, referent in named.items()
    )
    made, starts = [], [topic.start for topic in topics]
    for product in (product for product in products if product.name or product.label or product.is_title):
        above = (
            t.referent for t in reversed(topics[: bisect_right(starts, product.start)][-5:]) if product.start < t.end
        )
        meant = next(above, title) if product.is_title and not product.label else product
        made.append(
            Mention(product.start, product.end, "PRODUCT", register.add(labels.identify(meant)) if meant else None)
        )
    return Found(register.compounds(), mentions, made)


def find_labels(passages: Passages, compounds: tuple[Compound, ...]) -> tuple[Mention, ...]:
    """Uses of the compounds' labels on their own: bold, or after a noun such as "compound"."""
    counts = Counter(compound.label for compound in compounds)
    indices = {compound.label: i for i, compound in enumerate(compounds) if counts[compound.label] == 1}
    spans = {*passages.bold.values(), *(Span(*found.span(1)) for found in _CLASS_AND_LABEL.finditer(passages.text))}
    return tuple(
        Mention(*span, "LABEL", indices[label])
        for span in sorted(spans)
        if (label := span.of(passages.text)) in indices and not passages.mentions_in(*span)
    )


def _referent(passages: Passages, mention: Span) -> Referent:
    """What the mention stands for, given the words around it."""
    referent = read_referent(passages, mention.start, passages.sentence_at(mention.start).end)
    before, after = max(0, mention.start - 30), _PART_BEFORE.match(passages.text, mention.end)
    is_listed = lexicon.reagent(mention.of(passages.text))  # ethanol-water; ether layer
    if _MODIFIED.search(passages.text, before, mention.start) or (
        not is_listed and (after or _PART_AFTER.search(passages.text, before, mention.start))
    ):
        return Referent(*mention, label=referent.label if referent else None)
    if referent and (referent.label or not referent.name):
        return referent
    return Referent(*mention, clean(mention.of(passages.document.text)))


class _Register:
    """One entry for each structure and label. Two labels keep two entries, as isomers whose names do not differ."""

    def __init__(self) -> None:
        self._entries: list[Compound] = []
        self._indices: dict[tuple[object, ...], int] = {}

    def add(self, compound: Compound) -> int | None:
        """Its index. A compound with neither structure nor data is not entered, but may be found by its label."""
        identity = compound.structure.inchikey if compound.structure else compound.label or compound.name
        key = (identity or compound.span, compound.label)
        index = self._indices.get(key if compound.label else key[:1])
        if index is None and compound.label and not compound.reports:
            index = self._indices.get((compound.label,) if not compound.structure else (key[0], None))
        if index is not None:
            entry = self._entries[index]
            self._entries[index] = replace(
                entry, label=entry.label or compound.label, reports=entry.reports + compound.reports
            )
        elif compound.structure or compound.reports:
            index = len(self._entries)
            self._entries.append(compound)
        if index is not None:
            for alias in key, key[:1], (compound.label,):
                self._indices.setdefault(alias, index)
        return index

    def compounds(self) -> tuple[Compound, ...]:
        return tuple(self._entries)
