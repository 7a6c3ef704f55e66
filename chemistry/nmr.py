"""Reports of a one-dimensional NMR spectrum."""

import re
from functools import lru_cache
from typing import Any

import pyparsing as pp

from chemlore.chemistry.model import Peak, Spectrum
from chemlore.chemistry.quantities import TO, UNSIGNED, bracketed, matcher, number, token
from chemlore.chemistry.vocabulary import DATA, pattern
from chemlore.documents.document import Span
from chemlore.documents.words import read_rows

_SHIFTS = {"1H": (-30, 30), "13C": (-60, 350)}  # ppm; wider than any diamagnetic compound needs
_NUCLEI = {"H": "1H", "P": "31P", "F": "19F", "C": "13C", "B": "11B", "N": "15N", "Si": "29Si", "Se": "77Se"}
_NUCLEI |= {"Sn": "119Sn", "Pt": "195Pt"}
_NUCLEUS = (
    r"(?:(?:1|l|I|')? ?H|1(?=NMR)|(?:13)? ?C|C-?13|(?:19)? ?F|(?:31)? ?P|11 ?B|15 ?N|29 ?Si|77 ?Se|119 ?Sn|195 ?Pt)"
)
ANCHOR = (
    rf"(?<![A-Za-z\d])(?:(?:{_NUCLEUS}(?: ?-?[{{(\[] ?(?:1 ?H|H|19 ?F) ?[}})\]])?[ .-]{{0,3}}(?:(?:APT|DEPT\w*)[ -])?)?"
    r"(?:NMR|nmr|Nmr|N\.M\.R\.?|n\.m\.r\.?)(?![a-z])|[PC]MR"
    r"|(?:δ ?[HCFP]|1 ?H|13 ?C)(?= ?[(\[][^()]{0,30}(?:MHz|CD|DMSO)))"
    r"|δ ?[HC]\b(?=:? ?\d)"
)
_SOLVENTS = {
    spelling: name for name, spellings in read_rows(DATA / "nmr_solvents.tsv") for spelling in spellings.split()
}
_SOLVENT = re.compile("|".join(sorted(_SOLVENTS, key=len, reverse=True)))
_MEGAHERTZ = re.compile(r"(\d{2,4}(?:[.,]\d+)?)[ -]?(?:M ?Hz|Mc)", re.I)
_LEADING_MEGAHERTZ = re.compile(rf"{_MEGAHERTZ.pattern} ?$")

# What stands between the anchor and the first shift: (400 MHz, CDCl3) δ/ppm =
heading = token(
    rf"(?:{bracketed(150)}(?<!\dH\))|{_MEGAHERTZ.pattern}|\d{{2,3}} ?(?:K|° ?C)\b|δ ?(?:1 ?H|13 ?C|[HCFP]\b)?|[σΔ#]"
    r"|ppm|(?:1 ?H|13 ?C)\b"
    r"|(?:[dS]|delta|[Ss]pectrum|[Ss]pectra|data|in|at|TMS|values?|chemical|shifts?)\b"
    r"|(?:of|for) (?:compound |product )?\(?\d{1,3}[a-z]?\)?(?=[ :,])"
    r"|(?:d\d-)?(?:CD|DMSO|D ?2 ?O|C6D6|MeOD|[Aa]cetone|[Mm]ethanol|[Cc]hloroform)(?:[A-Za-z]|(?<=[A-Za-z])\d|-d ?\d?)*"
    r"|[ :=,;/)\]]|\.(?!\d)|-(?=[ δ])){0,40}"
)

_PATTERN = (
    rf"(?:{pattern('multiplicity')}s?|quint?|quin|sext?|sept?|hept?|sep|mult|[sdtqpmh]{{1,5}}|AB\w{{0,2}}"
    rf"|AA'[BX]{{2}}'|mc|[SM](?=[,)]|$))"
)
_BROAD = r"(?:br(?:oad)?|b|app(?:arent)?|v ?br)\.?[ ,-]{0,2}"
_ENDS = r"(?![\w'-])"
# br s; dd; AB q
multiplicity = pp.Regex(
    rf"(?:(?:{_BROAD})?{_PATTERN}(?: of {_PATTERN})?(?:[ .]{{1,2}}(?:br|q)\b)?|br(?:oad)?){_ENDS}\.?"
)
# 2H; 1 H; 2 × 3H
integral = pp.Regex(rf"(?:(?P<times>\d) ?[×x] ?)?(?P<count>{UNSIGNED}) ?(?P<of>[HCFP])(?:s\b|{_ENDS})")
# J = 8.1, 2.0 Hz; 3JHH = 7 Hz; 8 Hz
_VALUE = rf"{UNSIGNED}(?! ?(?:[HCFPJ×x]\b|J|-?[A-GI-Z]|-[A-Z]|'))"
coupling = pp.Regex(
    rf"(?:\d ?)?J(?:[^=≈~;J]{{0,14}}?[=≈~:]|[A-Za-z,-]{{0,6}}) ?"
    rf"(?P<values>{_VALUE}(?: ?(?:Hz)? ?(?:,|and|&|/|;|, and|-)? ?{_VALUE})*)(?: ?[Hh][Zz])?"
    rf"|(?P<bare>{UNSIGNED}(?:(?:,| and) {UNSIGNED})*) ?Hz"
)
assignment = pp.Regex(rf"(?:{bracketed(80)}|[^,;]|,(?=\d|[A-Z]-?\d))+")
details = pp.ZeroOrMore(
    token(r"[,;.:]|and\b")
    | pp.Group(coupling)("coupling*")
    | pp.Group(integral)("integral*")
    | multiplicity("multiplicity*")
    | assignment("assignment*")
)

