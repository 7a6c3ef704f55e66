"""What an RMRS says about compounds: each verb with the molecules that fill its roles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from chemlore.documents.document import Span
from chemlore.rmrs.model import Predication, Rmrs
from chemlore.rmrs.words import LEXICON

Polarity = Literal["asserted", "negated", "hedged"]

_NEGATORS = {"neg", "fail", "unable", "without"}
_NEGATIVE_QUANTIFIERS = {"_no_q", "_neither_q"}


class Statement(NamedTuple):
    """Compounds are indices into the document's. Roles follow meaning: the subject of a passive is a theme."""

    verb: Span
    sentence: Span
    lemma: str
    polarity: Polarity
    agents: tuple[int, ...]
    themes: tuple[int, ...]
    others: tuple[int, ...]  # after a preposition: in ethanol, from 3
    attribute: Span | None = None  # a property or activity: potent activity against E. coli


def statements(rmrs: Rmrs, compounds: Mapping[Span, int]) -> Iterator[Statement]:
    """One for each verb whose agent or theme is among `compounds`, which are keyed by the span of their mention."""
    if not any(ep.predicate == "named" and (ep.start, ep.end) in compounds for ep in rmrs.predications):
        return
    reading = Reading(rmrs, compounds)
    for anchor, verb in enumerate(rmrs.predications):
        # An adjective counts where it is the predicate: 3 is stable.
        is_quality = verb.pos == "j" and verb.lemma in LEXICON["activity"] and verb.label not in reading.nouns
        if not is_quality and (verb.pos != "v" or verb.lemma == "be" or verb.predicate.endswith("_modal")):
            continue
        roles = reading.roles[anchor]
        agents, themes, others = reading.molecules(roles.get("ARG1")), reading.molecules(roles.get("ARG2")), list[int]()
        for preposition, variable in reading.modifiers[verb.variable]:
            (agents if preposition == "_by_p" and "ARG1" not in roles else others).extend(reading.molecules(variable))
        if agents or themes:
            spans = Span(verb.start, verb.end), Span(rmrs.start, rmrs.end)
            filled = [tuple(sorted({*members})) for members in (agents, themes, others)]
            attribute = reading.attribute(anchor) if agents else None
            yield Statement(*spans, verb.lemma, reading.polarity(anchor), filled[0], filled[1], filled[2], attribute)


class Reading:
    def __init__(self, rmrs: Rmrs, compounds: Mapping[Span, int]) -> None:
        self.predications, self.compounds = rmrs.predications, compounds
        self.roles: defaultdict[int, dict[str, str]] = defaultdict(dict)
        for role, anchor, value in rmrs.arguments:
            self.roles[anchor][role] = value
        self.heads = {
            ep.variable: a for a, ep in enumerate(rmrs.predications) if "RSTR" not in self.roles[a] and ep.pos != "q"
        }
        self.nouns = {ep.label for ep in rmrs.predications if ep.variable[0] == "x"}
        self.modifiers: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self.operators: dict[str, int] = {}  # what takes scope over a label
        scopes = dict(rmrs.qeqs)
        for anchor, ep in enumerate(rmrs.predications):
            roles = self.roles[anchor]
            if (ep.pos == "p" or ep.predicate in {"compound", "appos"}) and {"ARG1", "ARG2"} <= roles.keys():
                self.modifiers[roles["ARG1"]].append((ep.predicate, roles["ARG2"]))
            self.operators |= {scopes[roles[r]]: anchor for r in ("ARG1", "ARG2") if roles.get(r) in scopes}

    def molecules(self, variable: str | None) -> list[int]:
        named = (ep for anchor in self.referents(variable) if (ep := self.predications[anchor]).predicate == "named")
        return [index for ep in named if (index := self.compounds.get(Span(ep.start, ep.end))) is not None]

    def referents(self, variable: str | None) -> list[int]:
        """The anchors of what a variable stands for, through lists and phrases such as "2 g of a solution of"."""
        if variable not in self.heads:
            return []
        anchor, links = self.heads[variable], self.modifiers[variable]
        head, roles = self.predications[anchor], self.roles[anchor]
        if head.predicate in {"named", "card"}:  # alcohol 3
            nouns = (self.heads.get(inner) for link, inner in links if link == "compound")
            return [anchor, *(noun for noun in nouns if noun is not None and self.predications[noun].pos == "n")]
        if "L-INDEX" in roles:
            return self.referents(roles["L-INDEX"]) + self.referents(roles["R-INDEX"])
        inside = [inner for link, inner in links if link == "appos"][:1]  # the product, NAME,
        if not inside and head.lemma.rstrip(".") in LEXICON["container"]:
            inside = [inner for link, inner in links if link in {"_of_p", "compound"}]
        return [anchor, *(found for inner in inside for found in self.referents(inner))]

    def phrase(self, variable: str | None, joiners: tuple[str, ...] = ("_of_p", "_to_p")) -> Iterator[Predication]:
        """The predications of a noun phrase, with its conjuncts, its numbers and what these prepositions join to it."""
        if variable in self.heads:
            head, roles = self.predications[self.heads[variable]], self.roles[self.heads[variable]]
            yield head
            yield from (ep for ep in self.predications if ep.label == head.label and ep.pos != "v" and ep is not head)
            inner = [other for link, other in self.modifiers[variable] if link in {"compound", "appos", *joiners}]
            for other in [roles.get("L-INDEX"), roles.get("R-INDEX"), *inner]:
                yield from self.phrase(other, joiners)

    def attribute(self, anchor: int) -> Span | None:
        """The words that give the agent a property or an activity, with what it is against."""
        ep, joiners = self.predications[anchor], ("_of_p", "_against_p", "_towards_p", "_toward_p", "_for_p")
        members = list(self.phrase(self.roles[anchor].get("ARG2"), joiners))
        if ep.pos == "j" or (members and ep.lemma in LEXICON["acting"]):
            members.append(ep)
        elif not (members and members[0].lemma in LEXICON["activity"]):
            return None
        for link, inner in self.modifiers[ep.variable]:
            members += self.phrase(inner, joiners) if link in joiners or ep.pos == "j" else ()
        return Span(min(member.start for member in members), max(member.end for member in members))

    def polarity(self, anchor: int) -> Polarity:
        filled = self.roles[anchor].values()
        negated = any(ep.predicate in _NEGATIVE_QUANTIFIERS and ep.variable in filled for ep in self.predications)
        label, seen = self.predications[anchor].label, set()
        while label in self.operators and label not in seen:
            seen.add(label)
            operator = self.predications[self.operators[label]]
            negated, label = negated or operator.lemma in _NEGATORS, operator.label
        if negated:
            return "negated"
        # We cannot tell how far a doubt reaches, nor a negation that is not on a verb.
        loose = (ep.predicate == "neg" and not self.roles[a] for a, ep in enumerate(self.predications))
        doubted = (ep.lemma in LEXICON["doubt"] or ep.lemma == "fail" for ep in self.predications)
        return "hedged" if any(loose) or any(doubted) else "asserted"
