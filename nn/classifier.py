"""Runs the discourse network over the sentences of a document."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from chemlore.nn import archive
from chemlore.nn.catalogue import WEIGHTS
from chemlore.nn.compiled import bind
from chemlore.nn.discourse_network import PLACES, SENTENCES, TASKS, WORDS, DiscourseNetwork
from chemlore.nn.words import WordTable

CITATION = "CITATION"  # the word that stands for one
ROLES = ("abstract", "introduction", "methodology", "experimental", "results and discussion")
_WORD = re.compile(r"[^\W\d_]+|\d+|[^\w\s]")
_LONGEST = 120  # words


class Sentence(NamedTuple):
    text: str
    place: float = 0.5  # in the document, from 0 to 1
    place_in_section: float = 0.5
    role: str | None = None


class Window(NamedTuple):
    words: list[str]
    sentences: NDArray[np.int32]
    places: NDArray[np.float32]
    size: int  # in sentences


def windows(sentences: Sequence[Sentence]) -> Iterator[Window]:
    """Runs of neighbouring sentences, each as long as the network takes."""
    done = 0
    while done < len(sentences):
        words, numbers, places, size = list[str](), list[int](), np.zeros((SENTENCES, PLACES), np.float32), 0
        for sentence in sentences[done : done + SENTENCES]:
            own = [word if word == CITATION else word.lower() for word in _WORD.findall(sentence.text)[:_LONGEST]]
            if len(words) + len(own) >= WORDS:
                break
            words, numbers = [*words, *own, ""], [*numbers, *[size] * len(own), -1]
            role = ROLES.index(sentence.role) if sentence.role in ROLES else len(ROLES)
            places[
                size, [min(int(10 * sentence.place), 9), 10 + min(int(4 * sentence.place_in_section), 3), 14 + role]
            ] = 1
            size += 1
        yield Window(
            words + [""] * (WORDS - len(words)), np.array(numbers + [-1] * (WORDS - len(words)), np.int32), places, size
        )
        done += size


class Classifier:
    def __init__(self, network: DiscourseNetwork, table: WordTable) -> None:
        self.table, self._forward = table, bind(_decode, network)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays, _ = archive.load(path, "reinstall chemlore")
        return cls(archive.restore_network(DiscourseNetwork, arrays), WordTable.from_arrays(arrays))

    def classify(self, sentences: Sequence[Sentence]) -> Iterator[dict[str, str]]:
        """{task: label} for each."""
        for words, numbers, places, size in windows(sentences):
            used = words[: int(np.flatnonzero(numbers >= 0).max(initial=0)) + 1]
            for row in np.asarray(self._forward(self.table.vectors(used, WORDS), numbers, places))[:size].tolist():
                yield {task: labels[choice] for (task, labels), choice in zip(TASKS.items(), row, strict=True)}


def _decode(network: DiscourseNetwork, *inputs: jax.Array) -> Any:
    return jnp.stack([logits.argmax(-1) for logits in network(*inputs)], -1)


@cache
def shipped_classifier() -> Classifier:
    return Classifier.load(WEIGHTS / "discourse.npz")