_SHIFT = rf"(?:-|\+)?{UNSIGNED}"
# A number that counts or measures something else: 13C NMR, 400 MHz, 85%.
_NO_SHIFT = (
    r"(?! ?(?:[HCFP]\b|[HC] ?-?NMR|M?Hz|%|°|[mµμ]?[gL]\b|mmol)|[A-Za-z]{2}(?<!pp)(?<!br)(?<!to)(?<!dd)|\.\d"
    r"|-[A-Za-z(\[]| ?×)(?:(?<=\.\d)|(?<=\d\d)|(?![,.] ?\d))"
)
# 7.85-7.61 ppm
shift = pp.Regex(
    rf"(?:δ ?=? ?)?(?P<first>{_SHIFT})(?: ?(?:ppm )?(?:{TO}|\ufffd) ?(?P<second>{_SHIFT}))?{_NO_SHIFT}"
    r"(?: ?(?:ppm|δ(?! ?\d)))?"
)
_NEXT_PEAK = r"[,;]? \d{1,3}\.\d+(?: ?- ?\d+\.\d+)? ?\("
# (d, J = 8 Hz, 2H); d (2H); the same with a bracket lost, or with none
inside = pp.Regex(
    rf"(?:,? ?{multiplicity.pattern} ?)?"
    rf"(?:(?=[^()]{{1,80}}?{_NEXT_PEAK}[^()]{{0,30}}\d ?H\b)\([^()]{{1,80}}?(?={_NEXT_PEAK}[^()]{{0,30}}\d ?H\b)"
    rf"|{bracketed(200)}(?: ?{bracketed(60)})?)"
    rf"|,? ?(?:{multiplicity.pattern}|\d+ ?H\b)[^();]{{0,60}}?(?:\)|(?=;|{_NEXT_PEAK}|, \d+\.\d\d[ ,]|\.(?: |$)|$))"
    rf"|for [a-z ,]{{1,50}}(?:carbon|proton)s?(?: {bracketed(60)})?|[×x] ?\d\b"
    rf"|(?:C|Ar)[\w'-]{{0,8}}(?=[,;]|\.(?: |$)|$)"
)
peak = pp.Group(pp.Located(pp.Group(shift)("shift") + pp.Opt(inside("inside")) + pp.Opt(token("ppm"))))
separator = token(r"[,;]{0,2} ?(?:(?:and|&)\b|/)?|") + pp.Opt(token(r"[.:](?= ?\d{1,3}\.\d+ ?[(,])"))
# Up to the next well-formed peak, if that is near and in the same sentence.
damaged = pp.Group(
    pp.Located(
        pp.Regex(
            rf"(?:(?!\. +[A-Z]|IR|MS|m/z|UV|Anal|[Cc]alc|[Ff]ound|R ?f)[^:]){{1,70}}?"
            rf"(?={_NEXT_PEAK}|, \d+\.\d+, \d+\.\d)"
        )
    )
)
report = matcher(heading + peak + pp.ZeroOrMore(separator + (peak | damaged + separator + peak)))

_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d{1,3}),(?=\d{1,3}(?![\d.]))")
_STRAY_COMMA = re.compile(r"(?<=\), \d),(?=\d\d \()")  # among decimal points
_NEXT_SPECTRUM = re.compile(
    rf"(?:{_NUCLEUS}(?: ?{{[^{{}}]{{1,5}}}})?[ -]{{0,3}})?[NPC]MR|(?<=[;.,] )δ ?[HCFP] ?\([^()]{{0,30}}(?:MHz|CD|DMSO)"
)
_SOLVENT_PEAK = re.compile(r"solvent|residual|^(?:CHCl3|CDCl3|DMSO(?:-d6)?|H2O|HDO|HOD|TMS|water)$", re.I)


