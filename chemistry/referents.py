"""The ways in which a text points at one compound: by name, by label, or as "the title compound"."""

import re
from typing import NamedTuple

from chemlore.chemistry import lexicon
from chemlore.chemistry.names import MAX_NAME, resolve
from chemlore.chemistry.passages import Passages
from chemlore.chemistry.quantities import bracketed
from chemlore.chemistry.repairs import clean
from chemlore.chemistry.vocabulary import WORDS, pattern
from chemlore.documents.document import Span


class Referent(NamedTuple):
    """With neither `name` nor `label` nor `is_title`, it is some compound that the text does not identify."""

    start: int
    end: int
    name: str | None = None
    label: str | None = None
    is_title: bool = False


# 4a; IIb; S12; L1; (±)-7; cis-3
_LABEL = (
    r"(?:(?:\([±+RSEZ-]\)|rac|cis|trans|ent|syn|anti|endo|exo)-)?"
    r"(?:[1-9]\d{0,2}(?:[a-z]{1,2}|[A-Z])?|[IVX]{1,6}[a-z]?|[A-Z]{1,3}-?\d{1,3}[a-z]?)'*"
)
_NOT_AN_AMOUNT = (
    r"(?![\w-]|[.,:/]\d| ?(?:%|°|℃|[mµμnk]?(?:g|[lL]|mol(?:e|es)?|M)\b|eq|h\b|min\b|N\b|parts?\b|drops?\b|×|H\b|C\b"
    r"|MHz|NMR))"
)
_IN_BRACKETS = re.compile(
    rf",? ?[(\[] ?(?:[Cc]omp(?:oun)?d\.? (?:No\. ?)?)?({_LABEL}|[A-Z]) ?(?:[)\]](?!-[\w(\[{{])|(?=[,;] ))"
)
# Any code will do where a new sentence follows it: (FN-17) Yield: 60%
_CODE = re.compile(
    r",? ?[(\[]((?:\([±+RSEZ-]\)-)?(?=[\w-]*[A-Z\d])[A-Za-z\d](?:[\w'-]|(?<=\d),\d){0,11})(?:, [A-Z][\w-]{2,12})?\)"
    r"(?=[.:]? *[A-Z]|[.:]|$)"
)
_BARE = re.compile(rf",? ?(?:No\. ?)?({_LABEL}){_NOT_AN_AMOUNT}")
_NO_CODE = re.compile(r"[IV]+|[RSEZH0]|\d+[a-z]*-\w+|\d{4}|C\d+H.*|[A-Z]{1,5}|[A-Z][a-z]+")
_PLURAL = re.compile(r"[-,][a-z]\b|-\d|(?:,| and| or|, and) \(?\d{1,3}[a-z]?\b(?![.,]\d| ?(?:%|m?g|H\b|C\b))")
_GLUED = re.compile(
    r"(?<=[a-z])(?:[(\[](\d{1,3}[a-z]?|[a-z])[)\]]|(?<=[a-z]{5}),?(\d{1,2}[a-z]?)"
    r"|(?<=[a-z]{5}) (\([RSEZ±+-]\)-\d{1,3}[a-z]?))$"
)
_TITLE = re.compile(
    r"(?:above[ -])?(?:sub-?)?(?:title[ds]?|heading|captioned)(?: (?!compound|product)[a-z]+(?= compound))? [a-z]+",
    re.I,
)
_CLASS = re.compile(rf"(?:{pattern('class')}|{pattern('relative')})\b\.?", re.I)
_RELATIVE = re.compile(rf" {pattern('relative')}\b", re.I)
_IN_FULL = 50  # characters; with "complex" after it, so long a name is still that of one compound
_RUNS_ON = re.compile(
    r"(?<=[a-z]{3})(?:(?=\(\d{1,3}[a-z]?\)[.:]?[A-Z][a-z]{2})|(?=Yield|Yellow|White))"
)  # a lost line break
_METAL = re.compile(rf"\b{pattern('metal')}(?:\([IV]+\))? $", re.I)
_DATA = re.compile(r"(?:[A-Z]{2,4}[-/]?)?(?:MS|NMR|IR|HPLC)\b")
_CHUNK = re.compile(r" *(\S+)")
# (0.5 g, 80%); (HMPA); (Scheme 2); [  ], which is a blanked citation
_ASIDE = re.compile(r"[(\[](?:[\d.,]+(?: |%|m?g\b)|[A-Za-z][A-Za-z\d-]*(?:[)\]][.,;:]?(?: |$)|[.,:]? )|[ ,-]+\])")
_SYNONYM = re.compile(rf"(?!\((?:[IV]+|0)\)){bracketed(150)}(?<!yl[)\]])(?=[.,:;]|$| (?!{pattern('name ending')}\b))")
_UNFINISHED = re.compile(r"(?:yl|[a-z]o|oxy|[-,)\]]|bis|tris|di)$")
_PLAIN_WORD = re.compile(
    r"[A-Za-z]+(?:-[a-z]+)?[.,:;)]*|[\d.,]+(?:%|m?g)?[.,:;)]*|[-:;=]|[Mm]\.[Pp]\S*|\d+[HC]-?(?:NMR\S*)?"
)


