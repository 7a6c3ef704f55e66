"""A shallow producer of RMRS: chunks over part-of-speech tags, and arguments by position.

It states less than a parser would. Where no rule fits, a predication simply has no arguments.
"""

import re
from collections.abc import Sequence
from itertools import count

from chemlore.documents.document import Span
from chemlore.rmrs.model import TOP, Argument, Predication, Qeq, Rmrs
from chemlore.rmrs.tagger import Word, tag

MAX_WORDS = 300  # a longer "sentence" is a list

_CHUNK = re.compile(
    r"(?P<verbs>T?R*[MA]?[RO]*(?:H[RO]*)?(?:B[RO]*)*[VEG]|T?[MH]?[RO]*B+O?)"
    r"|(?P<noun>D?(?:R?J,?|[CNX])*[NX]C?|U|D?C|D(?=[BMEV]))|(?P<other>.)"
)
_SCOPAL_VERBS = {"fail"}
_SUBORDINATORS = {"if", "when", "while", "whereas", "because", "although", "though", "whether", "until", "unless"}


def produce(text: str, tokens: Sequence[Span], names: Sequence[Span]) -> Rmrs | None:
    """The RMRS of one sentence, or None if it has no verb."""
    words = tag(text, tokens, names)
    tags = "".join(word.tag for word in words)
    if len(words) > MAX_WORDS or not re.search("[VEB]", tags):
        return None
    sentence = _Sentence(text)
    for chunk in _CHUNK.finditer(tags):
        members = words[chunk.start() : chunk.end()]
        if chunk.lastgroup == "noun":
            sentence.noun_phrase(members, starts_clause=bool(re.match(r"(?:P[DJCNX]+)*R*[BM]", tags[chunk.end() :])))
        elif chunk.lastgroup == "verbs":
            sentence.verb_group(members, takes_object=bool(re.match("[DJCNX]", tags[chunk.end() :])))
        else:
            sentence.other(members[0])
    sentence.close_phrase()
    return Rmrs(
        tokens[0].start, tokens[-1].end, tuple(sentence.predications), tuple(sentence.arguments), tuple(sentence.qeqs)
    )