def parse(text: str, anchor: Span, end: int) -> Spectrum | None:
    """The report at the anchor, reading no further than `end`."""
    following = _NEXT_SPECTRUM.search(text, anchor.end + 1, end)
    window = text[anchor.end : following.start() if following else end]
    opening = window[:150]
    if len(_DECIMAL_COMMA.findall(opening)) > len(re.findall(r"\d\.\d", opening)):
        window = _DECIMAL_COMMA.sub(r"\1.", window)
    window = _STRAY_COMMA.sub(".", window)
    if not (found := report(window)):
        return None
    located = list(found[1])
    conditions = window[: located[0]["locn_start"]]
    nucleus = _nucleus(anchor.of(text), conditions, located)
    peaks, unread, last = [], [], 0
    for item in located:
        span = Span(anchor.end + item["locn_start"], anchor.end + len(window[: item["locn_end"]].rstrip()))
        read = _peak(item["value"], nucleus) if "shift" in item["value"] else None
        if read is None:
            unread.append(span)
        elif not _SOLVENT_PEAK.search(read.assignment or ""):
            peaks.append(read)
            last = span.end
    if not peaks:
        return None
    frequency = _MEGAHERTZ.search(conditions) or _LEADING_MEGAHERTZ.search(
        text, max(0, anchor.start - 12), anchor.start
    )
    spectrum = Spectrum(
        Span(anchor.start, last),
        nucleus,
        tuple(peaks),
        mhz=number(frequency[1]) if frequency else None,
        solvent=_solvent(conditions),
        unread=tuple(span for span in unread if span.end < last and re.search(r"\d", span.of(text))),
    )
    return spectrum if _is_peak_list(spectrum, text) else None


def _nucleus(anchor: str, conditions: str, located: list[Any]) -> str:
    named = re.match(r"[δ\dlI' ]*(Si|Se|Sn|Pt|[HCFB]|P(?!MR)|N(?!\.?[Mm]))", anchor)
    named = named or re.search(r"(?:δ|\b1|13|19|31) ?([HCFP])\b", conditions)
    shifts = [abs(number(item["value"]["shift"]["first"])) for item in located if "shift" in item["value"]]
    is_misnamed = len(shifts) > 4 and min(shifts) > 5 and max(shifts) > 100 and "inside" not in located[0]["value"]
    if named and not (named[1] == "H" and is_misnamed):
        return _NUCLEI[named[1]]
    return "1H" if sorted(shifts)[len(shifts) // 2] < 16 else "13C"


def _is_peak_list(spectrum: Spectrum, text: str) -> bool:
    """As against prose that quotes a shift or two, or the shift of a reference."""
    (start, end), peaks = spectrum.span, spectrum.peaks
    stated = bool(spectrum.mhz or spectrum.solvent)
    if text[start] == "δ" and not stated:
        return len(peaks) > 1 and text[max(0, start - 3) : start].rstrip()[-1:] in ".;:"
    if len(peaks) > 2 or any(peak.integral or peak.multiplicity for peak in peaks):
        return True
    if not stated and (spectrum.nucleus in _SHIFTS or re.match(r" ?[a-z]{2}", text[end : end + 3])):
        return False
    return spectrum.nucleus not in _SHIFTS or not all(peak.shift.is_integer() for peak in peaks)


def _solvent(conditions: str) -> str | None:
    """A mixture is given as its parts: CDCl3/CD3OD."""
    squeezed = re.sub(r"[^a-z\d]", "", _MEGAHERTZ.sub("", conditions).lower())
    return "/".join(dict.fromkeys(_SOLVENTS[found] for found in _SOLVENT.findall(squeezed))) or None


def _peak(parsed: pp.ParseResults, nucleus: str) -> Peak | None:
    first, second = parsed["shift"]["first"], parsed["shift"].get("second")
    ends = sorted(number(value) for value in (first, second) if value)
    lowest, highest = _SHIFTS.get(nucleus, (-20_000, 20_000))
    if ends[0] < lowest or ends[-1] > highest:
        return None
    low, high = ends if second else (None, None)
    return Peak(round(sum(ends) / len(ends), 6), low, high, *_details(parsed.get("inside", ""), nucleus[-1]))


@lru_cache(maxsize=50_000)
def _details(printed: str, element: str) -> tuple[float | None, str | None, tuple[float, ...], str | None]:
    """Integral, multiplicity, couplings and assignment, in whatever order they were printed."""
    printed = re.sub(r"^([^(\[{]{0,12})[(\[{]", r"\1,", printed.strip(), count=1)
    if sum(map(printed.count, ")]}")) > sum(map(printed.count, "([{")):
        printed = printed[:-1]
    parsed = details.parse_string(printed)
    counts = [number(i["count"]) * int(i["times"] or 1) for i in parsed.get("integral", ()) if i["of"] == element]
    couplings = (c["values"] or c["bare"] for c in parsed.get("coupling", ()))
    patterns = parsed.get("multiplicity", ())
    return (
        counts[0] if counts else None,
        patterns[0].rstrip(".") if patterns else None,
        tuple(float(value) for values in couplings for value in re.findall(UNSIGNED, values)),
        ", ".join(part.strip() for part in parsed.get("assignment", ())) or None,
    )
