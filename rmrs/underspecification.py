"""The hierarchies of sorts, roles and predicates. Each function gives the broadest thing that is both, or None."""

import re
from functools import lru_cache

ANY_PREDICATE = "predsort"

_SORTS = {"u": "exh", "i": "ex", "p": "xh"}
_PARTS = {"u": "nvjrpqcx", "a": "jr", "s": "nv"}  # of speech
_RANGE = re.compile(r"ARG(?:N|(\d)(?:-(\d))?)?")


def common_sort(one: str, other: str) -> str | None:
    return _common(_SORTS, one, other)


@lru_cache(maxsize=256)
def common_role(one: str, other: str) -> str | None:
    """ARG and ARGN are any numbered role, and ARG2-4 any of those."""
    first, second = _RANGE.fullmatch(one), _RANGE.fullmatch(other)
    if one == other or not (first and second):
        return one if one == other else None
    if not (first[1] and second[1]):
        return one if first[1] else other
    low, high = max(first[1], second[1]), min(first[2] or first[1], second[2] or second[1])
    return None if low > high else f"ARG{low}" if low == high else f"ARG{low}-{high}"


@lru_cache(maxsize=20_000)
def common_predicate(one: str, other: str) -> str | None:
    """`_wash` and `_wash_u` are broader than `_wash_v`, and that than `_wash_v_away`."""
    if one == other or ANY_PREDICATE in (one, other):
        return other if one == ANY_PREDICATE else one
    if not one[:1] == other[:1] == "_":
        return None
    lemmas, parts, senses = zip(*([*name[1:].split("_", 2), "", ""][:3] for name in (one, other)), strict=True)
    part = _common(_PARTS, parts[0] or "u", parts[1] or "u")
    if lemmas[0] != lemmas[1] or not part or len({*senses} - {""}) > 1:
        return None
    return f"_{lemmas[0]}_{part}_{max(senses)}".removesuffix("_")


def _common(kinds: dict[str, str], one: str, other: str) -> str | None:
    shared = "".join(kind for kind in kinds.get(one, one) if kind in kinds.get(other, other))
    return next((name for name, members in kinds.items() if members == shared), shared or None)
