"""The network that finds chemical names: dilated convolutions, with one step in which all uses of a word confer."""

import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import nnx

from chemlore.nn.layers import Convolution, dropper
from chemlore.nn.words import WIDTH

TYPES = ("SYSTEMATIC", "TRIVIAL", "FORMULA", "ABBREVIATION", "FAMILY", "IDENTIFIER", "MULTIPLE")
OUTSIDE, SINGLE, BEGIN, INSIDE, END = range(5)
PADDING, JOINED, SPACED, NEW_LINE = range(4)  # how a piece follows the one before it
DILATIONS = (1, 2, 4), (1, 8, 2)  # before and after the uses confer

_OPEN = np.isin(range(5), (BEGIN, INSIDE))
_ALLOWED = np.where(_OPEN[:, None] == np.isin(range(5), (INSIDE, END)), 0, -1e9)  # [before, after]


class MentionNetwork(nnx.Module):
    """Reads one text as one sequence. Texts with eight positions of padding between them do not affect each other."""

    def __init__(self, *, width: int = 96, rngs: nnx.Rngs) -> None:
        self.noise_width = 7 * width
        self.embed = nnx.Linear(WIDTH + 8, width, rngs=rngs)
        self.local, self.later = (nnx.List(Convolution(width, d, rngs=rngs) for d in part) for part in DILATIONS)
        self.norm, self.last_norm = nnx.RMSNorm(width, rngs=rngs), nnx.RMSNorm(width, rngs=rngs)
        self.telling = nnx.Linear(width, 4, rngs=rngs)
        self.confer = nnx.Linear(2 * width, width, rngs=rngs)
        # Corpora disagree on what a chemical is, so a second convention has tags of its own.
        self.tags = nnx.Linear(width, 2 * 5, rngs=rngs)
        self.types = nnx.Linear(width, len(TYPES), rngs=rngs)

    def __call__(
        self, vectors: jax.Array, gaps: jax.Array, uses: jax.Array, noise: jax.Array | None = None
    ) -> tuple[jax.Array, jax.Array]:
        """[n, WIDTH], [n] and [n], the first position of the same word -> logits of tags [n, 2, 5] and types [n, 7]"""
        drop = dropper(noise, 7, 0.15)
        real = (gaps != PADDING)[:, None]
        spacing = nnx.one_hot(gaps, 4), nnx.one_hot(jnp.append(gaps[1:], PADDING), 4)
        x = drop(self.embed(jnp.concatenate([vectors, *spacing], -1)))
        for convolution in self.local:
            x += drop(convolution(x, real))
        # The use that defines an abbreviation can outweigh the rest.
        own = self.norm(x)
        weight = jnp.repeat(jnp.exp(3 * jnp.tanh(self.telling(own) / 3)), own.shape[1] // 4, -1)
        total, weights = jnp.split(
            jax.ops.segment_sum(jnp.concatenate([own * weight, weight], -1), uses, len(x))[uses], 2, -1
        )
        x += nnx.relu(self.confer(jnp.concatenate([own, total / weights], -1)))
        for convolution in self.later:
            x += drop(convolution(x, real))
        x = self.last_norm(x)
        return self.tags(x).reshape(-1, 2, 5), self.types(x)

    def loss(self, vectors: jax.Array, noise: jax.Array, *arrays: jax.Array) -> jax.Array:
        gaps, uses, convention, tags, types = arrays  # a type is -1 where there is none
        tag_logits, type_logits = self(vectors, gaps, uses, noise)
        tag_logits = jnp.where(convention[:, None] == 0, tag_logits[:, 0], tag_logits[:, 1])
        of_tags = optax.softmax_cross_entropy(tag_logits, optax.smooth_labels(nnx.one_hot(tags, 5), 0.002))
        of_types = optax.softmax_cross_entropy(type_logits, nnx.one_hot(types, len(TYPES)))
        return jnp.mean((of_tags + 0.2 * of_types) * (gaps != PADDING))


def best_tags(scores: jax.Array) -> jax.Array:
    """Viterbi: [n, 5] log probabilities -> the likeliest [n] tags that make whole names."""

    def forwards(best: jax.Array, score: jax.Array) -> tuple[jax.Array, jax.Array]:
        paths = best[:, None] + _ALLOWED
        return paths.max(0) + score, paths.argmax(0)

    closed = jnp.where(_OPEN, -1e9, 0)
    last, before = jax.lax.scan(forwards, closed, scores)
    return jax.lax.scan(lambda tag, back: (back[tag], tag), (last + closed).argmax(), before, reverse=True)[1]
