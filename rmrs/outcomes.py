"""Reports that a reaction worked or failed, each with the labels of the compounds that it is about."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from chemlore.documents.document import Span
from chemlore.rmrs.model import Predication, Rmrs
from chemlore.rmrs.statements import Reading
from chemlore.rmrs.words import LEXICON, TRANSFORMING

_LABEL = re.compile(r"[1-9]\d{0,2}[a-z]{0,2}(?:-[a-z])?")
_CUES = TRANSFORMING.union(*(LEXICON[kind] for kind in ("making", "going well", "going badly", "fit", "result")))
_YIELD = re.compile(
    r"\d ?%\)? ?(?:isolated |overall )?yield|yields? (?:of|was|were) \d|\(\d[\d. -]*%\)"
    r"|(?:good|high|excellent|moderate|quantitative) yield"
)
# Phrases that say so whatever the parse.
_FAILURE = re.compile(
    r"(?i)\b(?:(?:no|none of the|only (?:a )?traces?(?: amounts?)? of(?: the)?) "
    r"(?:(?:desired|expected|target|reaction) ){0,2}(?:products?|reaction|conversion)\b"
    r"(?! (?:inhibition|ions?|time|centre|center|details))"
    r"|without success|(?:gave|giv\w+|afford\w*|in|to|only) (?:only )?an? (?:complex|intractable) mixture"
    r"|(?<!not )(?:only|(?:led|leads?|leading) to|result\w* in) (?:\w+ )?decomposition"
    r"|(?:^|, )decomposition (?:was|is) observed)"
)
# A negation that reports no attempt.
_UNTRIED = re.compile(
    r"\b(?:ha(?:s|ve|d) (?:not|never)(?: yet)? been|previously|art[ei]facts?|if|should|no (?:more|less|longer)"
    r"|without (?:\w+ )?\w+(?:ing|ion))\b"
)


class Outcome(NamedTuple):
    sentence: Span
    verb: Span
    success: bool
    labels: tuple[str, ...]
    places: tuple[Span, ...]  # of the names and labels of what was, or was not, made


def outcomes(rmrs: Rmrs, text: str) -> list[Outcome]:
    lemmas = {ep.lemma for ep in rmrs.predications}
    if lemmas.isdisjoint(_CUES):
        return []
    sentence = _Sentence(rmrs, text, lemmas)
    found = [outcome for anchor in range(len(rmrs.predications)) if (outcome := sentence.of_verb(anchor))]
    if all(outcome.success for outcome in found) and (cue := sentence.other_failure()):
        # With a success beside it, we cannot tell which of the other labels failed.
        found.append(Outcome(sentence.span, cue, False, () if found else labels_of(rmrs.predications, text), ()))
    return found


class _Sentence:
    def __init__(self, rmrs: Rmrs, text: str, lemmas: set[str]) -> None:
        self.text, self.span, self.predications = text, Span(rmrs.start, rmrs.end), rmrs.predications
        self.reading = Reading(rmrs, {})
        self.is_about_making = bool(lemmas & LEXICON["chemistry"] or lemmas & LEXICON["going well"])
        self.is_praised = bool(lemmas & LEXICON["success"] or _YIELD.search(text, *self.span))

    def of_verb(self, anchor: int) -> Outcome | None:
        """3 was obtained in good yield; 3 did not react; 3 could not be hydrolysed."""
        ep, roles = self.predications[anchor], self.reading.roles[anchor]
        is_making, is_going = ep.lemma in LEXICON["making"], ep.lemma in LEXICON["going well"]
        if ep.pos != "v" or self.text[ep.end - 3 : ep.end] in {"ion", "sis"}:
            return None
        if not (is_making or is_going or ep.lemma in TRANSFORMING):
            return None
        members = list(self.reading.phrase(roles.get("ARG1" if is_going else "ARG2")))
        words, labels = {member.lemma for member in members}, labels_of(members, self.text)
        places = tuple(sorted(Span(m.start, m.end) for m in members if m.predicate == "named"))
        # "No signal was observed" and "phenol was not detected" report no reaction.
        is_named = places and self.is_about_making and ep.lemma not in LEXICON["seeing"]
        if not (labels or words & LEXICON["chemistry"] or is_named) or words & LEXICON["unwanted"]:
            return None
        head = members[0]
        if ep.lemma in LEXICON["seeing"] and head.pos == "n" and head.lemma not in LEXICON["made"]:
            return None  # no degradation of 3 was observed
        polarity = self.reading.polarity(anchor)
        is_success = polarity == "asserted" and self.is_praised and (is_making or is_going)
        if is_success or (polarity == "negated" and not _UNTRIED.search(self.text, *self.span)):
            return Outcome(self.span, Span(ep.start, ep.end), is_success, labels, places)
        return None

    def other_failure(self) -> Span | None:
        """No product was seen; attempts to cyclise 5 were unsuccessful; DMF was not effective."""
        if found := _FAILURE.search(self.span.of(self.text)):
            return Span(self.span.start + found.start(), self.span.start + found.end())
        is_chemical = self.is_about_making or re.search(r"\b(?:[Ee]ntr(?:y|ies) \d|yields\b)", self.span.of(self.text))
        for anchor, ep in enumerate(self.predications) if is_chemical else ():
            is_negated = anchor > 0 and "neg" in {other.predicate for other in self.predications[:anchor][-2:]}
            # "Failed to bind" is no failed reaction, and "failed to give 3" has been read already.
            has_verb = ep.lemma == "fail" and self.text.startswith(" to ", ep.end)
            is_bad = ep.lemma in LEXICON["going badly"] and not is_negated and not has_verb
            if is_bad or (ep.lemma in LEXICON["fit"] and is_negated):
                return Span(ep.start, ep.end)
        return None


def labels_of(members: Sequence[Predication], text: str) -> tuple[str, ...]:
    spans = sorted({Span(member.start, member.end) for member in members})
    return tuple(dict.fromkeys(span.of(text) for span in spans if is_label(text, span)))


def is_label(text: str, span: Span) -> bool:
    is_measure = re.match(r" ?(?:%|°|[mµμ]?[gL]\b|h\b|min|eq|mol|days|-|\.\d)", text[span.end : span.end + 5])
    return bool(
        _LABEL.fullmatch(text, *span)
        and not is_measure
        and not re.search(r"(?:Table|Scheme|Figure|entry|Fig\.) $", text[max(0, span.start - 8) : span.start])
    )
