"""Search patterns, `[subject] [not] verb [object] [preposition phrase]...`, as underspecified RMRS."""

import re
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from chemlore.documents.document import Span
from chemlore.documents.errors import InputError
from chemlore.rmrs.model import Argument, Predication, Rmrs
from chemlore.rmrs.statements import Polarity, Reading
from chemlore.rmrs.subsumption import embeddings, same_or_broader
from chemlore.rmrs.words import LEXICON, NOMINALISATIONS, british

MAX_WORDS = 20
_ENDINGS = (
    ("", ""),
    ("s", ""),
    ("es", ""),
    ("d", ""),
    ("ed", ""),
    ("ing", ""),
    ("ing", "e"),
    ("ied", "y"),
    ("ies", "y"),
)
_SYNONYMS = {verb: tuple(group.split(":")) for group in LEXICON["synonyms"] for verb in group.split(":")}


class Pattern(NamedTuple):
    """A phrase of the pattern is a predication named by its words, and the verb is the first predication."""

    rmrs: Rmrs
    verbs: tuple[str, ...]  # the verb and its synonyms
    is_negated: bool


class Match(NamedTuple):
    polarity: Polarity
    phrases: tuple[Span, ...]


def read_pattern(text: str, known: Container[str]) -> Pattern:
    """`known` are the verbs to be searched. The first word that is one of them, and follows no article, is the verb."""
    words = text.split()
    if len(words) > MAX_WORDS:
        raise InputError("the pattern", f"longer than the limit of {MAX_WORDS} words")
    lower = [word.lower() for word in words]
    is_negated = any(word in LEXICON["negation"] for word in lower)
    pairs = enumerate(zip(["", *lower], lower, strict=False))
    possible = (
        i for i, (before, word) in pairs if word not in LEXICON["auxiliary"] and before not in LEXICON["article"]
    )
    if (place := next((i for i in possible if _verbs(lower[i], known)), None)) is None:
        raise InputError(text or '""', "has no verb that the library's documents use")
    verbs = _verbs(lower[place], known)
    is_passive = not lower[place].endswith("ing") and not LEXICON["passive"].isdisjoint(lower[:place])
    phrases = [("ARG2" if is_passive else "ARG1", words[:place]), ("ARG2", list[str]())]
    for typed, plain in zip(words[place + 1 :], lower[place + 1 :], strict=True):
        if plain in LEXICON["preposition"]:
            phrases.append(("ARG2" if plain == "of" else "ARG1" if plain == "by" and is_passive else plain, []))
        else:
            phrases[-1][1].append(typed)
    predications, arguments = [Predication("h1", f"_{verbs[0]}_v", "e1", 0, 0)], []
    silent = LEXICON["article"] | LEXICON["auxiliary"] | LEXICON["negation"]
    for number, (role, phrase) in enumerate(phrases, 2):
        if name := " ".join(word for word in phrase if word.lower() not in silent):
            if role in LEXICON["preposition"]:
                arguments += [
                    Argument("ARG1", len(predications), "e1"),
                    Argument("ARG2", len(predications), f"x{number}"),
                ]
                predications.append(Predication(f"h{100 + number}", f"_{role}_p", f"e{number}", 0, 0))
            else:
                arguments.append(Argument(role, 0, f"x{number}"))
            predications.append(Predication(f"h{number}", name, f"x{number}", 0, 0))
    return Pattern(Rmrs(0, len(text), tuple(predications), tuple(arguments), ()), verbs, is_negated)


def _verbs(word: str, known: Container[str]) -> tuple[str, ...]:
    stems = [word.removesuffix(ending) + added for ending, added in _ENDINGS if word.endswith(ending)]
    stems += [re.sub(r"(.)\1(?:ed|ing)$", r"\1", word)]  # stirred
    for stem in (british(NOMINALISATIONS.get(stem, stem)) for stem in stems):
        if verbs := tuple(verb for verb in _SYNONYMS.get(stem, (stem,)) if verb in known):
            return verbs
    return ()


def matches(pattern: Pattern, rmrs: Rmrs, is_a: Callable[[Predication, str], bool]) -> Iterator[Match]:
    """`is_a` says whether a noun or name is what a phrase asks for. A phrase such as `?x` asks for anything."""
    verb, predications = pattern.rmrs.predications[0], rmrs.predications
    if not any(ep.lemma in pattern.verbs for ep in predications):
        return
    reading = Reading(rmrs, {})

    def covers(own: Predication, ep: Predication) -> bool:
        if own is verb:
            return ep.pos == "v" and ep.lemma in pattern.verbs
        if own.variable[0] == "e":
            return same_or_broader(own, ep)
        is_head = ep.variable[0] == "x" and ep.pos != "c" and predications[reading.heads.get(ep.variable, 0)] is ep
        return is_head and (own.predicate.startswith("?") or is_a(ep, own.predicate))

    def stands_for(variable: str) -> list[str]:
        """A nominalisation also stands for its event."""
        heads = [predications[anchor] for anchor in reading.referents(variable)]
        starts = {head.start for head in heads[:1]}
        return [
            variable,
            *(ep.variable for ep in heads),
            *(ep.variable for ep in predications if ep.pos == "v" and ep.start in starts),
        ]

    for anchors in dict.fromkeys(embeddings(pattern.rmrs, rmrs, covers, stands_for)):
        if ((polarity := reading.polarity(anchors[0])) == "negated") == pattern.is_negated:
            found = (predications[anchor] for anchor in anchors)
            yield Match(polarity, tuple(Span(ep.start, ep.end) for ep in found if ep.variable[0] == "x"))
