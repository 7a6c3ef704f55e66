"""The network that tags, lemmatises and parses: convolutions, two BiLSTMs and a biaffine scorer of heads."""

import jax
import jax.numpy as jnp
import optax
from flax import nnx

from chemlore.nn.layers import LSTM, Convolution, dropper
from chemlore.nn.words import WIDTH

ROW = 128  # words; sentences are packed into rows of this length
GAP = 2  # of padding between them


class SyntaxNetwork(nnx.Module):
    def __init__(self, *, tags: int, rules: int, relations: int, width: int = 160, rngs: nnx.Rngs) -> None:
        self.noise_width = 5 * width
        self.embed = nnx.Linear(WIDTH, width, rngs=rngs)
        self.convolution = Convolution(width, 1, rngs=rngs)
        self.lstms = nnx.List(LSTM(width, width // 2, rngs=rngs) for _ in range(4))
        self.norms = nnx.List(nnx.RMSNorm(width, rngs=rngs) for _ in range(3))
        self.tags, self.rules = nnx.Linear(width, tags, rngs=rngs), nnx.Linear(width, rules, rngs=rngs)
        self.roles = nnx.Linear(width, 2 * width, rngs=rngs)
        self.biaffine = nnx.Linear(width, width, rngs=rngs)
        self.distance = nnx.Param(jnp.zeros(2 * ROW))
        self.pair, self.relations = nnx.Linear(2 * width, width, rngs=rngs), nnx.Linear(width, relations, rngs=rngs)

    def encode(
        self, vectors: jax.Array, sentences: jax.Array, noise: jax.Array | None = None
    ) -> tuple[jax.Array, jax.Array]:
        """[rows × ROW, WIDTH] and each word's sentence [rows, ROW] -> states, and scores of heads [rows, ROW, ROW].

        Sentence 0 is padding. The root of a sentence is its own head.
        """
        drop, real = dropper(noise, 5, 0.2), sentences.T > 0
        x = drop(self.embed(vectors))
        x += drop(self.convolution(x, sentences.reshape(-1, 1) > 0))
        for layer in range(2):
            rows = self.norms[layer](x).reshape(len(sentences), ROW, -1).swapaxes(0, 1)
            both = [self.lstms[2 * layer + back](rows, real, reverse=bool(back), reset=True) for back in range(2)]
            x += 2 * drop(jnp.concatenate(both, -1).swapaxes(0, 1).reshape(x.shape))
        x = drop(self.norms[2](x)).reshape(len(sentences), ROW, -1)
        dependents, heads = jnp.split(nnx.relu(self.roles(x)), 2, -1)
        scores = self.biaffine(dependents) @ heads.swapaxes(1, 2) / 8
        scores += self.distance[...][jnp.arange(ROW) - jnp.arange(ROW)[:, None] + ROW]
        return x, jnp.where(sentences[:, :, None] == sentences[:, None], scores, -1e9)

    def label(self, x: jax.Array, heads: jax.Array) -> jax.Array:
        of_head = nnx.one_hot(heads, ROW) @ x
        return self.relations(nnx.relu(self.pair(jnp.concatenate([x, of_head], -1))))

    def loss(self, vectors: jax.Array, noise: jax.Array, *arrays: jax.Array) -> jax.Array:
        sentences, tags, rules, heads, relations = arrays
        x, scores = self.encode(vectors, sentences, noise)
        pairs = (self.tags(x), tags), (self.rules(x), rules), (scores, heads), (self.label(x, heads), relations)
        total = sum(optax.softmax_cross_entropy_with_integer_labels(*pair) for pair in pairs)
        return jnp.mean(total * (sentences > 0))
