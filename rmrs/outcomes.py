"""Reports that a reaction worked or failed, each with the labels of the compounds that it is about."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chemlore.documents.document import Span
from chemlore.rmrs.model import Rmrs
from chemlore.rmrs.statements import Reading
from chemlore.rmrs.words import LEXICON

_LABEL = re.compile(r"[1-9]\d{0,2}[a-z]{0,2}(?:-[a-z])?")
_CUES = LEXICON["making"] | LEXICON["going well"] | LEXICON["going badly"]
_YIELD = re.compile(
    r"\d ?%\)? ?(?:isolated |overall )?yield|yields? (?:of|was|were) \d|\(\d[\d. -]*%\)"
    r"|(?:good|high|excellent|moderate|quantitative) yield"
)


class Outcome(NamedTuple):
    sentence: Span
    verb: Span
    success: bool
    labels: tuple[str, ...]
    places: tuple[Span, ...]  # of the names and labels of what was, or was not, made


def outcomes(rmrs: Rmrs, text: str) -> Iterator[Outcome]:
    lemmas = {ep.lemma for ep in rmrs.predications}
    if lemmas.isdisjoint(_CUES):
        return
    reading, sentence = Reading(rmrs, {}), Span(rmrs.start, rmrs.end)
    is_about_making = bool(lemmas & LEXICON["chemistry"] or lemmas & LEXICON["going well"])
    is_praised = bool(lemmas & LEXICON["success"] or _YIELD.search(text, *sentence))
    found = []
    for anchor, ep in enumerate(rmrs.predications):
        role = "ARG2" if ep.lemma in LEXICON["making"] else "ARG1" if ep.lemma in LEXICON["going well"] else None
        if ep.pos != "v" or role is None or text[ep.end - 3 : ep.end] in {"ion", "sis"}:
            continue
        members = list(reading.phrase(reading.roles[anchor].get(role)))
        printed = [Span(member.start, member.end) for member in members]
        labels = tuple(dict.fromkeys(s.of(text) for s in sorted(printed) if _is_label(text, s)))
        is_chemical = labels or any(m.lemma in LEXICON["chemistry"] for m in members)
        # "No signal was observed" and "phenol was not detected" report no reaction.
        is_chemical = is_chemical or (
            ep.lemma not in LEXICON["seeing"] and is_about_making and any(m.predicate == "named" for m in members)
        )
        polarity = reading.polarity(anchor)
        if is_chemical and (polarity == "negated" or (polarity == "asserted" and is_praised)):
            places = tuple(sorted(span for span, m in zip(printed, members, strict=True) if m.predicate == "named"))
            found.append(Outcome(sentence, Span(ep.start, ep.end), polarity == "asserted", labels, places))
    yield from found
    # Attempts to cyclise 5 were unsuccessful.
    bad = next((ep for ep in rmrs.predications if ep.lemma in LEXICON["going badly"]), None)
    if (
        bad
        and is_about_making
        and all(outcome.success for outcome in found)
        and reading.polarity(rmrs.predications.index(bad)) != "negated"
    ):
        spans = sorted({Span(ep.start, ep.end) for ep in rmrs.predications})
        yield Outcome(
            sentence, Span(bad.start, bad.end), False, tuple(s.of(text) for s in spans if _is_label(text, s)), ()
        )


def _is_label(text: str, span: Span) -> bool:
    is_measure = re.match(r" ?(?:%|°|[mµμ]?[gL]\b|h\b|min|eq|-)", text[span.end : span.end + 5])
    return bool(
        _LABEL.fullmatch(text, *span)
        and not is_measure
        and not re.search(r"(?:Table|Scheme|Figure|entry|Fig\.) $", text[max(0, span.start - 8) : span.start])
    )
