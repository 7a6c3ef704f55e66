"""RMRS as the XML of rmrs.dtd, which has no anchors: each predication has its own label, and `ing` conjoins two."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree
from lxml.builder import E

from chemlore.documents.characters import printable
from chemlore.documents.errors import InputError
from chemlore.rmrs.merging import Equivalence
from chemlore.rmrs.model import TOP, Argument, Predication, Qeq, Rmrs

_FRESH_LABELS = 10_001  # as the LKB numbers them


def to_element(rmrs: Rmrs, ident: str, text: str) -> etree._Element:
    labels: list[str] = []
    groups = []
    first: dict[str, int] = {}
    fresh = max(_FRESH_LABELS, rmrs.free_number())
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
    parts = zip(("lemma", "pos", "sense"), printable(predicate[1:]).split("_", 2), strict=False)
    return E.realpred({"lemma": "", "pos": "u", **dict(parts)})


def _label(handle: str) -> object:
    return E.label(vid=handle[1:])


def _variable(variable: str) -> object:
    return E.var(sort=variable[0] if variable[0] in "exh" else "u", vid=variable[1:])


def read_xml(path: str | Path) -> Iterator[Rmrs]:
    """Each `rmrs` of a file, with or without anchors. An argument of no predication is left out."""
    try:
        yield from map(from_element, etree.parse(path).iter("rmrs"))
    except (etree.XMLSyntaxError, ValueError) as error:
        raise InputError(path, f"not RMRS XML: {error}") from None


def from_element(element: etree._Element) -> Rmrs:
    eps = [ep for ep in element.iterfind("ep") if ep.find("var") is not None]
    predications = tuple(
        Predication(_name(ep.find("label")), _read_predicate(ep), _name(ep.find("var")), *_span(ep)) for ep in eps
    )
    # Where a tool lets predications share a label with no anchors, the first has the arguments.
    anchors = {_anchor(ep): number for number, ep in reversed(list(enumerate(eps)))}
    arguments = tuple(
        Argument(
            rarg.findtext("rargname", "ARG").strip().upper(),
            anchors[_anchor(rarg)],
            rarg.findtext("constant", "") if rarg.find("var") is None else _name(rarg.find("var")),
        )
        for rarg in element.iterfind("rarg")
        if _anchor(rarg) in anchors and (rarg.find("var") is not None or rarg.findtext("rargname") == "CARG")
    )
    qeqs = tuple(Qeq(_name(hcons.find("hi/*")), _name(hcons.find("lo/*"))) for hcons in element.iterfind("hcons"))
    groups = Equivalence()
    for ing in element.iterfind("ing"):
        groups.join(_name(ing.find("ing-a/*")), _name(ing.find("ing-b/*")))
    rmrs = Rmrs(*_span(element), predications, arguments, qeqs).renamed(groups.name)
    return rmrs.with_top(groups.name(_name(element.find("label"))))


def _read_predicate(ep: etree._Element) -> str:
    if (real := ep.find("realpred")) is None:
        return ep.findtext("gpred", "").strip().lower().removesuffix("_rel")
    parts = real.get("lemma", "").replace("_", "+"), real.get("pos", "u"), real.get("sense")
    return "_" + "_".join(part.lower() for part in parts if part is not None)


def _anchor(element: etree._Element) -> str:
    return _name(element.find("label" if element.find("anchor") is None else "anchor"))


def _name(element: etree._Element | None) -> str:
    if element is None:
        raise ValueError("a label or variable is missing")
    return f"{element.get('sort', 'h').replace('l', 'h')[:1] or 'u'}{int(element.get('vid', ''))}"


def _span(element: etree._Element) -> tuple[int, int]:
    return int(element.get("cfrom", -1)), int(element.get("cto", -1))
