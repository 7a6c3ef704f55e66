"""Encodings padded into a few fixed shapes, and a network run over them."""

import operator
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chemlore.nn.compiled import bind
from chemlore.nn.network import CENTRE_C, UNIT_C, Encoding, Network

Floats = NDArray[np.floating[Any]]


class Batch(NamedTuple):
    rows: NDArray[np.intp]  # positions in the input; -1 for the rows that only fill the shape
    arrays: Encoding


class Buckets:
    """Encodings grouped by padded length. A molecule always meets the same shape, and so gets the same result."""

    def __init__(self, network: Network, encodings: Sequence[Encoding]) -> None:
        self.size = len(encodings)
        by_length = defaultdict(list)
        for row, encoding in enumerate(encodings):
            by_length[network.lengths[bisect_left(network.lengths, len(encoding[0]))]].append(row)
        self._longest_common = network.lengths[-3]
        self._buckets = {
            length: Batch(
                np.array([*rows, -1]),
                tuple(
                    _pad([encodings[r][i] for r in rows], axes, length) for i, axes in enumerate(network.sequence_axes)
                ),
            )
            for length, rows in sorted(by_length.items())
        }

    def batches(self, size: int, shuffle: np.random.Generator | None = None) -> Iterator[Batch]:
        plan = []
        for length, bucket in self._buckets.items():
            # Long molecules are rare: full-sized batches of them would be mostly filling.
            rows = max(1, size * self._longest_common**2 // max(length, self._longest_common) ** 2)
            count = len(bucket.rows) - 1
            order = np.append(shuffle.permutation(count) if shuffle else np.arange(count), np.full(-count % rows, -1))
            plan += [(bucket, chosen) for chosen in order.reshape(-1, rows)]
        for step in shuffle.permutation(len(plan)) if shuffle else range(len(plan)):
            bucket, chosen = plan[step]
            yield Batch(bucket.rows[chosen], tuple(array[chosen] for array in bucket.arrays))


def _pad(arrays: list[NDArray[Any]], axes: int, length: int) -> NDArray[Any]:
    """The arrays stacked, with one empty row at the end."""
    padded = np.zeros((len(arrays) + 1, *[length] * axes, *arrays[0].shape[axes:]), arrays[0].dtype)
    for row, array in enumerate(arrays):
        padded[row][(slice(len(array)),) * axes] = array
    return padded


def run(network: Network, buckets: Buckets) -> tuple[Floats, Floats]:
    """The melting point in °C and the scale of its error, for each encoding."""
    forward = bind(operator.call, network)
    results = np.zeros((2, buckets.size + 1))
    for batch in buckets.batches(64):
        results[:, batch.rows] = forward(*batch.arrays)
    return CENTRE_C + UNIT_C * results[0, :-1], results[1, :-1]
