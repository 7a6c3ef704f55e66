"""Dependency trees from the syntax network, with the relations of the CRAFT treebank: nsubj, dobj, prep, pobj."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from chemlore.nn import archive
from chemlore.nn.catalogue import WEIGHTS
from chemlore.nn.compiled import bind
from chemlore.nn.syntax_network import GAP, ROW, SyntaxNetwork
from chemlore.nn.words import WordTable

LONGEST = ROW - GAP
_ROWS = 8  # in a call, or else one: few shapes, since each is compiled


class Token(NamedTuple):
    tag: str  # of the Penn Treebank
    lemma: str
    head: int  # its own index, for the root
    relation: str


def pack(lengths: Sequence[int]) -> list[int]:
    """Where each sentence starts, counting through the rows. None crosses the end of a row."""
    starts, free = [], list[int]()
    for length in lengths:
        row = next((row for row in range(max(0, len(free) - 6), len(free)) if free[row] >= length + GAP), len(free))
        free += [ROW] * (row == len(free))
        starts.append((row + 1) * ROW - free[row])
        free[row] -= length + GAP
    return starts


def lemma_rule(word: str, lemma: str) -> str:
    """How many letters to cut from the word, and what to add: `3 y` for studies."""
    word, lemma = word.lower(), lemma.lower()
    shared = next((i for i, (a, b) in enumerate(zip(word, lemma, strict=False)) if a != b), min(len(word), len(lemma)))
    return f"{len(word) - shared} {lemma[shared:]}"


class Parser:
    def __init__(self, network: SyntaxNetwork, table: WordTable, labels: dict[str, list[str]]) -> None:
        self.table, self.labels, self._forward = table, labels, bind(_decode, network)
        self._rules = [(int(cut), ending) for cut, _, ending in (rule.partition(" ") for rule in labels["rules"])]

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays, labels = archive.load(path, "reinstall chemlore")
        build = partial(
            SyntaxNetwork, tags=len(labels["tags"]), rules=len(labels["rules"]), relations=len(labels["relations"])
        )
        return cls(archive.restore_network(build, arrays), WordTable.from_arrays(arrays), labels)

    def parse(self, sentences: Sequence[Sequence[str]]) -> Iterator[list[Token]]:
        """A tree for each sentence, of at most `LONGEST` words."""
        starts = pack(list(map(len, sentences)))
        needed = max(starts, default=-1) // ROW + 1
        rows = _ROWS if needed >= _ROWS - 2 else 1
        size = -(-needed // rows) * rows * ROW
        words, numbers = [""] * size, np.zeros(size, np.int32)
        for number, (start, sentence) in enumerate(zip(starts, sentences, strict=True), 1):
            words[start : start + len(sentence)], numbers[start : start + len(sentence)] = sentence, number
        calls = (
            self._forward(
                self.table.vectors(words[i : i + rows * ROW], rows * ROW),
                numbers[i : i + rows * ROW].reshape(rows, ROW),
            )
            for i in range(0, size, rows * ROW)
        )
        results = [(np.asarray(choices), np.asarray(scores)) for choices, scores in calls]
        for start, sentence in zip(starts, sentences, strict=True):
            (choices, scores), first, offset = results[start // (rows * ROW)], start % (rows * ROW), start % ROW
            own = slice(first, first + len(sentence))
            heads = _tree(scores[own, offset : offset + len(sentence)])
            yield [
                Token(self.labels["tags"][tag], self._lemma(word, rule), head, self.labels["relations"][relation])
                for word, (tag, rule, relation), head in zip(sentence, choices[own].tolist(), heads, strict=True)
            ]

    def _lemma(self, word: str, rule: int) -> str:
        cut, ending = self._rules[rule]
        return (word.lower()[: len(word) - cut] + ending if cut <= len(word) else "") or word.lower()


def _decode(network: SyntaxNetwork, vectors: jax.Array, sentences: jax.Array) -> Any:
    x, scores = network.encode(vectors, sentences)
    logits = network.tags(x), network.rules(x), network.label(x, scores.argmax(-1))
    return jnp.stack([part.argmax(-1) for part in logits], -1).reshape(-1, 3), jax.nn.log_softmax(scores).reshape(
        -1, ROW
    )


def _tree(scores: NDArray[np.float32]) -> list[int]:
    """Each word's best head, mended where that makes a cycle or a second root by the change that costs least."""
    heads: list[int] = scores.argmax(1).tolist()
    roots = [word for word, head in enumerate(heads) if word == head]
    root = roots[0] if len(roots) == 1 else int(scores.diagonal().argmax())
    heads[root] = root
    while True:
        tops = np.array(heads)
        for _ in range(len(heads).bit_length()):
            tops = tops[tops]
        if (attached := tops == root).all():
            return heads
        looping = np.unique(tops[~attached])  # the words that lie on a cycle
        gains = np.where(attached, scores[looping] - scores[looping, np.array(heads)[looping]][:, None], -np.inf)
        word, head = np.unravel_index(gains.argmax(), gains.shape)
        heads[looping[word]] = int(head)


@cache
def shipped_parser() -> Parser:
    return Parser.load(WEIGHTS / "syntax.npz")
