"""One training loop for every melting-point network."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
import optax
from flax import nnx

from chemlore.nn import archive
from chemlore.nn.batches import Buckets, Floats, run
from chemlore.nn.network import CENTRE_C, UNIT_C, Encoding, Network


class Example(NamedTuple):
    encoding: Encoding
    tm_c: float
    measured: bool = True  # false for a teacher model's estimate


class Epoch(NamedTuple):
    """Root mean square errors in °C."""

    training: float
    validation: float


@dataclass(frozen=True)
class Schedule:
    """The paper's: RMSprop, a tenfold cut after ten flat epochs, early stopping."""

    epochs: int = 200
    learning_rate: float = 0.001
    batch_size: int = 64
    cut_after: int = 10
    stop_after: int = 13

    def optimiser(self, steps: int) -> optax.GradientTransformation:
        return optax.rmsprop(self.learning_rate, eps=1e-7, eps_in_sqrt=False)


@dataclass(frozen=True)
class MuonSchedule(Schedule):
    """A fixed number of epochs of Muon, with the rate falling to zero."""

    epochs: int = 20
    learning_rate: float = 0.004
    batch_size: int = 128
    cut_after: int = 1000
    stop_after: int = 1000
    weight_decay: float = 0.2

    def optimiser(self, steps: int) -> optax.GradientTransformation:
        warm_up = steps // 30 + 1
        rising, falling = optax.linear_schedule(0, 1, warm_up), optax.linear_schedule(1, 0, steps)
        shape = optax.join_schedules([rising, falling], [warm_up])
        return optax.contrib.muon(
            lambda step: self.learning_rate * shape(step), weight_decay=self.weight_decay, consistent_rms=0.2
        )


def rmse(predicted: Floats, measured: Floats) -> float:
    return float(np.sqrt(np.mean((predicted - measured) ** 2)))


def fit(
    network: Network,
    training: Sequence[Example],
    validation: Sequence[Example],
    schedule: Schedule,
    *,
    seed: int = 0,
    checkpoint: Path | None = None,
    on_epoch: Callable[[list[Epoch]], None] = lambda _: None,
) -> list[Epoch]:
    """Train in place, ending with the weights that did best on `validation`.

    The `checkpoint` is written after each epoch. A later call with the same weights, data and schedule goes on from
    it, and ends exactly as an unbroken run would.
    """
    buckets, held_out = (Buckets(network, [e.encoding for e in part]) for part in (training, validation))
    targets = np.array([*((e.tm_c - CENTRE_C) / UNIT_C for e in training), 0], np.float32)
    measured = np.array([*(e.measured for e in training), False])
    wanted = np.array([e.tm_c for e in validation])

    layout, state = nnx.split(network)
    weights = nnx.to_pure_dict(state)
    optimiser = schedule.optimiser(schedule.epochs * sum(1 for _ in buckets.batches(schedule.batch_size)))
    moments, best, history = optimiser.init(weights), weights, []

    @jax.jit
    def step(weights: Any, moments: Any, arrays: Any, target: jax.Array, known: jax.Array, real: jax.Array) -> Any:
        def loss(weights: Any) -> tuple[jax.Array, jax.Array]:
            model = nnx.merge(layout, weights)
            tm, scale = model(*arrays)
            total = (model.loss(tm - target, scale, known) * real).sum() / schedule.batch_size
            return total, ((tm - target) ** 2 * real).sum()

        gradients, squared = jax.grad(loss, has_aux=True)(weights)
        return *optimiser.update(gradients, moments, weights), squared

    @jax.jit
    def advance(weights: Any, updates: Any, rate: float) -> Any:
        return jax.tree.map(lambda weight, update: weight + rate * update, weights, updates)

    digest = hashlib.sha256(f"{schedule} {seed}".encode())
    for array in (targets, wanted, *(e.encoding[0] for e in training), *jax.tree.leaves(weights)):
        digest.update(np.asarray(array).tobytes())
    if checkpoint and checkpoint.exists():
        arrays, saved = archive.load(checkpoint, "delete it to train from the start")
        if saved.get("run") == digest.hexdigest():
            weights, moments, best = archive.restore((weights, moments, best), arrays)
            history = [Epoch(*epoch) for epoch in saved["history"]]

    while len(history) < schedule.epochs:
        rate, flat = _plateau(history, schedule.cut_after)
        if flat >= schedule.stop_after:
            break
        errors = []
        for rows, arrays_in in buckets.batches(schedule.batch_size, np.random.default_rng([seed, len(history)])):
            updates, moments, squared = step(weights, moments, arrays_in, targets[rows], measured[rows], rows >= 0)
            weights = advance(weights, updates, rate)
            errors.append(squared)
        validation_error = rmse(run(nnx.merge(layout, weights), held_out)[0], wanted)
        if all(validation_error < epoch.validation for epoch in history):
            best = weights
        history.append(Epoch(UNIT_C * float(np.sum(errors) / len(training)) ** 0.5, validation_error))
        if checkpoint:
            archive.save(checkpoint, (weights, moments, best), {"run": digest.hexdigest(), "history": history})
        on_epoch(history)
    nnx.update(network, best)
    return history


def _plateau(history: list[Epoch], cut_after: int) -> tuple[float, int]:
    """The factor on the learning rate, and the number of epochs since the validation error last fell."""
    rate, flat, lowest = 1.0, 0, np.inf
    for epoch in history:
        flat = 0 if epoch.validation < lowest else flat + 1
        lowest = min(lowest, epoch.validation)
        if flat and flat % cut_after == 0:
            rate /= 10
    return rate, flat
