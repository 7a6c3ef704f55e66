"""RMRS in the anchored encoding (Copestake 2003): predications that share a label are conjoined.

Variables are written as in DELPH-IN tools, a sort and a number: `x3`, `e2`, `h1`. A predicate is `_lemma_pos` or
`_lemma_pos_sense` if it comes from a word, and has no leading underscore if it comes from the grammar.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

TOP = "h0"


class Predication(NamedTuple):
    """Its anchor is its position in the RMRS."""

    label: str
    predicate: str
    variable: str
    start: int
    end: int

    @property
    def lemma(self) -> str:
        return _parts(self.predicate)[0]

    @property
    def pos(self) -> str | None:
        return _parts(self.predicate)[1]


@lru_cache(maxsize=20_000)
def _parts(predicate: str) -> tuple[str, str | None]:
    parts = predicate.split("_")
    return (predicate, None) if parts[0] else (parts[1], parts[2] if parts[2:] else None)


class Argument(NamedTuple):
    role: str  # ARG1 to ARG4, RSTR, BODY, L-INDEX, R-INDEX, or CARG, whose value is a string and not a variable
    anchor: int
    value: str


class Qeq(NamedTuple):
    hole: str
    label: str


class Rmrs(Struct, frozen=True, array_like=True):
    """The meaning of one sentence. A `named` predication is tied to its molecule by its span."""

    start: int
    end: int
    predications: tuple[Predication, ...]
    arguments: tuple[Argument, ...]
    qeqs: tuple[Qeq, ...]

    def roles(self) -> defaultdict[int, list[tuple[str, str]]]:
        """(role, value) for each argument, by anchor."""
        found = defaultdict(list)
        for role, anchor, value in self.arguments:
            found[anchor].append((role, value))
        return found

    def variables(self) -> set[str]:
        """With its labels and holes."""
        values = (value for role, _, value in self.arguments if role != "CARG")
        return {TOP, *values}.union(*((ep.label, ep.variable) for ep in self.predications), *self.qeqs)

    def free_number(self) -> int:
        return max(int(variable[1:]) for variable in self.variables()) + 1

    def renamed(self, name: Callable[[str], str]) -> Self:
        return type(self)(
            self.start,
            self.end,
            tuple(ep._replace(label=name(ep.label), variable=name(ep.variable)) for ep in self.predications),
            tuple(dict.fromkeys(a if a.role == "CARG" else a._replace(value=name(a.value)) for a in self.arguments)),
            tuple(dict.fromkeys(Qeq(name(hole), name(label)) for hole, label in self.qeqs)),
        )

    def with_top(self, top: str) -> Self:
        """From a source whose top is another hole than `TOP`, or is a label."""
        is_label = any(ep.label == top for ep in self.predications)
        names = {TOP: f"h{self.free_number()}"} if is_label else {TOP: top, top: TOP}
        own = self.renamed(lambda variable: names.get(variable, variable))
        return replace(own, qeqs=(Qeq(TOP, names.get(top, top)), *own.qeqs)) if is_label else own