def read_referent(passages: Passages, start: int, end: int) -> Referent | None:
    """The referent that begins exactly at `start`."""
    text = passages.text
    if title := _TITLE.match(text, start, end):
        label, stop = read_label(passages, title.end(), end)
        return Referent(start, stop, label=label, is_title=True)
    noun = _CLASS.match(text, start, end)
    if (noun and " " in noun[0]) or not (name := _read_name(passages, start, end)):
        label, stop = read_label(passages, noun.end() if noun else start, end, certain=bool(noun))
        return Referent(start, stop, label=label) if label else None
    if metal := _METAL.search(text, max(0, start - 20), start):  # copper porphyrin is not porphyrin
        name = Span(start := metal.start(), name.end)
    if relative := _RELATIVE.match(text, name.end, end):
        label, stop = read_label(passages, relative.end(), end, certain=True)
        is_in_full = not label and name.end - start > _IN_FULL and not relative[0].endswith("s")
        return Referent(start, stop, clean(passages.document.text[start:stop]) if is_in_full else None, label)
    if glued := _GLUED.search(text, *name):
        return Referent(*name, clean(passages.document.text[start : glued.start()]), glued[glued.lastindex or 1])
    label, stop = read_label(passages, name.end, end)
    printed = clean(name.of(passages.document.text))
    if printed.lower() in WORDS["class"]:
        return Referent(start, stop, label=label) if label else None
    return Referent(start, stop, printed, label)


def read_label(passages: Passages, start: int, end: int, *, certain: bool = False) -> tuple[str | None, int]:
    """The label of one compound at `start`, if any, and where it ends.

    A bare number is a label if it is bold, the document has no bold type to tell by, or the caller is `certain`.
    """
    text = passages.text
    gap = len(text[start : start + 4]) - len(text[start : start + 4].lstrip(" ,(["))
    bold = passages.bold.get(start + gap)
    if bold and bold.end <= end and re.fullmatch(r"\d{1,3} [a-z]|[A-Z][\w-]{0,9}", bold.of(text)) and gap:
        stop = bold.end + (text[bold.end : bold.end + 1] in {")", "]"})
        return (None, start) if _PLURAL.match(text, bold.end) else (bold.of(text).replace(" ", ""), stop)
    if (found := _CODE.match(text, start, end)) and not _NO_CODE.fullmatch(found[1]) and not lexicon.reagent(found[1]):
        return found[1], found.end()
    if found := _IN_BRACKETS.match(text, start, end):
        is_label = not _PLURAL.match(text, found.end(1)) and (
            bold or not re.fullmatch(r"[A-Z]+\d+|[RSEZH]", found[1]) or found[1][0] in "SL"
        )
        return (found[1], found.end()) if is_label else (None, start)
    if (found := _BARE.match(text, start, end)) and not _PLURAL.match(text, found.end()):
        in_heading = passages.sentence_at(start).block.kind == "heading"
        if bold or certain or ((in_heading or not passages.bold) and found[1][0] not in "IVX"):
            return found[1], found.end()
    return None, start


def _starts_anew(passages: Passages, name: Span, word: str, inside: list[Span]) -> bool:
    """Whether a second name follows a complete one, as where a heading has lost its line break."""
    is_new = bool(inside) and inside[0].start >= name.end and (word[0].isupper() or word[0].isdigit())
    if (
        not is_new
        or _UNFINISHED.search(passages.text, name.end - 4, name.end)
        or not re.search(r"\d", word + name.of(passages.text))
    ):
        return False
    return not re.search(r"(?i)ate|ide|acid|ester|salt|HCl|H2O|ox", word) and bool(
        resolve(clean(name.of(passages.document.text))).structure
    )


def _read_name(passages: Passages, start: int, end: int) -> Span | None:
    """Everything up to the next English word, label or amount. This mends names that the recogniser broke."""
    text, stop, recognised = passages.text, start, False
    while (chunk := _CHUNK.match(text, stop, end)) and chunk.end() - start <= MAX_NAME:
        word, inside = chunk[1], passages.mentions_in(chunk.start(1), chunk.end())
        unclosed = sum(map(text[start:stop].count, "([{")) > sum(map(text[start:stop].count, ")]}"))
        if recognised and not unclosed and _starts_anew(passages, Span(start, stop), word, inside):
            break
        continues = bool(inside) and inside[0].start < chunk.start(1) and stop > start and word[0] != "("
        if not continues and not (unclosed and inside):
            if recognised and _DATA.match(word):
                break
            if read_label(passages, stop, end)[0] and (recognised or not inside):
                break
            if (
                recognised
                and _SYNONYM.match(text, chunk.start(1), end)
                and not _UNFINISHED.search(text, stop - 4, stop)
            ):
                break
            if (_ASIDE.match(text, chunk.start(1), end) and (recognised or not inside)) or (
                not inside
                and _PLAIN_WORD.fullmatch(word)
                and not (recognised and word.lower().strip(".,:;") in WORDS["name ending"])
            ):
                break
        recognised = recognised or bool(inside)
        stop = chunk.end()
        if glued := _RUNS_ON.search(word):
            stop = chunk.start(1) + glued.start()
            break
        if word[-1] in ".,:;" and not (inside and inside[-1].end > stop) and not re.search(r"[-(\[,]\d+'*,$", word):
            break
    name = text[start:stop].rstrip(".,:; ")
    while (
        name[-1:] in {")", "]"}
        and sum(map(name.count, ")]")) > sum(map(name.count, "(["))
        and not re.search(r"[a-z]\)\w", name)
    ):
        name = name[:-1].rstrip(".,:; ")
    return Span(start, start + len(name)) if recognised and name else None
