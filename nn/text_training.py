"""One training loop for every network that reads words. The table of words is too large for dense updates."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
import optax
from flax import nnx
from numpy.typing import NDArray
from scipy.sparse import csr_array

from chemlore.nn import archive
from chemlore.nn.training import MuonSchedule
from chemlore.nn.words import COARSE, IDENTITY, WordTable

_TABLE_RATE = 0.08


class TextBatch(NamedTuple):
    words: Sequence[str]  # one for each position; empty for padding
    arrays: tuple[NDArray[Any], ...]  # the further arguments of the network's `loss`


def fit_text(
    network: Any,
    table: WordTable,
    batches: Callable[[np.random.Generator], Sequence[TextBatch]],
    schedule: MuonSchedule,
    *,
    checkpoint: Path,
    on_epoch: Callable[[int, float], None],
) -> None:
    """Train both in place, going on from the checkpoint if there is one. `batches` makes those of one epoch.

    The network has `loss(vectors, noise, *arrays)`. `noise` is [positions, network.noise_width] random bytes for its
    dropout, since JAX's own generator would take a third of the time.
    """
    layout, state = nnx.split(network)
    weights = nnx.to_pure_dict(state)
    first = batches(np.random.default_rng(0))
    steps = schedule.epochs * len(first)
    optimiser = schedule.optimiser(steps)
    moments, energy, done = optimiser.init(weights), np.zeros(len(table.rows), np.float32), 0
    if checkpoint.exists():
        arrays, saved = archive.load(checkpoint, "delete it to train from the start")
        weights, moments = archive.restore([weights, moments], arrays)
        table.rows, energy, done = arrays["2"], arrays["3"], saved["epochs"]

    @jax.jit
    def step(weights: Any, moments: Any, *inputs: Any) -> Any:
        def loss(weights: Any, vectors: jax.Array) -> Any:
            return nnx.merge(layout, weights).loss(vectors, *inputs[1:])

        value, (gradients, of_vectors) = jax.value_and_grad(loss, (0, 1))(weights, inputs[0])
        updates, moments = optimiser.update(gradients, moments, weights)
        return optax.apply_updates(weights, updates), moments, of_vectors, value

    longest = max(len(batch.words) for batch in first)
    noise = np.random.default_rng(0).integers(256, size=(20 * longest, network.noise_width), dtype=np.uint8)
    for epoch in range(done, schedule.epochs):
        random, losses = np.random.default_rng(epoch + 1), []
        for number, (words, given) in enumerate(batches(random)):
            spread, bags, used = _bags(table, words, random)
            rows, offset = table.rows[used], random.integers(len(noise) - len(words))
            inputs = spread @ (bags @ rows), noise[offset : offset + len(words)], *given
            weights, moments, of_vectors, value = step(weights, moments, *inputs)
            gradient = bags.T @ (spread.T @ np.asarray(of_vectors))
            energy[used] += (
                np.einsum("ij,ij->i", gradient, gradient) / gradient.shape[1]
            )  # Adagrad, a rate for each row
            rate = _TABLE_RATE * max(0.05, 1 - (epoch * len(first) + number) / steps)
            table.rows[used] = rows - gradient * (rate / (np.sqrt(energy[used]) + 2e-5))[:, None]
            losses.append(value)
        archive.save(checkpoint, [weights, moments, table.rows, energy], {"epochs": epoch + 1})
        nnx.update(network, weights)
        on_epoch(epoch + 1, float(np.mean(losses)))
    nnx.update(network, weights)


def _bags(table: WordTable, words: Sequence[str], random: np.random.Generator) -> tuple[Any, Any, NDArray[np.intp]]:
    """Sparse [positions, distinct words] and [distinct words, rows used], and those rows.

    Features are dropped for every use of a word at once, so that the network learns to read unknown words from their
    spelling and context. A short word with capitals, such as an abbreviation, often keeps nothing but its shape.
    """
    numbers: dict[str, int] = {}
    positions = [numbers.setdefault(word, len(numbers)) for word in words]
    rows, weights = zip(*map(table.features, numbers), strict=True)
    sizes = np.array([len(row) for row in rows])
    starts = np.concatenate([[0], sizes.cumsum()])
    place = np.arange(starts[-1]) - np.repeat(starts[:-1], sizes)
    is_code = np.array([1 < len(word) < 7 and not word[1:].islower() and word.isalpha() for word in numbers])
    is_long = np.array([len(word) > 5 for word in numbers])
    draw = random.random(len(numbers))
    nameless, blank = (
        np.repeat(draw < 0.02 + 0.38 * (is_long | is_code), sizes),
        np.repeat(draw < 0.06 * is_long + 0.25 * is_code, sizes),
    )
    is_gram = place >= IDENTITY + COARSE
    dropped = (nameless & (place < IDENTITY)) | (is_gram & (blank | (random.random(len(place)) < 0.15)))
    used, columns = np.unique(np.concatenate(rows), return_inverse=True)
    bags = csr_array((np.concatenate(weights) * ~dropped * np.where(is_gram, np.float32(1 / 0.85), 1), columns, starts))
    spread = csr_array((np.ones(len(words), np.float32), positions, np.arange(len(words) + 1)))
    return spread, bags, used


def save_text_model(path: Path, network: nnx.Module, table: WordTable, settings: Mapping[str, object]) -> None:
    archive.save(path, {"words": table.to_arrays(), **nnx.to_pure_dict(nnx.state(network))}, settings)
