"""Attributes: CML's own, and those in our namespace for what CML has no place for, such as a fact's source."""

import math

from chemlore.cml.molecules import NAMESPACES
from chemlore.documents.characters import printable
from chemlore.documents.document import Span
from chemlore.documents.markup import Element

_LORE = f"{{{NAMESPACES['lore']}}}"


def attributes(**values: object) -> dict[str, str]:
    return {k: f"{v:.10g}" if isinstance(v, float) else printable(str(v)) for k, v in values.items() if v is not None}


def notes(**values: object) -> dict[str, str]:
    return {_LORE + name: value for name, value in attributes(**values).items()}


def source(span: Span, text: str | None = None) -> dict[str, str]:
    return notes(start=span.start, end=span.end, text=text and span.of(text))


def noted(element: Element, name: str) -> str | None:
    value: str | None = element.get(_LORE + name)
    return value


def number(printed: str | None) -> float | None:
    try:
        return value if math.isfinite(value := float(printed or "")) else None
    except ValueError:
        return None
