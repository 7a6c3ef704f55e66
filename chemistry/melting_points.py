"""Reports of a melting point."""

import re

import pyparsing as pp

from chemlore.chemistry.model import MeltingPoint
from chemlore.chemistry.quantities import ABSOLUTE_ZERO, bracketed, matcher, temperature, token
from chemlore.documents.document import Span

ANCHOR = (
    r"\b(?:[Mm]\.? ?[Pp][Tt]?(?![A-Za-z]|(?<=MP)-?\d)\.?|[Mm]elting[ -](?:[Pp]oint|range|temperature)(?!s)"
    r"|[Mm]elt(?:s|ed|ing)(?= (?:\w+ly |with decomposition )?(?:at|between|above|from|over|in the range)\b))"
)
_HIGHEST, _WIDEST = 600, 40  # °C; beyond these it is a misprint or no melting point
_LITERATURE = r"(?:[Ll]it(?:erature|t)?|[Rr]eported|[Rr]ef|[Pp]ublished|[Cc]alc(?:ulate)?d|[Pp]redicted)\b"
_QUOTED = re.compile(rf"{_LITERATURE}(?:[ .,:\d\[\]()-]|values?|an?\b|the\b|to have|with){{0,30}}$")
_DECOMPOSES = r"(?:[Dd]ec(?:omp\w*)?\b\.?|(?<=\()d(?=\.?\)))"

# of the dried solid was found to be
owner = pp.Regex(r"(?:of|for) (?![\d.]+ ?(?:°|-\s?\d+ ?°))[^;:=°]{1,300}?(?= ?(?:[:=]|(?:is|was)\b))")
verb = token(
    r"(?:is|was|of|at|between|from|found|determined|measured|observed|recorded|to be|in the|ranges?|as|\w+ly)\b"
)
# (ethanol); /°C; (°C); with decomposition
aside = token(r"\([^()\d]{1,50}\)|\[[^\[\]\d]{1,50}\]|\((?:[^()\d]|(?<=[A-Za-z])\d|\d ?[:/] ?\d){1,50}\)|/? ?° ?C")
lead_in = pp.ZeroOrMore(owner.suppress() | verb | aside | token(rf"(?:with )?{_DECOMPOSES}|[:=.,;]|-(?= )"))
# (lit.12 80-81 °C); lit. m.p. = 200 °C
literature = (
    token(rf"[,;.]? ?[(\[{{]? ?{_LITERATURE}")
    + token(
        r"(?:\[[\d ,-]*\]|\(\d+\)|(?<=[.t,])\d{1,3}[a-z]?(?:,\d+)*(?=[ ,:])(?! ?[°-])|[Mm]\.? ?[Pp]\b|value"
        r"|[ .,:=]){0,20}"
    )
    + pp.Group(temperature)("literature")
    + pp.Opt(token(r"[)\]}]"))
)
# (dec.); (from ethanol); with decomposition
remark = pp.NotAny(literature) + token(rf"\.? ?{bracketed(60)}|[.,]? ?(?:with |under )?{_DECOMPOSES}")
report = matcher(lead_in + temperature + pp.ZeroOrMore(remark) + pp.Opt(literature))

_BETWEEN = re.compile(r"(?<=between )([\d.]+ ?(?:° ?C\.?)? )and(?= \d)")
_MORE_VALUES = re.compile(r"(?:,| and|, and) -?\d[\d .,°Cand-]{0,200}respectively")
_CLOSES = re.compile(r" ?(?:$|[;,.)(\[\ufffd]|dec)")


def parse(text: str, anchor: Span, end: int) -> MeltingPoint | None:
    """The report at the anchor, reading no further than `end`."""
    if _QUOTED.search(text, max(0, anchor.start - 50), anchor.start):
        return None
    window = _BETWEEN.sub(r"\1to ", text[anchor.end : min(end, anchor.end + 500)])
    if not (found := report(window)):
        return None
    length, parsed = found
    if _MORE_VALUES.match(window, length):
        return None
    value = parsed["value"]
    ends = [limit for limit in (value.low, value.high) if limit is not None]
    if not parsed.get("unit") and not (_CLOSES.match(window, length) or window[:length].endswith(")")):
        return None
    if not (ABSOLUTE_ZERO < ends[0] <= ends[-1] <= min(_HIGHEST, ends[0] + _WIDEST)):
        return None
    quoted = parsed["literature"]["value"] if "literature" in parsed else None
    measured = re.split(_LITERATURE, window[:length])[0]
    return MeltingPoint(Span(anchor.start, anchor.end + length), value, bool(re.search(_DECOMPOSES, measured)), quoted)
