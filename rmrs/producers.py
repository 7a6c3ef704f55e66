"""RMRS from a sentence's dependency tree. Where no rule fits, a predication simply has no arguments."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from chemlore.documents.document import Span
from chemlore.rmrs.model import TOP, Argument, Predication, Qeq, Rmrs
from chemlore.rmrs.syntax import Word
from chemlore.rmrs.words import LEXICON, NOMINALISATIONS, british

_PARTS = {"NN": "n", "VB": "v", "JJ": "j", "RB": "r", "IN": "p", "TO": "p", "DT": "q", "PD": "q"}
_GRAMMATICAL = {
    "NAME": "named",
    "NNP": "named",
    "NNPS": "named",
    "PRP": "pron",
    "PRP$": "pron",
    "CD": "card",
    "WP": "thing",
}
_SILENT = {"aux", "auxpass", "mark", "agent", "prt", "case", "expl", "punct", "cc", "preconj"}
_SUBJECTS = ("nsubj", "nsubjpass")
_NOMINAL = {*_SUBJECTS, "dobj", "pobj", "attr", "dative", "appos", "poss"}


def predicate(word: Word) -> str | None:
    """None for a word with no meaning of its own, such as an auxiliary."""
    lemma = british(word.lemma).replace("_", "+")
    if word.relation == "neg" or lemma == "n't":
        return "neg"
    if word.tag == "MD":
        return None if lemma in {"will", "shall"} else f"_{lemma}_v_modal"
    if word.relation in _SILENT and word.tag != "NAME":
        return f"_{lemma}_x" if lemma in LEXICON["doubt"] else None
    if word.tag in {"DT", "JJ", "JJR", "JJS", "FW", "SYM"} and word.relation in _NOMINAL:
        return "generic_entity"
    return _GRAMMATICAL.get(word.tag) or (f"_{lemma}_{_PARTS[word.tag[:2]]}" if word.tag[:2] in _PARTS else None)


class _Builder:
    def __init__(self, text: str, words: Sequence[Word]) -> None:
        self.text, self.words = text, words
        self.predications: list[Predication] = []
        self.arguments: list[Argument] = []
        self.qeqs: list[Qeq] = []
        self._numbers = count(1)
        self.anchors: dict[int, int] = {}  # of each word that has a predication
        for index, word in enumerate(words):
            if name := predicate(word):
                is_entity = name in _GRAMMATICAL.values() or name.endswith(("_n", "_q", "_entity"))
                self.anchors[index] = self.add(name, self.new("x" if is_entity else "e"), word)
                if name in {"named", "card"}:
                    self.arguments.append(Argument("CARG", self.anchors[index], text[word.start : word.end]))

    def new(self, sort: str) -> str:
        return f"{sort}{next(self._numbers)}"

    def add(self, name: str, variable: str, span: Word | Span, label: str | None = None) -> int:
        self.predications.append(Predication(label or self.new("h"), name, variable, span.start, span.end))
        return len(self.predications) - 1

    def rmrs(self) -> Rmrs:
        return Rmrs(
            self.words[0].start, self.words[-1].end, tuple(self.predications), tuple(self.arguments), tuple(self.qeqs)
        )


def from_tags(text: str, words: Sequence[Word]) -> Rmrs:
    """What a tagger knows: a predication for each meaningful word, and no link between any two."""
    return _Builder(text, words).rmrs()


def from_tree(text: str, words: Sequence[Word]) -> Rmrs:
    """What `from_tags` gives, with arguments, quantifiers and the scope of negation and modality."""
    return _Composer(text, words).compose()


class _Composer(_Builder):
    def __init__(self, text: str, words: Sequence[Word]) -> None:
        super().__init__(text, words)
        self._children: defaultdict[int, list[int]] = defaultdict(list)
        for index, word in enumerate(words):
            if word.head != index:
                self._children[word.head].append(index)
        self._phrases: dict[int, str] = {}
        self._outermost: dict[int, str] = {}  # the label of each clause, after its negation and modals

    def compose(self) -> Rmrs:
        # Heads before their dependents, so that a modifier finds its host's label settled.
        order = [index for index, word in enumerate(self.words) if word.head == index]
        for index in order:
            order += self._children[index]
        order = [index for index in order if index in self.anchors]
        for index in order:
            self._attach(index)
        for index in order:
            if self._ep(index).pos == "v" and self.words[index].tag != "MD":
                self._verb(index)
            elif self._is_entity(index):
                self._entity(index)
        for index in reversed(order):
            self._scopes(index)
        if order:
            self.qeqs.append(Qeq(TOP, self._outermost[order[0]]))
        return self.rmrs()

    def _under(self, index: int, *relations: str) -> list[int]:
        return [child for child in self._children[index] if self.words[child].relation in relations]

    def _first(self, index: int, *relations: str) -> int | None:
        return next(iter(self._under(index, *relations)), None)

    def _ep(self, index: int) -> Predication:
        return self.predications[self.anchors[index]]

    def _is_entity(self, index: int | None) -> bool:
        return index in self.anchors and self._ep(index).variable[0] == "x" and self._ep(index).pos != "q"

    def _origin(self, index: int) -> int:
        """The first of the conjuncts that the word is among."""
        while self.words[index].relation == "conj" and self.words[index].head != index:
            index = self.words[index].head
        return index

    def _phrase(self, index: int | None) -> str | None:
        """The variable of the noun phrase that the word heads, with its conjuncts. "Which" is what it stands for."""
        if index is None:
            return None
        clause = self.words[self._origin(self.words[index].head)]
        if self.words[index].lemma in {"which", "that", "who", "whom"} and clause.relation == "relcl":
            return self._ep(clause.head).variable if self._is_entity(clause.head) else None
        if self._is_entity(index) and index not in self._phrases:
            variable = self._phrases[index] = self._ep(index).variable
            for conjunct in self._under(index, "conj"):
                if other := self._phrase(conjunct):
                    joiner = self._first(index, "cc")
                    name = f"_{self.words[joiner].lemma.replace('_', '+')}_c" if joiner is not None else "implicit_conj"
                    place = (
                        self.words[joiner]
                        if joiner is not None
                        else Span(self.words[index].start, self.words[conjunct].end)
                    )
                    anchor = self.add(name, self.new("x"), place)
                    self.arguments += [Argument("L-INDEX", anchor, variable), Argument("R-INDEX", anchor, other)]
                    variable = self._phrases[index] = self.predications[anchor].variable
                    self._quantify(self.add("udef_q", variable, place), self.predications[anchor].label)
        return self._phrases.get(index)

    def _argue(self, role: str, index: int, value: str | None) -> None:
        if value:
            self.arguments.append(Argument(role, self.anchors[index], value))

    def _attach(self, index: int) -> None:
        """A modifier shares its host's label, and takes it as ARG1."""
        origin = self.words[self._origin(index)]
        host, own = origin.head, self._ep(index)
        if (
            host not in self.anchors
            or host == self._origin(index)
            or own.predicate == "neg"
            or self.words[index].tag == "MD"
        ):
            return
        if own.pos == "q" and self._is_entity(host):
            self.predications[self.anchors[index]] = own._replace(variable=self._ep(host).variable)
        elif own.pos in {"j", "r", "p"} or origin.relation in {"amod", "acl", "relcl", "nummod"}:
            self.predications[self.anchors[index]] = own._replace(label=self._ep(host).label)
            if own.pos != "v":
                is_predicative = origin.relation in {"acomp", "oprd"}
                self._argue("ARG1", index, self._subject(host) if is_predicative else self._ep(host).variable)
                self._argue("ARG2", index, self._phrase(self._first(index, "pobj")))
        elif (
            origin.relation in {"compound", "nmod", "poss", "appos"}
            and self._is_entity(index)
            and origin is self.words[index]
        ):
            anchor = self.add(
                "compound" if origin.relation == "nmod" else origin.relation,
                self.new("e"),
                origin,
                self._ep(host).label,
            )
            self.arguments += [
                Argument("ARG1", anchor, self._ep(host).variable),
                Argument("ARG2", anchor, self._phrase(index) or own.variable),
            ]

    def _entity(self, index: int) -> None:
        own, determiners = (
            self._ep(index),
            [i for i in self._children[index] if i in self.anchors and self._ep(i).pos == "q"],
        )
        if self.words[index].relation == "nummod":
            return
        implicit = {"named": "proper_q", "pron": "pronoun_q"}.get(own.predicate, "udef_q")
        for determiner in determiners[:-1]:  # all the samples: one of them binds, and the other modifies
            self.predications[self.anchors[determiner]] = self._ep(determiner)._replace(label=own.label)
        self._quantify(
            self.anchors[determiners[-1]] if determiners else self.add(implicit, own.variable, self.words[index]),
            own.label,
        )
        if verb := NOMINALISATIONS.get(own.lemma):  # the oxidation of 3 by air
            objects = {self.words[p].lemma: self._first(p, "pobj") for p in self._under(index, "prep", "agent")}
            if theme := self._phrase(objects.get("of")):
                anchor = self.add(f"_{british(verb)}_v", self.new("e"), self.words[index], own.label)
                self.arguments.append(Argument("ARG2", anchor, theme))
                self.arguments += [
                    Argument("ARG1", anchor, agent) for agent in [self._phrase(objects.get("by"))] if agent
                ]

    def _quantify(self, anchor: int, restriction: str) -> None:
        self._scope(anchor, "RSTR", restriction)
        self.arguments.append(Argument("BODY", anchor, self.new("h")))

    def _scope(self, anchor: int, role: str, label: str) -> None:
        self.arguments.append(Argument(role, anchor, hole := self.new("h")))
        self.qeqs.append(Qeq(hole, label))

    def _subject(self, index: int) -> str | None:
        """Its own, or the one that coordination, control or a relative clause gives it."""
        word = self.words[index]
        if (own := self._first(index, *_SUBJECTS)) is not None or word.head == index:
            return self._phrase(own)
        if word.relation in {"relcl", "acl", "amod"}:
            is_purpose = any(self.words[child].tag == "TO" for child in self._children[index])
            return self._ep(word.head).variable if self._is_entity(word.head) and not is_purpose else None
        if word.relation in {"xcomp", "oprd"} and self.words[word.head].lemma not in LEXICON["subject control"]:
            return self._phrase(self._first(word.head, "dobj")) or self._subject(word.head)
        if word.relation in {"conj", "xcomp", "acomp"} or (
            word.relation == "advcl" and word.tag == "VBN" and self._under(index, "mark")
        ):
            return self._subject(word.head)
        return None

    def _is_passive(self, index: int) -> bool:
        word = self.words[index]
        if self._under(index, "auxpass", "nsubjpass", "agent"):
            return True
        if word.tag != "VBN" or self._under(index, "aux", "nsubj", "dobj"):
            return False
        return self._is_passive(word.head) if word.relation == "conj" and word.head != index else True

    def _verb(self, index: int) -> None:
        word, subject, is_passive = self.words[index], self._subject(index), self._is_passive(index)
        direct, indirect = self._phrase(self._first(index, "dobj", "attr")), self._phrase(self._first(index, "dative"))
        if word.lemma == "be" and self._under(index, "expl"):
            subject, direct = direct, None
        elif word.lemma == "be" and not direct:
            return  # the adjective or preposition has the meaning
        if is_passive:
            by = next((p for p in self._under(index, "agent", "prep") if self.words[p].lemma == "by"), None)
            self._argue("ARG1", index, self._phrase(self._first(by, "pobj")) if by is not None else None)
            self._argue("ARG2", index, subject or direct)  # to the flask was added X
            return
        # What a relative clause modifies is its object, if it has another subject.
        has_gap = (
            word.relation == "relcl"
            and not direct
            and self._is_entity(word.head)
            and subject != self._ep(word.head).variable
        )
        is_adverbial = any(
            self.words[child].tag == "WRB" or (self.words[child].relation == "prep" and child < index)
            for child in self._children[index]
        )
        is_shared = not direct and (later := self._first(index, "conj")) == index + 2 and self._under(later, "dobj")
        direct = (
            self._ep(word.head).variable
            if has_gap and not is_adverbial
            else self._phrase(is_shared[0])
            if is_shared
            else direct
        )
        if (
            word.relation == "ccomp"
            and not self._under(index, "mark")
            and word.tag == "VB"
            and self._under(index, "aux")
        ):
            self._argue("ARG2", word.head, subject if word.head in self.anchors else None)  # allows X to react
        self._argue("ARG1", index, subject)
        self._argue("ARG2", index, direct)
        self._argue("ARG3", index, indirect)

    def _scopes(self, index: int) -> None:
        """After those of its dependents. Clauses that it takes are beneath it, and its negation and modals above."""
        own = self._ep(index)
        if own.pos in {"v", "j", "p"}:
            taken = {argument.role for argument in self.arguments if argument.anchor == self.anchors[index]}
            clauses = (child for child in self._under(index, "xcomp", "ccomp", "pcomp") if child in self._outermost)
            for clause, role in zip(clauses, (role for role in ("ARG2", "ARG3") if role not in taken), strict=False):
                self._scope(self.anchors[index], role, self._outermost[clause])
        label = own.label
        for child in reversed(self._children[index]):
            if (
                child in self.anchors
                and (self._ep(child).predicate == "neg" or self.words[child].tag == "MD")
                and own.variable[0] == "e"
            ):
                self._scope(self.anchors[child], "ARG1", label)
                label = self._ep(child).label
        self._outermost[index] = label
        # "Was not washed or dried": a conjunct with no auxiliary or subject of its own is in the same scope.
        for conjunct in self._under(index, "conj") if own.pos == "v" else ():
            joiners = {self.words[child].lemma for child in self._under(index, "cc")}
            if (
                conjunct in self.anchors
                and self._outermost.get(conjunct) == self._ep(conjunct).label
                and "but" not in joiners
            ):
                if not self._under(conjunct, "aux", "auxpass", *_SUBJECTS):
                    old = self._ep(conjunct).label
                    self.predications[:] = [
                        ep._replace(label=own.label) if ep.label == old else ep for ep in self.predications
                    ]
