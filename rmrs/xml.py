"""RMRS as the XML of rmrs.dtd, which has no anchors: each predication has its own label, and `ing` conjoins two."""

from lxml import etree
from lxml.builder import E

from chemlore.documents.characters import printable
from chemlore.rmrs.model import TOP, Rmrs

_FRESH_LABELS = 10_001  # as the LKB numbers them


def to_element(rmrs: Rmrs, ident: str, text: str) -> etree._Element:
    labels: list[str] = []
    groups = []
    first: dict[str, int] = {}
    fresh = _FRESH_LABELS + 10 * len(rmrs.predications)
    for anchor, predication in enumerate(rmrs.predications):
        shared = first.setdefault(predication.label, anchor) != anchor
        labels.append(f"h{fresh + anchor}" if shared else predication.label)
        if shared:
            groups.append(E.ing(E("ing-a", _variable(predication.label)), E("ing-b", _variable(labels[-1]))))
    element: etree._Element = E.rmrs(
        _label(TOP),
        *(
            E.ep(_predicate(ep.predicate), _label(label), _variable(ep.variable), cfrom=str(ep.start), cto=str(ep.end))
            for ep, label in zip(rmrs.predications, labels, strict=True)
        ),
        *(
            E.rarg(
                E.rargname(role),
                _label(labels[anchor]),
                E.constant(printable(value)) if role == "CARG" else _variable(value),
            )
            for role, anchor, value in rmrs.arguments
        ),
        *groups,
        *(E.hcons(E.hi(_variable(hole)), E.lo(_label(label)), hreln="qeq") for hole, label in rmrs.qeqs),
        cfrom=str(rmrs.start),
        cto=str(rmrs.end),
        surface=printable(text[rmrs.start : rmrs.end]),
        ident=printable(ident),
    )
    return element


def _predicate(predicate: str) -> object:
    if not predicate.startswith("_"):
        return E.gpred(f"{predicate}_rel")
    return E.realpred(dict(zip(("lemma", "pos", "sense"), printable(predicate[1:]).split("_"), strict=False)))


def _label(handle: str) -> object:
    return E.label(vid=handle[1:])


def _variable(variable: str) -> object:
    return E.var(sort=variable[0], vid=variable[1:])
