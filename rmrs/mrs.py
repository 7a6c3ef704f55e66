"""To and from PyDelphin's MRS, in which a deep grammar such as the ERG gives its analyses."""

from delphin.codecs import simplemrs
from delphin.lnk import Lnk
from delphin.mrs import EP, MRS, HCons

from chemlore.rmrs.model import TOP, Argument, Predication, Qeq, Rmrs


def from_mrs(mrs: MRS, offset: int = 0) -> Rmrs:
    """`offset` is where the sentence starts in its document. Variables' properties, such as tense, are left out."""
    unused = max((int(variable[1:]) for variable in mrs.variables), default=0) + 1
    predications = tuple(
        Predication(
            ep.label,
            ep.predicate,
            ep.iv or f"u{unused + anchor}",
            *(edge + offset if edge >= 0 else -1 for edge in (ep.cfrom, ep.cto)),
        )
        for anchor, ep in enumerate(mrs.rels)
    )
    arguments = tuple(
        Argument(role, anchor, value)
        for anchor, ep in enumerate(mrs.rels)
        for role, value in ep.args.items()
        if role != "ARG0"
    )
    start, end = min((ep.start for ep in predications), default=-1), max((ep.end for ep in predications), default=-1)
    rmrs = Rmrs(start, end, predications, arguments, tuple(Qeq(hcons.hi, hcons.lo) for hcons in mrs.hcons))
    return rmrs.with_top(mrs.top or TOP)


def to_mrs(rmrs: Rmrs) -> MRS:
    """As underspecified as the RMRS is. An MRS has one value for each role, so of two the first is kept."""
    roles, main = rmrs.roles(), dict(rmrs.qeqs).get(TOP)
    rels = [
        EP(ep.predicate, ep.label, {"ARG0": ep.variable, **dict(roles[anchor][::-1])}, Lnk.charspan(ep.start, ep.end))
        for anchor, ep in enumerate(rmrs.predications)
    ]
    heads = sorted((ep for ep in rmrs.predications if ep.label == main), key=lambda ep: ep.pos != "v")
    return MRS(TOP, heads[0].variable if heads else None, rels, [HCons.qeq(*qeq) for qeq in rmrs.qeqs])


def to_simplemrs(rmrs: Rmrs) -> str:
    return str(simplemrs.encode(to_mrs(rmrs)))
