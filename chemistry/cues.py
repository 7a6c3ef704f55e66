"""Where a text says which compound it is about: headings, and the phrases that name a recipe's product."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chemlore.chemistry import lexicon
from chemlore.chemistry.names import resolve
from chemlore.chemistry.passages import Passages, Sentence
from chemlore.chemistry.quantities import bracketed
from chemlore.chemistry.referents import Referent, read_referent
from chemlore.chemistry.repairs import clean
from chemlore.chemistry.vocabulary import pattern


class Topic(NamedTuple):
    """A stretch of text under one heading. `referent` is None where the heading names no single compound."""

    start: int
    end: int
    referent: Referent | None


# 4.2.3.; (a); Example 12:; Step B -
_NUMBERING = re.compile(
    r"(?:\[\d{4}\] ?|\(\d{1,2}\) (?=\S{12})|[A-Z]\d\. |\d{1,2}(?:\.\d{1,2})*\.? +(?![,-])"
    r"|\d{1,2}(?:\.\d{1,2})+(?:\.(?=\S)|[a-z] )"
    r"|\(?(?:[a-h]|[ivx]{1,4})\) +"
    r"|[A-H][.)] +|[•·*#]+ *"
    rf"|(?P<item>(?i:{pattern('numbered item')})) ?(?:No\. ?)?[A-Z]?-?(?:\d+[a-zA-Z]?|[A-Z]\b|[IVX]+\b)"
    rf"(?:[.-]\d+\b(?![,-]))?(?: ?\([a-z]\))?(?:[.:)]+ *| - | +|$)){{0,3}}"
)
# Synthesis and crystal structure of the novel
_LEAD = re.compile(
    rf"(?:(?:[A-Za-z,-]+ ){{0,6}}?{pattern('heading lead')}(?:,? [A-Za-z-]+){{0,7}}? (?:of|for) "
    rf"|{pattern('heading lead')}(?:: | (?=[Cc]ompound)))"
    r"(?:(?:a|an|the|novel|new|target) )*|(?:the )?",
    re.I,
)
_AMOUNT = r"(?:[\d.,]+ ?(?:%|[mµμk]?g(?:rams?|ms?)?\b\.?|m?mole?s?\b|parts?\b|percent))"
_FILLER = (
    rf"(?:(?:{pattern('description')}|[a-z]+-(?:white|yellow|brown|red|green|orange|colou?red|like))(?![\w-])"
    rf"|{_AMOUNT}|[ ,:]|{bracketed(80)}(?=[ ,.;:]|of ))"
)
FILLERS = re.compile(rf"{_FILLER}{{0,40}}", re.I)
PRODUCING = re.compile(
    rf"\b(?:{pattern('producing')}|(?:there )?(?:is|are|was|were) (?:thus )?(?:obtained|isolated)|crystals of"
    r"|identified as)\b"
)
_PRODUCED = re.compile(rf",? (?:was|were|is|are) (?:\w+ly |then |thus |also )?{pattern('produced')}\b")
_HEADING_GOES_ON = re.compile(r" *(?:$|[.:;(\[]|, |- |(?:from|via|by|using|under|in|as|through|according)\b)", re.I)
_SECOND = re.compile(r",? (?:and|or|&|with) (?:of )?")
_RUN_IN_ENDS = re.compile(
    r" ?(?:\[[ ,-]*\] ?)?(?:$|[.:;]|-[ A-Z]"
    r"|[,(]? ?(?:[Yy]ield|1 ?H|[Mm]\.? ?[Pp]\b"
    rf"|(?:as |An? )?(?:(?i:{pattern('description')})[ -]){{1,3}}(?:solid|oil|powder|crystals)))"
)
_NEW_SENTENCE = re.compile(r" *(?:\[[ \d,-]*\] ?)?(?:\([A-Z][\w-]{1,10}\) ?)?,? ?(?!\(\d[\d.]* ?[mµμ]?[gLl])[A-Z\d(\[]")
_APPOSITION = re.compile(r"(?:compound|product|intermediate)(?=,? [^a-z ]|,? [a-z]+yl)")  # the product, NAME
_LABEL_FIRST = re.compile(r"([A-Z\d][\w-]{0,6}) \((.{12,})\)")
_NAME_AFTER = re.compile(r" \((?![\d.]+ ?[mµμ]?[gL])(.{15,}?)\)(?=[.:]?$)")
# A heading that has lost its line break: 3.2. Product Characterization
_BEFORE_NAME = re.compile(r"(?:[\d.]+ )?(?:(?:[A-Z][a-z]+|and|of|for|the|data) ){1,7}")
_STARTS_WITH_MASS = re.compile(r"[\d.]+ ?m?g\b")
_WEIGHED = re.compile(
    r"\d ?m?g\.? \((?:[^()]{0,20}, )?[\d.]+ ?% ?(?:yield|of (?:the )?theor\w+)\) ?of "
)  # 5 g (76% yield) of
_GOES_IN = re.compile(
    r",? ?(?:[(\[]\d|(?:and|or|in|is|are|were|has|have|can|with|\w+ed|was (?!obtained|isolated))\b|\w+s\b)"
)
_HAS_VERB = re.compile(r"\b(?:was|were|is|are)\b|mol\)")
_WAS_MADE = re.compile(r",? (?:was|is) (?:prepared|synthesi[sz]ed)\b")
_ONE_FILLER = re.compile(_FILLER, re.I)


def title_topic(passages: Passages) -> Referent | None:
    """The compound that the whole document is about, if its title names just one."""
    first = passages.sentences[0]
    if first.block.kind not in {"title", "heading"}:
        return None
    subtitle = re.compile(r"[:,] (?=\S+\d)|: ").search(passages.text, first.start, first.end)
    whole = _heading(passages, first)[0]
    if (
        whole
        and whole.name
        and not resolve(whole.name).structure
        and (full := clean(passages.document.text[whole.start : first.end]))
    ):
        whole = whole._replace(name=full) if resolve(full).structure else whole
    return whole or (
        _heading(passages, first._replace(start=subtitle.end()))[0]
        if subtitle and not passages.mentions_in(first.start, subtitle.start())[1:]
        else None
    )


def topics(passages: Passages) -> list[Topic]:
    """In order of their start. They nest as sections do; a heading run into a paragraph lasts until the next one."""
    found, run_in = list[Topic](), None
    sections = {section.start: section for section in passages.document.sections}
    for sentence in passages.sentences:
        if sentence.block.kind == "heading":
            referent, is_barrier = _heading(passages, sentence)
        elif sentence.block.kind == "paragraph" and (referent := _run_in(passages, sentence)):
            is_barrier = True
        else:
            continue
        if run_in is not None:
            found[run_in] = found[run_in]._replace(end=sentence.start)
        section = sections.get(sentence.start) if sentence.block.kind == "heading" else None
        run_in = len(found) if is_barrier and section is None else None
        if is_barrier:
            found.append(Topic(sentence.start, section.end if section else len(passages.text), referent))
    return found


def _heading(passages: Passages, sentence: Sentence) -> tuple[Referent | None, bool]:
    """The compound that it names, and whether it starts on other chemistry at all (as "Spectral data" does not)."""
    text, end = passages.text, sentence.end
    referent, numbering = _opening(passages, sentence)
    if referent and _HEADING_GOES_ON.match(text, referent.end, end) and not _has_second(passages, referent, end):
        return referent, True
    labelled = re.search(r"\b\d{1,3}[a-z]?\b", text[numbering.end() : end])
    return None, bool(sentence.mentions or numbering["item"] or labelled) and not re.search(
        "NMR|[Ss]pectr", text[sentence.start : end]
    )


def _opening(passages: Passages, sentence: Sentence) -> tuple[Referent | None, re.Match[str]]:
    text, end = passages.text, sentence.end
    numbering = _NUMBERING.match(text, sentence.start, end)
    assert numbering  # both patterns match the empty string
    lead = _LEAD.match(text, numbering.end(), end)
    assert lead
    referent = read_referent(passages, lead.end(), end)
    if referent and not referent.name and (named := re.compile(r"[:.,]? (?:- )?").match(text, referent.end, end)):
        # (1) NAME; Compound 3: NAME
        if (
            (name := read_referent(passages, named.end(), end))
            and name.name
            and not name.label
            and not is_reagent(name)
        ):
            if _RUN_IN_ENDS.match(text, name.end, end) or _NEW_SENTENCE.match(text, name.end, end):
                referent = name._replace(start=referent.start, label=referent.label)
    if referent and not referent.name and (named := _NAME_AFTER.match(text, referent.end, end)):  # Compound 3 (NAME)
        if passages.mentions_in(*named.span()) and re.search("[a-z]{5}", named[1]):
            referent = referent._replace(
                end=named.end(), name=clean(passages.document.text[named.start(1) : named.end(1)])
            )
    if referent and referent.name and (named := _LABEL_FIRST.fullmatch(referent.name)):  # II-1d (NAME)
        referent = referent._replace(name=named[2], label=named[1])
    if numbering["item"] and numbering["item"].lower() == "intermediate" and not referent:
        referent = read_referent(passages, sentence.start, end)
    return referent, numbering


def _run_in(passages: Passages, sentence: Sentence) -> Referent | None:
    """NAME (3a). White solid...; Compound 7 (1.2 g) was prepared..."""
    text, end = passages.text, sentence.end
    referent, _ = _opening(passages, sentence)
    if (
        not (referent and referent.name)
        and sentence.mentions
        and _BEFORE_NAME.fullmatch(text, sentence.start, sentence.mentions[0].start)
    ):
        named = read_referent(passages, sentence.mentions[0].start, end)
        referent = (
            named
            if named and (named.label or text[named.end : named.end + 1] == ":") and named.name and len(named.name) > 20
            else referent
        )
    if not referent or referent.is_title or is_reagent(referent) or _has_second(passages, referent, end):
        return None
    if not referent.name and not text[referent.start].isalpha() and not re.match(r" ?:", text[referent.end : end]):
        return None  # a bare number is more often a list's or a sentence's own
    after = re.compile(rf"(?: ?{bracketed(80)}){{0,2}}").match(text, referent.end, end)
    assert after
    if re.search("mol|eq", after[0]) and "%" not in after[0]:  # what goes in
        return None
    ended = _RUN_IN_ENDS.match(text, referent.end, end) or _RUN_IN_ENDS.match(text, after.end(), end)
    # With no stop after it: a label and then a new sentence, or numbering or "Synthesis of" before it.
    is_first = sentence.start == sentence.block.start or referent.start > sentence.start + 4
    runs_on = _NEW_SENTENCE.match(text, referent.end, end) and (referent.label or referent.start > sentence.start + 4)
    opens_block = sentence.start == sentence.block.start and referent.label and text[referent.end - 1] == ")"
    runs_on = runs_on or (opens_block and not _GOES_IN.match(text, referent.end, end))
    is_heading = ended or (is_first and referent.name and (runs_on or _WAS_MADE.match(text, after.end(), end)))
    in_words = not referent.name or re.search(r"[a-z]{4}|[A-Z]{6}|\[", referent.name)
    return referent if is_heading and in_words else None


def products(passages: Passages) -> Iterator[Referent]:
    """What each recipe is said to give, sentence by sentence."""
    text = passages.text
    for sentence in passages.sentences:
        if sentence.block.kind != "paragraph":
            continue
        found = {referent.start: referent for referent in _made(passages, sentence)}
        for verb in PRODUCING.finditer(text, sentence.start, sentence.end):
            if referent := referent_after(passages, verb.end(), sentence.end):
                found[referent.start] = referent
        for weighed in _WEIGHED.finditer(text, sentence.start, sentence.end):
            if referent := referent_after(passages, weighed.end(), sentence.end):
                found[referent.start] = referent
        # 17.5 g of NAME, in the form of a white solid.
        if (
            not found
            and _STARTS_WITH_MASS.match(text, sentence.start)
            and not _HAS_VERB.search(text, sentence.start, sentence.end)
        ):
            found = {r.start: r for r in [referent_after(passages, sentence.start, sentence.end)] if r}
        for _, referent in sorted(found.items()):
            several = _has_second(passages, referent, sentence.end)
            yield Referent(referent.start, referent.end) if several else referent


def referent_after(passages: Passages, start: int, end: int) -> Referent | None:
    """The referent that follows any amounts and adjectives: 1.2 g (80%) of pure, white NAME."""
    text = passages.text
    for _ in range(40):
        if text.startswith("mixture", start):
            return Referent(start, start + len("mixture"))
        if text[start : start + 1] not in " ,:" and (referent := read_referent(passages, start, end)):
            if not (referent.name and _ONE_FILLER.match(text, start, end)):
                return None if is_reagent(referent) else referent
        if not (filler := _ONE_FILLER.match(text, start, end) or _APPOSITION.match(text, start, end)):
            break
        start = filler.end()
    return None


def _made(passages: Passages, sentence: Sentence) -> Iterator[Referent]:
    """NAME (3) (1.2 g, 80%) was obtained"""
    text = passages.text
    for verb in _PRODUCED.finditer(text, sentence.start, sentence.end):
        clause = max(sentence.start, verb.start() - 500)
        starts = [
            sentence.start,
            *(
                m.end()
                for m in re.compile(r"(?:[,;]|\band|\bwhereupon|\bwhereby| (?=[\d.]+ ?m?g\b)) ?").finditer(
                    text, clause, verb.start()
                )
            ),
        ]
        for start in starts:
            if (referent := referent_after(passages, start, verb.start())) and _only_fillers(
                text, referent.end, verb.start() + 1
            ):
                yield referent
                break


def _only_fillers(text: str, start: int, end: int) -> bool:
    fillers = FILLERS.match(text, start, end + 1)
    return fillers is not None and fillers.end() >= end - 1


def _has_second(passages: Passages, referent: Referent, end: int) -> bool:
    """Whether "and" joins another compound to this one."""
    after = re.compile(rf"(?: ?{bracketed(80)}){{0,2}}").match(passages.text, referent.end, end)
    joined = _SECOND.match(passages.text, after.end() if after else referent.end, end)
    return bool(joined and referent_after(passages, joined.end(), end))


def is_reagent(referent: Referent) -> bool:
    """Or a bare molecular formula: neither is what a passage is about."""
    return bool(referent.name and (lexicon.reagent(referent.name) or re.match(r"C\d+H\d+\w*(?: |$)", referent.name)))
