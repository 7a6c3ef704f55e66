"""Reports that list positions: infrared bands, UV-visible maxima and the ions of a mass spectrum."""

import re
from typing import Literal

from chemlore.chemistry import calculated
from chemlore.chemistry.formulae import FORMULA
from chemlore.chemistry.model import Band, Bands, Composition, ExactMass
from chemlore.chemistry.quantities import bracketed, number
from chemlore.chemistry.vocabulary import pattern
from chemlore.documents.document import Span

_TECHNIQUES: dict[Literal["IR", "UV", "MS"], str] = {
    "IR": r"(?:FT|ATR)?I\.?R\b|[Ii]nfra-?red|[νυvnύṽ]\u0303? ?max|[νυṽ]\u0303?(?=[ (/=]{1,3}(?:cm|KBr|\d{4}))",
    "UV": r"UV\b|[λl] ?max",
    "MS": r"(?!HR)[A-Z]{0,6}MS\b(?<![TBD]MS)|[Mm]ass [Ss]pec\w*|Mass(?= ?[(:m])|[mM] ?/ ?[zeZ]\b|ESI\b|MALDI|FAB\b",
}
ANCHOR = rf"(?<![A-Za-z])(?:{'|'.join(_TECHNIQUES.values())})"
_RANGES = {"IR": (150, 4000), "UV": (180, 1200), "MS": (12, 100_000)}

_ASIDE = bracketed(120)
# What a number measures if it is no position: 70 eV, 100%, 2.3 min, ε = 4500, M+ + 1, 35Cl
_OTHER = r" ?(?:%|e?V\b|min\b|°|K\b|[mµμ]?M\b(?![+H-])|MHz|[×x] ?10|H\b|ppm|mm?ol|m?[gL]\b)|Cl|Br|[a-z]\b(?<![smwb])"
_TOKEN = re.compile(
    rf"(?P<aside>{_ASIDE})|(?P<formula>{FORMULA})"
    rf"|(?P<skipped>(?:[εϵ]|[Rr][Tt]|t ?R|[Cc]alc\w*|[Rr]equires|[Ee]xpected|MW)\b[^\d;]{{0,12}}"
    rf"(?:{FORMULA}[^\d;]{{0,12}})?[\d.]+|(?:M[+·]*|H) ?[+-] ?\d+(?!\.\d|\d\d)|cm ?-? ?1)"
    rf"|(?<![A-Za-z\d.+])(?P<first>\d{{2,6}}(?:\.\d{{1,5}})?)(?: ?[-~] ?(?P<second>\d{{3,4}}(?:\.\d+)?))?"
    rf"(?!\.?\d|{_OTHER})"
    rf"(?P<remark>(?: ?(?:cm ?-? ?1|nm|v?[smw]\b|br\b|sh\b|inf\b|[γδνυ][a-z]{{0,2}}(?=\()))*(?: ?{_ASIDE}){{0,3}})"
    r"|(?P<stop>\.(?= [A-Z](?![A-Z]?[-=])|$)|NMR|δ ?[HC]|\[α"
    rf"|\b(?:{pattern('prose')}|[Mm]\.?[Pp]|R ?f|[Yy]ield|Anal|HPLC|HRMS|Found(?=:? C))\b)"
    rf"|(?P<anchor>{ANCHOR})|\d[\d.]*|[A-Za-z]+\d*"
)
_WINDOW, _LONGEST_GAP = 2500, 70
_MOST_ANCHORS = 12  # in one report, which may say ν before each band


def parse(text: str, anchor: Span, end: int) -> Bands | ExactMass | Composition | None:
    """The report at the anchor, reading no further than `end`."""
    technique = next(
        name for name, opening in _TECHNIQUES.items() if re.match(opening, text[anchor.start : anchor.end + 12])
    )
    (lowest, highest), bands, last, conditions = _RANGES[technique], list[Band](), anchor.end, None
    anchors = 0
    for token in _TOKEN.finditer(text, anchor.end, min(end, anchor.end + _WINDOW)):
        anchors += bool(token["anchor"])
        is_other = token["anchor"] and (
            not re.match(_TECHNIQUES[technique], text[token.start() : token.end() + 12])
            or (bands and technique == "MS")
            or anchors > _MOST_ANCHORS
        )
        if token.start() - last > _LONGEST_GAP or is_other or (token["stop"] and (bands or token[0] != ".")):
            break
        if (
            token["skipped"]
            and bands
            and token[0][0] in "Cc"
            and token[0][1] == "a"
            and "found" not in text[token.end() : token.end() + 30].lower()
        ):
            break  # what follows is the calculated value
        if token["first"]:
            ends = [number(value) for value in token.group("first", "second") if value]
            if lowest <= min(ends) and max(ends) <= highest:
                remark = re.sub(r"cm ?-? ?1|nm", "", token["remark"]).strip()
                bands.append(
                    Band(
                        round(sum(ends) / len(ends), 5),
                        remark.removeprefix("(").removesuffix(")")
                        if remark.count("(") == 1 and remark[0] == "("
                        else remark or None,
                    )
                )
                last = token.end()
        elif not bands and (token["aside"] or token["formula"] or token["skipped"]):
            conditions, last = conditions or (token["aside"] and token["aside"][1:-1]), token.end()
    printed = text[anchor.start : last]
    if technique == "MS" and re.search(r"\.\d{3}", printed) and (exact := calculated.parse(text, anchor, end)):
        return exact if exact.span.start < last else None
    # An instrument's model number, with its maker in brackets, or the wavelength of a lamp, is no spectrum.
    signs = {
        "IR": r"cm|max|[νυ]|\d, \d|\d ?\((?![A-Z][a-z]{3}|[A-Z]{5})",
        "UV": r"max|[ελ]|\d ?\(",
        "MS": r"/ ?[zeZ]|[(\[]M|M[+H-]|\+|\d ?\(\d|ES|APCI",
    }
    is_report = (
        bands
        and re.search(signs[technique], text[anchor.start : last + 6])
        and not re.match(r" [a-z]{4}", text[last : last + 5])
    )
    return Bands(Span(anchor.start, last), technique, tuple(bands), conditions) if is_report else None
