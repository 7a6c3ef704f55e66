"""Is this word chemical? Naive Bayes over padded character 4-grams, after Townsend et al."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import numpy as np

from chemlore.chemistry.vocabulary import DATA
from chemlore.documents.errors import InputError

WEIGHTS = DATA / "ngrams.npz"
_DIGIT = re.compile(r"\d")
_SMOOTHING = 0.1


def normalise(word: str) -> str:
    """Digits are all alike. Case counts in formulae and abbreviations, but not at the start of a word."""
    return _DIGIT.sub("0", word.lower() if word[1:].islower() and len(word) > 3 else word)


def four_grams(word: str) -> list[str]:
    padded = f"^^^{normalise(word)}$$$"
    return [padded[i : i + 4] for i in range(len(padded) - 3)]


def log_ratios(chemical: Counter[str], english: Counter[str], smoothing: float = _SMOOTHING) -> dict[str, float]:
    """log P(feature | chemical) / P(feature | English). Smoothing is towards 0: a rare feature says little."""
    sizes = chemical.total(), english.total()
    floor = smoothing / min(sizes)
    return {
        feature: math.log((chemical[feature] / sizes[0] + floor) / (english[feature] / sizes[1] + floor))
        for feature in sorted(chemical | english)
    }


class NgramModel:
    """`grams` is the paper's model. `words` and `following` hold what running text showed of frequent words."""

    def __init__(self, grams: dict[str, float], words: dict[str, float], following: dict[str, float]) -> None:
        self.grams, self.words, self.following = grams, words, following
        self.log_odds = lru_cache(maxsize=200_000)(self._log_odds)

    @classmethod
    def from_word_lists(cls, chemical: Iterable[str], english: Iterable[str]) -> Self:
        counts = (Counter(gram for word in set(words) for gram in four_grams(word)) for words in (chemical, english))
        return cls(log_ratios(next(counts), next(counts)), {}, {})

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with np.load(path) as file:
                names = "grams", "words", "following"
                tables = [
                    (file[name].tobytes().decode().split("\n"), file[f"{name}_ratios"].tolist()) for name in names
                ]
        except BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError:
            raise InputError(path, "damaged, or not a 4-gram model; train it again") from None
        return cls(*(dict(zip(*table, strict=False)) for table in tables))

    def save(self, path: Path) -> None:
        arrays = {}
        for name, table in ("grams", self.grams), ("words", self.words), ("following", self.following):
            arrays[name] = np.frombuffer("\n".join(table).encode(), np.uint8)
            arrays[f"{name}_ratios"] = np.array(list(table.values()), np.float16)
        with path.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)

    def _log_odds(self, word: str) -> float:
        """log P(C | word) / P(E | word), before the prior."""
        if (known := self.words.get(normalise(word))) is not None:
            return known
        return sum(self.grams.get(gram, 0.0) for gram in four_grams(word))


@cache
def shipped_ngrams() -> NgramModel:
    return NgramModel.load(WEIGHTS)
