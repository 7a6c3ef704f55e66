"""The scope readings of an RMRS: the ways to plug its holes with labels, so that it becomes one formula."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice

from chemlore.rmrs.model import TOP, Rmrs

Plugging = dict[str, str]  # a label for each hole
_Partial = tuple[Plugging, frozenset[str]]  # and the labels that are still to be placed

_MOST_TRIALS = 200_000


def readings(rmrs: Rmrs, limit: int = 1000) -> Iterator[Plugging]:
    """Lazily, since n quantifiers give about n! readings. An RMRS whose parts are not all linked has none.

    The search also ends after 200,000 trials, so that no structure can keep it busy.
    """
    solver = _Solver(rmrs)
    found = solver.plug(TOP, solver.targets.get(TOP), frozenset(), frozenset(solver.holes))
    return islice((plugging for plugging, unplaced in found if not unplaced), limit)


class _Solver:
    def __init__(self, rmrs: Rmrs) -> None:
        self.targets, self.trials = dict(rmrs.qeqs), 0
        self.holes: dict[str, list[str]] = {ep.label: [] for ep in rmrs.predications}
        self.uses: defaultdict[str, set[str]] = defaultdict(set)
        self.quantifiers: dict[str, tuple[str, str]] = {}  # the variable and body of each
        roles = rmrs.roles()
        for anchor, ep in enumerate(rmrs.predications):
            values = [value for role, value in roles[anchor] if role != "CARG"]
            self.holes[ep.label] += [value for value in values if value[0] == "h"]
            if body := dict(roles[anchor]).get("BODY"):
                self.quantifiers[ep.label] = ep.variable, body
            else:
                self.uses[ep.label].update([ep.variable, *values])
        self.bindable = {variable for variable, _ in self.quantifiers.values()}
        self.beneath = cache(self._beneath)

    def plug(
        self, hole: str, target: str | None, bound: frozenset[str], unplaced: frozenset[str]
    ) -> Iterator[_Partial]:
        """With its target, or with a quantifier whose body then has that target."""
        floating = [] if hole in self.holes else [label for label in self.quantifiers if label in unplaced]
        within = self.beneath(target).union(*map(self.beneath, floating))
        outside = self._free(unplaced - within, bound)
        choices = dict.fromkeys([target, *(q for q in floating if self.quantifiers[q][0] not in outside)])
        # Those that need no more quantifiers above them come first, so the first reading takes no search.
        for label in sorted(choices, key=lambda label: len(self._free(self.beneath(label), bound))):
            self.trials += 1
            if label is None or label not in unplaced or self.trials > _MOST_TRIALS:
                continue
            variable, body = self.quantifiers.get(label, ("", ""))
            inside = bound | {variable}
            if self.uses[label] & self.bindable <= inside:
                below = [(h, target if h == body else self.targets.get(h, h)) for h in self.holes[label]]
                for plugging, rest in self._plug_all(below, inside, unplaced - {label}):
                    if not any(variable in self.uses[other] for other in rest):
                        yield (plugging if hole == label else {hole: label, **plugging}), rest

    def _free(self, labels: frozenset[str], bound: frozenset[str]) -> set[str]:
        """The variables that these use, and that need a quantifier from elsewhere."""
        own = {self.quantifiers[label][0] for label in labels if label in self.quantifiers}
        return set[str]().union(*(self.uses[label] for label in labels)) & self.bindable - bound - own

    def _plug_all(
        self, holes: list[tuple[str, str | None]], bound: frozenset[str], unplaced: frozenset[str]
    ) -> Iterator[_Partial]:
        if not holes:
            yield {}, unplaced
            return
        for first, rest in self.plug(*holes[0], bound, unplaced):
            for others, left in self._plug_all(holes[1:], bound, rest):
                yield first | others, left

    def _beneath(self, label: str | None) -> frozenset[str]:
        """The labels that the constraints put at or under this one."""
        found, waiting = set(), [label or ""]
        while waiting:
            if (label := waiting.pop()) in self.holes and label not in found:
                found.add(label)
                waiting += [self.targets.get(hole, hole) for hole in self.holes[label]]
        return frozenset(found)
