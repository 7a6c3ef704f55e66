"""The networks that the paper compares with its LSTM. It gives no sizes, so each keeps the LSTM's widths."""

import jax
import jax.numpy as jnp
from flax import nnx
from rdkit import Chem

from chemlore.nn.layers import LSTM
from chemlore.nn.smiles_lstm import ALPHABET, SmilesLSTM


class BiLSTM(SmilesLSTM):
    def __init__(self, *, rngs):
        super().__init__(rngs=rngs)
        self.first, self.first_back = LSTM(80, 48, rngs=rngs), LSTM(80, 48, rngs=rngs)
        self.second, self.second_back = LSTM(96, 24, rngs=rngs), LSTM(96, 24, rngs=rngs)

    def features(self, characters):
        x, mask = self.embed(characters), characters > 0
        x = jnp.concatenate([self.first(x, mask), self.first_back(x, mask, reverse=True)], -1)
        return jnp.concatenate([self.second(x, mask)[-1], self.second_back(x, mask, reverse=True)[0]], -1)


class GRULayer(nnx.Module):
    def __init__(self, inputs, width, *, rngs):
        self.input = nnx.Linear(inputs, 3 * width, kernel_init=nnx.initializers.glorot_uniform(), rngs=rngs)
        self.recurrent = nnx.Param(nnx.initializers.orthogonal()(rngs.params(), (width, 3 * width)))

    def __call__(self, x, mask):
        recurrent = self.recurrent[...]

        def step(hidden, now):
            given, kept = jnp.split(now[0], 3, -1), jnp.split(hidden @ recurrent, 3, -1)
            reset, update = nnx.sigmoid(given[0] + kept[0]), nnx.sigmoid(given[1] + kept[1])
            hidden = jnp.where(now[1], update * hidden + (1 - update) * jnp.tanh(given[2] + reset * kept[2]), hidden)
            return hidden, hidden

        return jax.lax.scan(step, jnp.zeros((x.shape[1], len(recurrent))), (self.input(x), mask[..., None]))[1]


class GRU(SmilesLSTM):
    def __init__(self, *, rngs):
        super().__init__(rngs=rngs)
        self.first, self.second = GRULayer(80, 96, rngs=rngs), GRULayer(96, 48, rngs=rngs)


class ConvolutionLSTM(SmilesLSTM):
    """A convolution over three characters takes the place of the first LSTM."""

    def __init__(self, *, rngs):
        super().__init__(rngs=rngs)
        self.first = nnx.Linear(3 * 80, 96, rngs=rngs)

    def features(self, characters):
        mask = characters > 0
        x = jnp.pad(self.embed(characters) * mask[..., None], ((1, 1), (0, 0), (0, 0)))
        return self.second(nnx.relu(self.first(jnp.concatenate([x[:-2], x[1:-1], x[2:]], -1))), mask)[-1]


class EncoderBlock(nnx.Module):
    def __init__(self, width, *, rngs):
        self.attention = nnx.MultiHeadAttention(4, width, decode=False, keep_rngs=False, rngs=rngs)
        self.expand, self.contract = nnx.Linear(width, 128, rngs=rngs), nnx.Linear(128, width, rngs=rngs)
        self.before_attention, self.before_dense = nnx.LayerNorm(width, rngs=rngs), nnx.LayerNorm(width, rngs=rngs)

    def __call__(self, x, mask):
        x += self.attention(self.before_attention(x), mask=mask[:, None, None, :])
        return x + self.contract(nnx.relu(self.expand(self.before_dense(x))))


class Transformer(SmilesLSTM):
    """Two encoder blocks with sinusoidal positions, averaged over the string."""

    def __init__(self, *, rngs):
        super().__init__(rngs=rngs)
        self.first, self.second = EncoderBlock(80, rngs=rngs), EncoderBlock(80, rngs=rngs)
        self.dense = nnx.Linear(80, 16, rngs=rngs)

    def features(self, characters):
        mask = characters.T > 0
        angles = jnp.arange(len(characters))[:, None] / 10_000 ** (jnp.arange(40) / 40)
        x = self.embed(characters.T) + jnp.concatenate([jnp.sin(angles), jnp.cos(angles)], -1)
        x = self.second(self.first(x, mask), mask)
        return (x * mask[..., None]).sum(1) / jnp.maximum(mask.sum(1, keepdims=True), 1)


class MassPrior(SmilesLSTM):
    """Each character comes with its atomic mass, or 1 if it is no atom (Table S4, without its three stray entries)."""

    def __init__(self, *, rngs):
        super().__init__(rngs=rngs)
        self.first = LSTM(81, 96, rngs=rngs)

    def features(self, characters):
        table = Chem.GetPeriodicTable()
        mass = jnp.array([0, *(table.GetAtomicWeight(c.capitalize()) if c.isalpha() else 1 for c in ALPHABET)])
        x, mask = jnp.concatenate([self.embed(characters), mass[characters][..., None] / 16], -1), characters > 0
        return self.second(self.first(x, mask), mask)[-1]
