"""Conversions that prose reports, such as "oxidation of 3 gave the ketone 4 (85%)", by the rules of frames.tsv."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from chemlore.chemistry.model import Property
from chemlore.chemistry.properties import find_outcomes
from chemlore.documents.document import Span
from chemlore.documents.words import read_rows
from chemlore.rmrs.model import Predication, Rmrs
from chemlore.rmrs.outcomes import is_label
from chemlore.rmrs.statements import Polarity, Reading
from chemlore.rmrs.words import LEXICON, TRANSFORMING

_ROWS = list(read_rows(Path(__file__).with_name("frames.tsv")))
_FRAMES = {
    verb: (made.split(), used.split())
    for verbs, made, used in reversed(_ROWS)
    for verb in (TRANSFORMING if verbs == "*" else verbs.split())
}
_NEXT_WORD = re.compile(r" (?:\( ?)?(\d\w*)(?:(?<=\w) ?\))?")


class Conversion(NamedTuple):
    """Compounds are the spans of their names and labels."""

    verb: Span
    polarity: Polarity
    reactants: tuple[Span, ...]  # with the reagents, which prose does not tell apart
    products: tuple[Span, ...]
    yields: tuple[Property, ...]


def conversions(rmrs: Rmrs, text: str) -> Iterator[Conversion]:
    """A verb with no product, as in "3 was treated with DBU to give 4", hands its reactants to the next."""
    verbs = sorted((ep.start, a) for a, ep in enumerate(rmrs.predications) if ep.pos == "v" and ep.lemma in _FRAMES)
    if not verbs:
        return
    reading, waiting, found = Reading(rmrs, {}), list[Span](), []
    for _, anchor in verbs:
        ep = rmrs.predications[anchor]
        made, used = (
            [s for slot in slots for s in _fillers(reading, anchor, slot, text)] for slots in _FRAMES[ep.lemma]
        )
        waiting += used
        # "The synthesis of 3" says nothing of whether it was made.
        if made and not (ep.lemma in LEXICON["making"] and text[ep.end - 3 : ep.end] in {"ion", "sis"}):
            reactants = tuple(sorted({*waiting} - {*made}))
            found.append(
                Conversion(Span(ep.start, ep.end), reading.polarity(anchor), reactants, tuple(sorted({*made})), ())
            )
            waiting = []
    for conversion, end in zip(found, [*(c.verb.start for c in found[1:]), rmrs.end], strict=False):
        stated = find_outcomes(text, min(conversion.verb.start, conversion.products[0].start), end)
        yield conversion._replace(yields=tuple(value for value, _ in stated if value.kind == "yield"))


def _fillers(reading: Reading, anchor: int, slot: str, text: str) -> Iterator[Span]:
    verb = reading.predications[anchor]
    # A nominalisation's prepositions hang on its noun.
    hosts = [ep.variable for ep in reading.predications if ep.start == verb.start and ep.pos in {"n", "v"}]
    objects = [inner for host in hosts for link, inner in reading.modifiers[host] if link == f"_{slot}_p"]
    for variable in [reading.roles[anchor].get(slot), *objects]:
        members = list(reading.phrase(variable, ("_of_p",)))
        if members and members[0].lemma not in LEXICON["measurement"]:
            yield from _compounds(members, text)


def _compounds(members: Sequence[Predication], text: str) -> Iterator[Span]:
    """A name takes the label after it, wherever the parser put that."""
    done = 0
    for ep in sorted(members, key=lambda ep: ep.start):
        after = _NEXT_WORD.match(text, ep.end)
        is_labelled = after and ep.variable[0] == "x" and is_label(text, Span(*after.span(1)))
        if ep.start >= done and (ep.predicate == "named" or is_label(text, Span(ep.start, ep.end))):
            yield Span(ep.start, done := after.end() if after and is_labelled else ep.end)
        elif ep.start >= done and after and is_labelled:
            yield Span(after.start(1), done := after.end(1))
