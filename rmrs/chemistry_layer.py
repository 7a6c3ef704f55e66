"""What the chemistry layer knows of a sentence, as an RMRS to merge with the parser's.

It knows no words, so each fact hangs on a predication that may be any, and merging finds which by its span.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from chemlore.chemistry.model import Compound
from chemlore.chemistry.recipes.model import Recipe
from chemlore.documents.document import Span
from chemlore.rmrs.merging import merge
from chemlore.rmrs.model import Argument, Predication, Rmrs
from chemlore.rmrs.underspecification import ANY_PREDICATE


class _Fact(NamedTuple):
    host: Span
    sort: str
    predicate: str
    constant: str
    span: Span


def with_chemistry(
    parsed: Iterable[Rmrs],
    text: str,
    mentioned: Mapping[Span, int],
    compounds: Sequence[Compound],
    recipes: Sequence[Recipe],
) -> Iterator[Rmrs]:
    facts = sorted(_facts(text, mentioned, compounds, recipes))
    starts = [fact.host.start for fact in facts]
    for rmrs in parsed:
        own = facts[bisect_left(starts, rmrs.start) : bisect_left(starts, rmrs.end)]
        yield merge(rmrs, _layer(rmrs, own)).rmrs if own else rmrs


def _facts(
    text: str, mentioned: Mapping[Span, int], compounds: Sequence[Compound], recipes: Sequence[Recipe]
) -> Iterator[_Fact]:
    for span, index in mentioned.items():
        if structure := compounds[index].structure:
            yield _Fact(span, "x", "molecule", structure.inchikey, span)
    for recipe in recipes:
        for member in recipe.participants:
            yield _Fact(member.span, "x", "role", member.role, member.span)
            yield from (_Fact(member.span, "x", "amount", f"{a.value:g} {a.unit}", a.span) for a in member.amounts)
        for step in recipe.steps:
            yield _Fact(step.span, "i", "step", step.action, step.span)
            yield from (_Fact(step.span, "i", c.kind, c.span.of(text), c.span) for c in step.conditions if c.value)


def _layer(sentence: Rmrs, facts: Sequence[_Fact]) -> Rmrs:
    hosts = {host: n for n, host in enumerate(dict.fromkeys((fact.host, fact.sort) for fact in facts))}
    predications = [
        Predication(f"h{2 * n + 1}", ANY_PREDICATE, f"{sort}{2 * n + 2}", *span) for (span, sort), n in hosts.items()
    ]
    arguments = []
    for anchor, fact in enumerate(facts, len(hosts)):
        host = predications[hosts[fact.host, fact.sort]]
        predications.append(Predication(host.label, fact.predicate, f"e{2 * anchor + 2}", *fact.span))
        arguments += [Argument("ARG1", anchor, host.variable), Argument("CARG", anchor, fact.constant)]
    return Rmrs(sentence.start, sentence.end, tuple(predications), tuple(arguments), ())
