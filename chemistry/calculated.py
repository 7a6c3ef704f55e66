"""Reports that set a found value beside a calculated one: exact masses and elemental analyses.

Their parts come in every order, so they are read as a series of tokens, not by a fixed grammar.
"""

import re

from chemlore.chemistry.formulae import FORMULA, tidy
from chemlore.chemistry.model import Composition, ExactMass
from chemlore.chemistry.quantities import number
from chemlore.documents.document import Span

_HIGH_RESOLUTION = r"HR[A-Z-]{0,8} ?MS|HRM\b|[Hh]igh[ -][Rr]esolution (?:[Mm]ass|MS)|(?:[Ee]xact|[Aa]ccurate) [Mm]ass"
_CALCD = (
    r"[Cc]al(?:c(?:ul(?:at)?ed|['.]?d|\b)|d\b|\b)|CALC\w*|[Rr]equire[sd]|[Tt]heor(?:y|etical|\b)|[Ee]xpected"
    r"|[Cc]omputed"
)
_FOUND = r"[Ff]ound|FOUND|[Oo]bs(?:erved|v?d|\b)|[Mm]eas(?:ured|\b)|[Ee]xp(?:erimental|\b)|[Ff]n?d\b"
ANCHOR = (
    rf"\b(?:{_HIGH_RESOLUTION}|Anal(?:ysis)?\b|ANAL|[Ee]lem(?:ental|entary|\.) ?[Aa]nal|[Mm]icroanal|CHN|EA\b"
    rf"|(?:[Ff]ound|[Cc]alc\w*|requires)\b)"
)

_PERCENT = r"\d{1,2}[.,]\d{1,2}(?!\d)"
_TOKEN = re.compile(
    rf"(?P<both>(?:{_CALCD})\.? ?[(/] ?(?:{_FOUND})\)?|(?:{_FOUND}) ?[(/] ?(?:{_CALCD})\.?\)?)"
    rf"|\b(?P<calcd>{_CALCD})|\b(?P<found>{_FOUND})|(?P<formula>{FORMULA})"
    # C, 61.4; %H = 5.14; N 8.16 (8.31); 61.4% C
    rf"|(?<![A-Za-z])(?P<element>[A-Z][a-z]?)[ ,:=%-]{{0,4}}(?:\(%\)[ ,:=]*)?(?P<percent>{_PERCENT})%?"
    rf"(?: ?[(/](?P<other>{_PERCENT})%?\)?)?"
    rf"|(?<![\d.])(?P<leading>{_PERCENT}) ?% ?(?P<trailing>[A-Z][a-z]?)(?=[,;.]| and|$)"
    r"(?!,? ?\d[\d.]*(?![\d.]|% ?[A-Z]))"
    r"|(?P<ion>(?<![A-Za-z])(?:\d?M ?(?:[+-] ?\d?(?:[A-Z][A-Za-z\d]{0,6})){1,3}|M(?:H|Na|NH4|K)\b"
    r"|M(?=[\])·.]{0,2} ?[+-])))"
    r"|(?P<loss>(?<=[A-Z\d])-(?:OH|H2O|Cl|Br|CH3|Boc)\b)"
    r"|(?P<mass>(?<![\d.])\d{2,4}[.,]\d{3,6}(?!\d))"
    r"|(?P<stop>NMR|\bIR\b|\bUV\b|\b[Mm]\.?[Pp]\b|\b(?:was|were|is|are|the|which|The)\b(?! found| calc))"
)
_NEXT = re.compile(rf"(?P<mass>{_HIGH_RESOLUTION})|\b(?:Anal\b|[Ee]lemental|EA\b)")
_LEADING_FORMULA = re.compile(rf"({FORMULA}) ?(?:\([^()]{{1,25}}\))?[ .,:;(]*$")
_WINDOW, _LONGEST_GAP = 420, 60


def parse(text: str, anchor: Span, end: int) -> ExactMass | Composition | None:
    """The report at the anchor, reading no further than `end`."""
    sides: dict[str, dict[str, float]] = {"calcd": {}, "found": {}, "": {}}  # by element, or under "mass"
    side, other, formula, ion, last, reached = "", "", None, None, 0, anchor.end
    for token in _TOKEN.finditer(text, anchor.start, min(end, anchor.end + _WINDOW)):
        kind, filled = token.lastgroup, [key for values in sides.values() for key in values]
        gap = text[reached : token.start()]
        if kind == "stop" or len(gap) > _LONGEST_GAP or (filled and _NEXT.search(gap)):
            break
        reached = max(reached, token.end())
        if kind == "both":
            side, other = ("found", "calcd") if token[0][0] in "FfOo" else ("calcd", "found")
        elif kind in sides:
            if sides[""] and not gap.strip(" (") and text[token.end() : token.end() + 2].strip(".").startswith(")"):
                sides[kind or ""], sides[""] = sides[""], {}  # 234.1230 (calcd)
            elif sides["calcd"] and sides["found"]:
                break
            else:
                side = kind or ""
        elif kind == "formula":
            if formula and sides["calcd"] and sides["found"]:
                break
            formula, last = formula or token[0], token.end() if filled else last
        elif kind == "loss":
            ion = ion or f"M{token[0]}"
        elif kind == "ion":
            ion = ion or re.sub(r"^M(?=[A-Z])", "M+", token[0].replace(" ", ""))
        elif (key := token["element"] or token["trailing"] or "mass") not in sides[side] and (
            not filled or (key == "mass") == ("mass" in filled)
        ):
            sides[side][key], last = number(token["percent"] or token["leading"] or token["mass"]), token.end()
            if other and token["other"]:
                sides[other][key] = number(token["other"])
        elif other and key == "mass" and not sides[other]:
            sides[other][key], last = number(token["mass"]), token.end()
        elif key != "mass" and key in sides[side] and not side:
            break
    calcd, found = sides["calcd"] or (sides[""] if sides["found"] else {}), sides["found"] or sides[""]
    start = anchor.start
    if not formula and (leading := _LEADING_FORMULA.search(text, max(0, start - 90), start)):
        formula, start = leading[1], leading.start()
    span, formula = Span(start, last), tidy(formula) if formula else None
    if "mass" in found or "mass" in calcd:
        is_stated = re.match(_HIGH_RESOLUTION, anchor.of(text)) or (found and calcd)
        return ExactMass(span, found.get("mass"), calcd.get("mass"), formula, ion) if is_stated else None
    return (
        Composition(span, found, calcd, formula)
        if len(found) > 1 and "C" in found and (calcd or sides["found"])
        else None
    )
