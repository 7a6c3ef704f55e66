"""Whether one RMRS says no more than another: the basis of semantic search."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product

from chemlore.rmrs.model import Predication, Rmrs
from chemlore.rmrs.underspecification import common_predicate, common_role, common_sort

Binding = Mapping[str, str]


def same_or_broader(general: Predication, specific: Predication) -> bool:
    return common_predicate(general.predicate, specific.predicate) == specific.predicate


def subsumes(general: Rmrs, specific: Rmrs) -> bool:
    return next(embeddings(general, specific), None) is not None


def embeddings(
    general: Rmrs,
    specific: Rmrs,
    covers: Callable[[Predication, Predication], bool] = same_or_broader,
    stands_for: Callable[[str], Iterable[str]] = lambda variable: (variable,),
) -> Iterator[tuple[int, ...]]:
    """Each way to find `general` within `specific`, as the anchor that each of its predications is found at.

    An argument of `specific` may be read as any variable that it `stands_for`.
    """
    wanted, given = general.roles(), specific.roles()
    candidates = [[a for a, ep in enumerate(specific.predications) if covers(own, ep)] for own in general.predications]

    def extend(anchors: tuple[int, ...], binding: Binding) -> Iterator[tuple[int, ...]]:
        if len(anchors) == len(candidates):
            if _scopes_hold(general, specific, binding):
                yield anchors
            return
        own, arguments = general.predications[len(anchors)], wanted[len(anchors)]
        # Its own place first, which is right wherever one RMRS was made from the other.
        for anchor in sorted(candidates[len(anchors)], key=lambda a: specific.predications[a][3:] != own[3:]):
            ep, roles = specific.predications[anchor], given[anchor]
            if anchor in anchors or any(argument not in roles for argument in arguments if argument[0] == "CARG"):
                continue
            choices = [
                [(variable, v) for r, value in roles if common_role(role, r) == r for v in stands_for(value)]
                for role, variable in arguments
                if role != "CARG"
            ]
            for pairs in product(*choices):
                if wider := _bind(binding, [(own.label, ep.label), (own.variable, ep.variable), *pairs]):
                    yield from extend((*anchors, anchor), wider)

    return extend((), {}) if all(candidates) else iter(())


def _bind(binding: Binding, pairs: Iterable[tuple[str, str]]) -> Binding | None:
    wider = dict(binding)
    fits = all(wider.setdefault(own, v) == v and common_sort(own[0], v[0]) == v[0] for own, v in pairs)
    return wider if fits else None


def _scopes_hold(general: Rmrs, specific: Rmrs, binding: Binding) -> bool:
    """A hole that no argument binds, such as the top, may be any."""
    return all(
        any(binding.get(hole, h) == h and binding.get(label, target) == target for h, target in specific.qeqs)
        for hole, label in general.qeqs
    )
