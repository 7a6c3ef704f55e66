"""The network that classifies sentences: their argumentative zone, and what a citation in them is for."""

import jax
import jax.numpy as jnp
import optax
from flax import nnx

from chemlore.nn.layers import Convolution, dropper
from chemlore.nn.words import WIDTH

TASKS = {
    "zone": ("aim", "background", "own", "other", "basis", "contrast", "textual"),
    "function": ("background", "method", "result"),
    "stance": ("cites", "uses", "contrasts", "builds on"),
}
WORDS, SENTENCES = 1024, 64  # in one call
PLACES = 24  # ten for the tenth of the document, four for the place in its section, and its section's role


class DiscourseNetwork(nnx.Module):
    def __init__(self, *, width: int = 64, rngs: nnx.Rngs) -> None:
        self.noise_width = 2 * width
        self.embed = nnx.Linear(WIDTH, width, rngs=rngs)
        self.convolution = Convolution(width, 1, rngs=rngs)
        self.attention = nnx.Linear(width, 2, rngs=rngs)
        self.dense = nnx.Linear(2 * width + WIDTH, width, rngs=rngs)
        self.context = nnx.Linear(3 * width + PLACES, width, rngs=rngs)
        self.heads = nnx.List(nnx.Linear(width, len(labels), rngs=rngs) for labels in TASKS.values())

    def __call__(
        self, vectors: jax.Array, sentences: jax.Array, places: jax.Array, noise: jax.Array | None = None
    ) -> list[jax.Array]:
        """[WORDS, WIDTH], each word's sentence from 0 (-1 for padding) and [SENTENCES, PLACES] -> logits for each task.

        Only the zone depends on a sentence's place and neighbours.
        """
        drop, members = dropper(noise, 2, 0.35), nnx.one_hot(sentences, SENTENCES).T
        x = drop(self.embed(vectors))
        x = drop(x + self.convolution(x, sentences[:, None] >= 0))
        weights = [members * jnp.exp(3 * jnp.tanh(column / 3)) for column in self.attention(x).T]
        pooled = [w @ x / (w.sum(1, keepdims=True) + 1e-6) for w in weights]
        pooled.append(members @ vectors / jnp.sqrt(members.sum(1, keepdims=True) + 1) / 2)
        own = nnx.silu(self.dense(jnp.concatenate(pooled, -1))) * (members.sum(1, keepdims=True) > 0)
        padded = jnp.pad(own, ((1, 1), (0, 0)))
        situated = own + nnx.relu(self.context(jnp.concatenate([padded[:-2], own, padded[2:], 3 * places], -1)))
        return [head(state) for head, state in zip(self.heads, (situated, own, own), strict=True)]

    def loss(self, vectors: jax.Array, noise: jax.Array, *arrays: jax.Array) -> jax.Array:
        sentences, places, labels, weights = arrays  # [tasks, SENTENCES]; a label is -1 where there is none
        pairs = zip(self(vectors, sentences, places, noise), labels, strict=True)
        losses = [
            optax.softmax_cross_entropy(logits, optax.smooth_labels(nnx.one_hot(label, logits.shape[1]), 0.1))
            for logits, label in pairs
        ]
        return jnp.mean(jnp.stack(losses) * weights)
