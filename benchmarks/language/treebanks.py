"""CoNLL-U treebanks, with Universal Dependencies rewritten in CRAFT's style so that one parser can learn from both."""

import gzip
from dataclasses import dataclass

RENAMED = {"obj": "dobj", "iobj": "dative", "nsubj:pass": "nsubjpass", "csubj:pass": "csubjpass", "aux:pass": "auxpass"}
RENAMED |= {
    "acl:relcl": "relcl",
    "advcl:relcl": "advcl",
    "nmod:poss": "poss",
    "compound:prt": "prt",
    "flat": "compound",
}
RENAMED |= {"det:predet": "predet", "cc:preconj": "preconj", "obl": "npadvmod", "fixed": "dep", "list": "dep"}
RENAMED |= dict.fromkeys(["discourse", "vocative", "goeswith", "reparandum", "orphan", "dislocated", "cop"], "dep")


@dataclass
class Word:
    form: str
    lemma: str
    tag: str
    head: int  # from 0; its own index for the root
    relation: str


def read(data, name):
    with gzip.open(data / "semantics/treebanks" / f"{name}.conllu.gz", "rt", encoding="utf-8") as file:
        blocks = file.read().split("\n\n")
    for block in blocks:
        rows = [line.split("\t") for line in block.split("\n") if line.partition("\t")[0].isdigit()]
        words = [Word(r[1], r[2], r[4], int(r[6]) - 1 if r[6] != "0" else i, r[7]) for i, r in enumerate(rows)]
        if words:
            yield from_universal(words) if name.startswith("ewt") else words


def from_universal(words):
    """Prepositions and copulas become heads, and each conjunct hangs on the one before it, with its conjunction."""

    def children(index, *relations):
        return [i for i, w in enumerate(words) if w.head == index != i and w.relation.partition(":")[0] in relations]

    def promote(child, parent, relation):
        words[child].head = child if words[parent].head == parent else words[parent].head
        words[child].relation, words[parent].head, words[parent].relation = words[parent].relation, child, relation

    for index, word in enumerate(words):
        top = index
        markers = [i for i in children(index, "case") if words[i].tag != "POS" and i < index]
        markers = markers or [
            i
            for i in children(index, "mark")
            if word.tag == "VBG" and words[i].tag == "IN" and not children(index, "nsubj")
        ]
        copulas, outer = (
            children(index, "cop"),
            children(index, "nsubj", "csubj", "aux", "mark", "punct", "advcl", "cc", "expl", "parataxis"),
        )
        if markers:
            promote(top := markers[0], index, "pcomp" if word.tag == "VBG" else "pobj")
            if not copulas and words[top].relation.partition(":")[0] in {"obl", "nmod", "advcl", "acl"}:
                words[top].relation = "agent" if words[top].relation == "obl:agent" else "prep"
            for moved in children(index, "cc"):
                words[moved].head = top
        if copulas:
            outer += [i for i in children(index, "advmod") if i < copulas[0] or words[i].lemma == "not"]
            outer += [
                i for i in children(index, "conj") if children(i, "nsubj", "cop") or words[i].tag.startswith("VB")
            ]
            promote(copulas[0], top, "prep" if markers else "acomp" if word.tag.startswith("JJ") else "attr")
            for moved in set(outer) - set(markers[:1]):
                words[moved].head = copulas[0]
    for index in range(len(words)):
        before = index
        for conjunct in children(index, "conj"):
            for joiner in (
                i for i in children(conjunct, "cc", "punct") if before < i < conjunct and words[i].form not in "(\"'"
            ):
                words[joiner].head = before
            words[conjunct].head, before = before, conjunct
    for word in words:
        general = RENAMED.get(word.relation) or word.relation.partition(":")[0]
        is_predicative = general == "xcomp" and not word.tag.startswith("VB")
        word.relation = (
            "neg" if word.lemma in {"not", "never"} else "oprd" if is_predicative else RENAMED.get(general, general)
        )
    return words
