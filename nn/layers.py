"""Recurrent layers over right-padded batches."""

import jax
import jax.numpy as jnp
from flax import nnx


class LSTM(nnx.Module):
    """An LSTM that projects all inputs in one product, which on a CPU is much faster than a cell under `nnx.RNN`."""

    def __init__(self, inputs: int, width: int, *, rngs: nnx.Rngs) -> None:
        self.width = width
        self.input = nnx.Linear(inputs, 4 * width, kernel_init=nnx.initializers.glorot_uniform(), rngs=rngs)
        self.recurrent = nnx.Param(nnx.initializers.orthogonal()(rngs.params(), (width, 4 * width)))

    def __call__(self, x: jax.Array, mask: jax.Array, *, reverse: bool = False) -> jax.Array:
        """[time, batch, inputs] -> [time, batch, width].

        The state passes unchanged through padding (where `mask`, [time, batch], is false), so the last output of a
        forward pass is the final state however long the padding is.
        """
        recurrent = self.recurrent[...]
        State = tuple[jax.Array, jax.Array]  # noqa: N806

        def step(state: State, now: State) -> tuple[State, jax.Array]:
            (hidden, cell), (projected, real) = state, now
            enter, forget, candidate, leave = jnp.split(projected + hidden @ recurrent, 4, axis=-1)
            cell = jnp.where(real, _gate(forget + 1) * cell + _gate(enter) * jnp.tanh(candidate), cell)
            hidden = jnp.where(real, _gate(leave) * jnp.tanh(cell), hidden)
            return (hidden, cell), hidden

        start = jnp.zeros((x.shape[1], self.width))
        return jax.lax.scan(step, (start, start), (self.input(x), mask[..., None]), reverse=reverse)[1]


def _gate(x: jax.Array) -> jax.Array:
    """The logistic function by way of tanh, which XLA computes faster."""
    return 0.5 + 0.5 * jnp.tanh(0.5 * x)
