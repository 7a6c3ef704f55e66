"""Layers that the networks share."""

from collections.abc import Callable

import jax
import jax.numpy as jnp
from flax import nnx


class Convolution(nnx.Module):
    """Over one sequence [n, width], in which `real` [n, 1] is false for padding."""

    def __init__(self, width: int, dilation: int, *, rngs: nnx.Rngs) -> None:
        self.dilation = dilation
        self.norm = nnx.RMSNorm(width, rngs=rngs)
        self.linear = nnx.Linear(3 * width, width, rngs=rngs)

    def __call__(self, x: jax.Array, real: jax.Array) -> jax.Array:
        padded = jnp.pad(self.norm(x) * real, ((self.dilation, self.dilation), (0, 0)))
        return nnx.relu(self.linear(jnp.concatenate([padded[n * self.dilation :][: len(x)] for n in range(3)], -1)))


def dropper(noise: jax.Array | None, uses: int, rate: float) -> Callable[[jax.Array], jax.Array]:
    """Dropout that can be applied `uses` times, from random bytes [n, uses × width]. Without them it does nothing."""
    masks = iter(jnp.split(noise, uses, -1) if noise is not None else ())
    return lambda x: x if noise is None else x * (next(masks) >= 256 * rate) / (1 - rate)


class LSTM(nnx.Module):
    """An LSTM that projects all inputs in one product, which on a CPU is much faster than a cell under `nnx.RNN`."""

    def __init__(self, inputs: int, width: int, *, rngs: nnx.Rngs) -> None:
        self.width = width
        self.input = nnx.Linear(inputs, 4 * width, kernel_init=nnx.initializers.glorot_uniform(), rngs=rngs)
        self.recurrent = nnx.Param(nnx.initializers.orthogonal()(rngs.params(), (width, 4 * width)))

    def __call__(self, x: jax.Array, mask: jax.Array, *, reverse: bool = False, reset: bool = False) -> jax.Array:
        """[time, batch, inputs] -> [time, batch, width].

        The state passes unchanged through padding (where `mask`, [time, batch], is false), so the last output of a
        forward pass is the final state however long the padding is. With `reset`, padding clears the state instead.
        """
        recurrent = self.recurrent[...]
        State = tuple[jax.Array, jax.Array]  # noqa: N806

        def step(state: State, now: State) -> tuple[State, jax.Array]:
            (hidden, cell), (projected, real) = state, now
            enter, forget, candidate, leave = jnp.split(projected + hidden @ recurrent, 4, axis=-1)
            cell = jnp.where(real, _gate(forget + 1) * cell + _gate(enter) * jnp.tanh(candidate), 0 if reset else cell)
            hidden = jnp.where(real, _gate(leave) * jnp.tanh(cell), 0 if reset else hidden)
            return (hidden, cell), hidden

        start = jnp.zeros((x.shape[1], self.width))
        return jax.lax.scan(step, (start, start), (self.input(x), mask[..., None]), reverse=reverse)[1]


def _gate(x: jax.Array) -> jax.Array:
    """The logistic function by way of tanh, which XLA computes faster."""
    return 0.5 + 0.5 * jnp.tanh(0.5 * x)