class _Sentence:
    """Reads chunks from left to right, keeping the open slots that the next noun phrase may fill."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.predications: list[Predication] = []
        self.arguments: list[Argument] = []
        self.qeqs: list[Qeq] = []
        self._numbers = count(1)
        self._slot: tuple[int, str] | None = None  # anchor and role that wait for a noun phrase
        self._conjuncts: list[str] = []  # the noun phrase being read
        self._noun: int | None = None  # anchor of the last noun, if nothing has come since
        self._joiner: Word | None = None  # a comma, conjunction or relative pronoun just read
        self._candidate: str | None = None  # a noun phrase in no slot: the next verb's subject
        self._subject: str | None = None
        self._verb: int | None = None
        self._passive = False

    def noun_phrase(self, words: list[Word], *, starts_clause: bool) -> None:
        joiner = self._joiner
        in_subject = self._slot is None or (self._verb is None and joiner and joiner.tag == "K")
        if not (
            joiner
            and joiner.tag in ",K"
            and self._conjuncts
            and (not starts_clause or (in_subject and self._verb is None))
        ):
            self.close_phrase(keep_slot=not self._conjuncts)
        elif joiner.tag == "," and self._verb is None and self._slot and not self._candidate:
            self.close_phrase()  # After cooling, the solid...
        if starts_clause and not self._conjuncts and self._slot and self._slot[0] == self._verb:
            self._slot = None  # showed [that] the solid was...
        self._conjuncts.append(self._nominal(words))
        self._joiner = None

    def close_phrase(self, *, keep_slot: bool = False) -> None:
        if self._conjuncts:
            variable = self._conjuncts.pop()
            while self._conjuncts:
                last = self.predications[-1]
                anchor = self._add("implicit_conj", self._new("x"), Span(last.end, last.end))
                self.arguments += [
                    Argument("L-INDEX", anchor, self._conjuncts.pop()),
                    Argument("R-INDEX", anchor, variable),
                ]
                variable = self.predications[anchor].variable
            if self._slot:
                self.arguments.append(Argument(self._slot[1], self._slot[0], variable))
            else:
                self._candidate = variable
        if not keep_slot:
            self._slot = None

    def verb_group(self, words: list[Word], *, takes_object: bool) -> None:
        tags, joiner, noun = "".join(word.tag for word in words), self._joiner, self._noun
        after_preposition = self._slot is not None and not self._conjuncts and self._slot[0] != self._verb
        governor = self.predications[self._slot[0]] if self._slot and after_preposition else None
        self.close_phrase()
        head = next(word for word in reversed(words) if word.tag != "O")
        bare = not re.search("[TMAHB]", tags)
        passive = head.tag == "E" and (
            "B" in tags or (bare and not takes_object and (self._passive or not self._candidate))
        )
        modifier = noun is not None and (
            (joiner is not None and joiner.tag == "W")
            or (
                bare
                and head.tag != "V"
                and not joiner
                and (head.tag == "G" or not takes_object)
                and (head.tag == "G" or self._verb is not None or not self._candidate)
            )
        )
        if modifier and noun is not None:
            subject: str | None = self.predications[noun].variable
            passive = head.tag == "E" and ("B" in tags or not takes_object)
        elif "T" in tags or after_preposition:
            subject = None
        else:
            inherits = self._candidate is None and not (bare and takes_object and self._passive)
            subject = self._subject = self._candidate or (self._subject if inherits else None)
            self._candidate, self._passive = None, passive
        # An infinitive, or a verb after "or", stands within whatever negates the verb before it.
        within = self._verb is not None and ("T" in tags or (joiner is not None and joiner.lemma in {"or", "nor"}))
        previous = self.predications[self._verb] if self._verb is not None else None
        scopal = previous is not None and previous.lemma in _SCOPAL_VERBS and "T" in tags
        label = previous.label if previous and within and not scopal else None
        anchor = self._add(_word_predicate("be" if head.tag == "B" else head.lemma, "v"), self._new("e"), head, label)
        verb = self.predications[anchor]
        if scopal and self._verb is not None:
            self._scope(self._verb, "ARG2", verb.label)
        if governor and self._slot is None:
            self._scope(self.predications.index(governor), "ARG2", verb.label)
        if subject:
            self.arguments.append(Argument("ARG2" if passive else "ARG1", anchor, subject))
        outermost = verb.label
        for word in reversed(words):
            if word.tag == "R":
                self._modify(_word_predicate(word.lemma, "r"), word, anchor)
            elif word.tag in "OM":
                operator = self._add("neg" if word.tag == "O" else f"_{word.lemma}_v_modal", self._new("e"), word)
                self._scope(operator, "ARG1", outermost)
                outermost = self.predications[operator].label
        if self._verb is None:
            self.qeqs.append(Qeq(TOP, outermost))
        # To the solution was added X: a passive without a subject takes the noun phrase that follows.
        self._slot = (anchor, "ARG2") if not passive or not subject or takes_object else None
        if passive and subject and takes_object and "B" in tags:
            self.arguments.remove(Argument("ARG2", anchor, subject))
        self._verb, self._noun, self._joiner = anchor, None, None

    def other(self, word: Word) -> None:
        if word.tag in ",KW":
            self._joiner = word
            if word.lemma == "but":
                self.close_phrase()
            return
        noun = self._noun
        if word.tag in "RJO":
            self._add("neg" if word.tag == "O" else _word_predicate(word.lemma, word.tag.lower()), self._new("e"), word)
            return
        if word.lemma == "of" and noun is not None and self._conjuncts and self._joiner is None:
            self.close_phrase()
            self._slot = (self._modify("_of_p", word, noun), "ARG2")
        else:
            self.close_phrase()
            if word.lemma in _SUBORDINATORS:
                self._add(f"_{word.lemma}_x", self._new("e"), word)
                self._candidate = None
            elif word.tag == "P":
                # Before the verb a preposition belongs to the subject; after it, we take it to be the verb's.
                host = noun if self._candidate or self._verb is None else self._verb
                predicate = _word_predicate(word.lemma, "p")
                self._slot = (
                    self._add(predicate, self._new("e"), word) if host is None else self._modify(predicate, word, host),
                    "ARG2",
                )
            else:
                self._candidate = self._subject = None
        self._noun = self._joiner = None

    def _nominal(self, words: list[Word]) -> str:
        """Adds the predications of a noun phrase, and gives its variable."""
        names = [word for word in words if word.tag == "X"]
        nouns = [word for word in words if word.tag in "NX"]
        head = nouns[-1] if nouns else words[-1]
        if len(names) > 1 and head == names[-1] and names[-2] == words[words.index(head) - 1]:
            head = names[-2]  # a name, then its label
        variable = self._new("x")
        self._noun = anchor = self._entity(head, variable)
        label = self.predications[anchor].label
        determiner = words[0] if words[0].tag == "D" and words[0] != head else None
        quantifier = (
            _word_predicate(determiner.lemma, "q")
            if determiner
            else {"X": "proper_q", "U": "pronoun_q"}.get(head.tag, "udef_q")
        )
        self._quantify(quantifier, variable, determiner or head, label)
        for word in words:
            if word in (head, determiner) or word.tag == ",":
                continue
            if word.tag in "NX":
                inner = self._entity(word, self._new("x"))
                modifier = self.predications[inner]
                self._quantify("proper_q" if word.tag == "X" else "udef_q", modifier.variable, word, modifier.label)
                self.arguments.append(Argument("ARG2", self._modify("compound", word, anchor), modifier.variable))
            elif word.tag == "C":
                self.arguments.append(Argument("CARG", self._modify("card", word, anchor), word.lemma))
            else:
                self._modify(_word_predicate(word.lemma, word.tag.lower()), word, anchor)
        return variable

    def _entity(self, word: Word, variable: str) -> int:
        grammatical = {"X": "named", "U": "pron", "C": "card", "D": "generic_entity"}.get(word.tag)
        anchor = self._add(grammatical or _word_predicate(word.lemma, "n"), variable, word)
        if word.tag in "XC":
            self.arguments.append(Argument("CARG", anchor, self.text[word.start : word.end]))
        return anchor

    def _quantify(self, predicate: str, variable: str, word: Word, restriction: str) -> None:
        anchor = self._add(predicate, variable, word)
        self._scope(anchor, "RSTR", restriction)
        self.arguments.append(Argument("BODY", anchor, self._new("h")))

    def _modify(self, predicate: str, word: Word, host: int) -> int:
        anchor = self._add(predicate, self._new("e"), word, self.predications[host].label)
        self.arguments.append(Argument("ARG1", anchor, self.predications[host].variable))
        return anchor

    def _scope(self, anchor: int, role: str, label: str) -> None:
        hole = self._new("h")
        self.arguments.append(Argument(role, anchor, hole))
        self.qeqs.append(Qeq(hole, label))

    def _add(self, predicate: str, variable: str, span: Word | Span, label: str | None = None) -> int:
        self.predications.append(Predication(label or self._new("h"), predicate, variable, span.start, span.end))
        return len(self.predications) - 1

    def _new(self, sort: str) -> str:
        return f"{sort}{next(self._numbers)}"


def _word_predicate(lemma: str, pos: str) -> str:
    return f"_{lemma.replace('_', '+')}_{pos}"
