"""Runs the mention network over a text."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import jax
import jax.numpy as jnp
import numpy as np
from flax import nnx
from numpy.typing import NDArray

from chemlore.nn import archive
from chemlore.nn import mention_network as net
from chemlore.nn.catalogue import WEIGHTS
from chemlore.nn.compiled import bind
from chemlore.nn.words import WordTable, pieces

LENGTHS = (128, 256, 384, 512, 1024, 2048)  # pieces; few shapes, since each is compiled
_EAGERNESS = 0.4  # taken from the log probability of "outside"; chosen on held-out abstracts


class Window(NamedTuple):
    spans: NDArray[np.intp]
    words: list[str]
    gaps: NDArray[np.int32]
    uses: NDArray[np.int32]


class Tagged(NamedTuple):
    start: int
    end: int
    type: str
    confidence: float


def windows(text: str) -> Iterator[Window]:
    """The text in stretches that the network can take, cut at line ends where there are any."""
    spans = pieces(text)
    previous = np.concatenate([[-1], spans[:-1, 1]])[: len(spans)]
    gaps = np.where(spans[:, 0] == previous, net.JOINED, net.SPACED).astype(np.int32)
    line_ends = np.flatnonzero(np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32) < ord(" "))
    # A tab, or a run of spaces, ends a table's cell.
    gaps[(line_ends.searchsorted(spans[:, 0]) > line_ends.searchsorted(previous)) | (spans[:, 0] > previous + 1)] = (
        net.NEW_LINE
    )
    start = 0
    while start < len(spans):
        end = start + LENGTHS[-1]
        if end < len(spans):
            end -= int(gaps[end : (start + end) // 2 : -1].argmax())
        words, first = [text[a:b] for a, b in spans[start:end].tolist()], dict[str, int]()
        uses = np.array([first.setdefault(word, i) for i, word in enumerate(words)], np.int32)
        yield Window(spans[start:end], words, np.append(np.int32(net.NEW_LINE), gaps[start + 1 : end]), uses)
        start = end


class MentionTagger:
    def __init__(self, network: net.MentionNetwork, table: WordTable) -> None:
        self.table = table
        self._forward = bind(_decode, network)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays, sizes = archive.load(path, "reinstall chemlore")
        network = archive.restore_network(partial(net.MentionNetwork, **sizes), arrays)
        return cls(network, WordTable.from_arrays(arrays))

    def tag(self, text: str, eagerness: float = _EAGERNESS) -> list[Tagged]:
        """The names in the text, in order. The result depends on no other text."""
        found = []
        for spans, words, gaps, uses in windows(text):
            length = LENGTHS[bisect_left(LENGTHS, len(words))]
            layout = np.zeros((2, length), np.int32)
            layout[1] = length - 1  # padding confers only with itself
            layout[:, : len(words)] = gaps, uses
            output = np.asarray(self._forward(self.table.vectors(words, length), layout, eagerness))
            tags, inside, types = output[:, 0], output[:, 1], output[:, 2:]
            firsts, lasts = (
                np.flatnonzero((tags == net.SINGLE) | (tags == tag)).tolist() for tag in (net.BEGIN, net.END)
            )
            for first, last in zip(firsts, lasts, strict=True):
                kind, sure = net.TYPES[types[first : last + 1].sum(0).argmax()], inside[first : last + 1].min()
                found.append(Tagged(int(spans[first, 0]), int(spans[last, 1]), kind, float(sure)))
        return found


def _decode(network: net.MentionNetwork, vectors: jax.Array, layout: jax.Array, eagerness: float) -> Any:
    """[n, 2 + types]: the tag, its probability, and the logits of the types."""
    tag_logits, types = network(vectors, layout[0], layout[1])
    scores = nnx.log_softmax(tag_logits[:, 0])
    outside = nnx.one_hot(net.OUTSIDE, 5)
    tags = net.best_tags(
        jnp.where((layout[0] == net.PADDING)[:, None], 1e9 * (outside - 1), scores - eagerness * outside)
    )
    return jnp.concatenate([tags[:, None], jnp.exp(jnp.take_along_axis(scores, tags[:, None], 1)), types], 1)


@cache
def shipped_tagger() -> MentionTagger:
    return MentionTagger.load(WEIGHTS / "mentions.npz")
