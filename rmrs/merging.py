"""One RMRS from two analyses of the same text."""

from typing import NamedTuple

from chemlore.rmrs.model import TOP, Argument, Predication, Qeq, Rmrs
from chemlore.rmrs.underspecification import common_predicate, common_role, common_sort


class Merged(NamedTuple):
    rmrs: Rmrs
    clashes: list[str]  # what the shallower analysis said, and the deeper one rules out


class Equivalence:
    """Variables that are one. A set takes the number of the first that was joined, and the narrowest sort."""

    def __init__(self) -> None:
        self._parents: dict[str, str] = {}
        self._sorts: dict[str, str] = {}

    def name(self, variable: str) -> str:
        root = self._root(variable)
        return self._sorts.get(root, root[0]) + root[1:]

    def join(self, one: str, other: str) -> bool:
        """False if their sorts forbid it."""
        if not (sort := common_sort(self.name(one)[0], self.name(other)[0])):
            return False
        first, second = self._root(one), self._root(other)
        self._parents[second], self._sorts[first] = first, sort
        return True

    def _root(self, variable: str) -> str:
        while self._parents.get(variable, variable) != variable:
            variable = self._parents[variable]
        return variable


def compatible(one: Rmrs, other: Rmrs) -> bool:
    """Whether some RMRS says all that both do."""
    return not merge(one, other).clashes


def merge(deeper: Rmrs, shallower: Rmrs) -> Merged:
    """Predications are the same if their spans overlap and their predicates and sorts agree. The rest are all kept."""
    offset = deeper.free_number()
    shallower = shallower.renamed(lambda v: v if v == TOP else f"{v[0]}{int(v[1:]) + offset}")
    same, clashes, predications = Equivalence(), list[str](), list(deeper.predications)
    # No two nouns, verbs or names of the deeper analysis may be made one.
    heads = {ep.variable for ep in deeper.predications if ep.pos in {"n", "v"} or ep.predicate == "named"}

    def equate(own: str, other: str) -> bool:
        names = {same.name(own), same.name(other)}
        return len(names) == 1 or (not names <= {same.name(head) for head in heads} and same.join(own, other))

    anchors = _pair(deeper, shallower)
    for number, ep in enumerate(shallower.predications):
        if number not in anchors:
            anchors[number] = len(predications)
            predications.append(ep)
            continue
        own = predications[anchors[number]]
        predications[anchors[number]] = own._replace(predicate=common_predicate(own.predicate, ep.predicate) or "")
        same.join(own.label, ep.label)
        if not equate(own.variable, ep.variable):
            clashes.append(f"the variable of {ep.predicate}")

    roles = deeper.roles()
    for role, number, value in shallower.arguments:
        known = roles[anchors[number]]
        # An underspecified role may be one that is not yet filled, unless it has the very same value.
        rivals = [(r, v) for r, v in known if r == role and (r[-1].isdigit() or r[:3] != "ARG") and r[-2] != "-"]
        alike = [
            (r, v) for r, v in known if role != "CARG" and common_role(r, role) and same.name(v) == same.name(value)
        ]
        if alike:
            known[known.index(alike[0])] = (common_role(alike[0][0], role) or role, alike[0][1])
        elif not rivals:
            known.append((role, value))
        elif not (rivals[0][1].lower() == value.lower() if role == "CARG" else equate(rivals[0][1], value)):
            clashes.append(f"{role} of {shallower.predications[number].predicate}")

    qeqs = list(deeper.qeqs)
    for hole, label in shallower.qeqs:
        targets = {same.name(target) for h, target in qeqs if same.name(h) == same.name(hole)}
        if targets - {same.name(label)} and label in {ep.label for ep in shallower.predications}:
            clashes.append("a scope")
        else:
            qeqs.append(Qeq(hole, label))
    arguments = tuple(Argument(role, anchor, value) for anchor in sorted(roles) for role, value in roles[anchor])
    start, end = min(deeper.start, shallower.start), max(deeper.end, shallower.end)
    return Merged(Rmrs(start, end, tuple(predications), arguments, tuple(qeqs)).renamed(same.name), clashes)


def _pair(deeper: Rmrs, shallower: Rmrs) -> dict[int, int]:
    """For each anchor of the shallower, its anchor in the deeper. Of several, the likest, and then a phrase's head."""
    candidates = sorted(
        (own.predicate != ep.predicate, abs(own.end - ep.end), abs(own.start - ep.start), anchor, number)
        for anchor, own in enumerate(deeper.predications)
        for number, ep in enumerate(shallower.predications)
        if _may_be(own, ep)
    )
    pairs: dict[int, int] = {}
    for *_, anchor, number in candidates:
        if number not in pairs and anchor not in pairs.values():
            pairs[number] = anchor
    return pairs


def _may_be(one: Predication, other: Predication) -> bool:
    overlaps = (one.start < other.end and other.start < one.end) or (one.start, one.end) == (other.start, other.end)
    return overlaps and bool(
        common_predicate(one.predicate, other.predicate) and common_sort(one.variable[0], other.variable[0])
    )
