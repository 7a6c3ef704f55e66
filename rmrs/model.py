"""RMRS in the anchored encoding (Copestake 2003): predications that share a label are conjoined.

Variables are written as in DELPH-IN tools, a sort and a number: `x3`, `e2`, `h1`. A predicate is `_lemma_pos` or
`_lemma_pos_sense` if it comes from a word, and has no leading underscore if it comes from the grammar.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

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
