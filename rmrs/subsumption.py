"""Whether one RMRS says no more than another: the basis of semantic search."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product

from chemlore.rmrs.model import Predication, Rmrs

Binding = Mapping[str, str]

_SORTS = {"u": "uipexh", "i": "iex", "p": "pxh"}  # the underspecified sorts, and what each may become


def same_or_broader(general: Predication, specific: Predication) -> bool:
    """`_wash` is broader than `_wash_v`, and that than `_wash_v_away`."""
    return f"{specific.predicate}_".startswith(f"{general.predicate}_")


def subsumes(general: Rmrs, specific: Rmrs) -> bool:
    return next(embeddings(general, specific), None) is not None


def embeddings(
    general: Rmrs,
    specific: Rmrs,
    covers: Callable[[Predication, Predication], bool] = same_or_broader,
    stands_for: Callable[[str], Iterable[str]] = lambda variable: (variable,),
) -> Iterator[tuple[int, ...]]:
    """Each way to find `general` within `specific`, as the anchor that each of its predications is found at.

    The role `ARG` is any numbered role. An argument of `specific` may be read as any variable that it `stands_for`.
    """
    wanted, given = _by_anchor(general), _by_anchor(specific)
    candidates = [[a for a, ep in enumerate(specific.predications) if covers(own, ep)] for own in general.predications]

    def extend(anchors: tuple[int, ...], binding: Binding) -> Iterator[tuple[int, ...]]:
        if len(anchors) == len(candidates):
            if _scopes_hold(general, specific, binding):
                yield anchors
            return
        own, arguments = general.predications[len(anchors)], wanted[len(anchors)]
        for anchor in candidates[len(anchors)]:
            ep, roles = specific.predications[anchor], given[anchor]
            if any(argument not in roles for argument in arguments if argument[0] == "CARG"):
                continue
            choices = [
                [(variable, v) for r, value in roles if role in {r, r.rstrip("1234")} for v in stands_for(value)]
                for role, variable in arguments
                if role != "CARG"
            ]
            for pairs in product(*choices):
                if wider := _bind(binding, [(own.label, ep.label), (own.variable, ep.variable), *pairs]):
                    yield from extend((*anchors, anchor), wider)

    return extend((), {}) if all(candidates) else iter(())


def _by_anchor(rmrs: Rmrs) -> Mapping[int, list[tuple[str, str]]]:
    arguments = defaultdict(list)
    for role, anchor, value in rmrs.arguments:
        arguments[anchor].append((role, value))
    return arguments


def _bind(binding: Binding, pairs: Iterable[tuple[str, str]]) -> Binding | None:
    wider = dict(binding)
    fits = all(wider.setdefault(own, v) == v and v[0] in _SORTS.get(own[0], own[0]) for own, v in pairs)
    return wider if fits else None


def _scopes_hold(general: Rmrs, specific: Rmrs, binding: Binding) -> bool:
    """A hole that no argument binds, such as the top, may be any."""
    return all(
        any(binding.get(hole, h) == h and binding.get(label, target) == target for h, target in specific.qeqs)
        for hole, label in general.qeqs
    )
