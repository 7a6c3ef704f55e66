"""Words as vectors: a sum of hashed features, so that a word never seen before still has one."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

WIDTH = 64
IDENTITY = 2  # the first features, which only this word has
COARSE = 3  # the next, which many words share

_PIECE = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿﬀ-ﬆ]+|\d+|\S")
_SHAPE = str.maketrans("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "x" * 26 + "X" * 26 + "0" * 10)
_RUN = re.compile(r"(.)\1{3,}")
_LONGEST = 40


def pieces(text: str) -> NDArray[np.intp]:
    """[n, 2] offsets of runs of letters, runs of digits, and every other character but spaces."""
    return np.array([found.span() for found in _PIECE.finditer(text)], np.intp).reshape(-1, 2)


def digest(word: str) -> int:
    return crc32(word.encode(errors="replace"))


class WordTable:
    """`listed` holds, for each word list that the model knows, the sorted digests of its lower-case words."""

    def __init__(self, rows: NDArray[np.float32], listed: Sequence[NDArray[np.uint32]] = ()) -> None:
        self.rows, self.listed = rows, listed
        self.features = lru_cache(maxsize=400_000)(self._features)
        self._vector = lru_cache(maxsize=100_000)(self._sum)

    @classmethod
    def untrained(cls, bits: int, word_lists: Iterable[Iterable[str]] = ()) -> Self:
        listed = [np.unique(np.fromiter((digest(word.lower()) for word in words), np.uint32)) for words in word_lists]
        return cls(np.zeros((2**bits, WIDTH), np.float32), listed)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        listed = [arrays[name] for name in sorted(arrays) if name.startswith("words/listed/")]
        return cls(arrays["words/rows"] * arrays["words/scales"], listed)

    def to_arrays(self) -> dict[str, object]:
        """A byte for each weight, which costs no accuracy."""
        scales = np.abs(self.rows).max(1, keepdims=True) / 127 + np.float32(1e-12)
        return {"rows": np.round(self.rows / scales).astype(np.int8), "scales": scales, "listed": list(self.listed)}

    def vectors(self, words: Sequence[str], length: int) -> NDArray[np.float32]:
        """[length, WIDTH], padded with zeros. Each distinct word is computed once, so the rows must not change."""
        joined = b"".join(map(self._vector, words)).ljust(4 * WIDTH * length, b"\0")
        return np.frombuffer(joined, np.float32).reshape(length, WIDTH)

    def _sum(self, word: str) -> bytes:
        rows, weights = self._features(word)
        return bytes((weights @ self.rows[rows]).tobytes())

    def _features(self, word: str) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """Rows of the table, and the weight of each."""
        word = unicodedata.normalize("NFKC", word[:_LONGEST])
        shape, lower = word.translate(_SHAPE), word.lower()
        if word.isdigit() and len(word) > 2:
            word = lower = shape
        key = np.uint32(digest(lower))
        known = "".join("01"[bool(words.take(words.searchsorted(key), mode="clip") == key)] for words in self.listed)
        shape = _RUN.sub(r"\1\1\1", shape)
        whole = (f"w {word}", f"l {lower}", f"s {shape}", f"n {min(len(word), 14)}", f"k {known}{shape[:4]}")
        padded = f"<{word if len(word) < 6 else lower}>".encode(errors="replace")
        sizes = (2, 3, 4) if len(word) < 6 else (3, 4, 5)
        grams = [crc32(padded[i : i + n]) for n in sizes for i in range(len(padded) - n + 1)]
        weights = np.ones(len(whole) + len(grams), np.float32)
        weights[len(whole) :] = 1.5 * max(len(grams), 1) ** -0.5
        return np.array([*map(digest, whole), *grams]) % len(self.rows), weights
