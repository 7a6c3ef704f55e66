"""The default melting-point network: message passing over the molecule, then a BiLSTM along its canonical SMILES."""

import jax
import jax.numpy as jnp
import optax
from flax import nnx

from chemlore.nn.layers import LSTM
from chemlore.nn.molecule_graph import ATOM_COLUMNS, DESCRIPTORS, PAIR_KINDS, encode_graph
from chemlore.nn.network import Network


class MessageRound(nnx.Module):
    """Each atom takes in its neighbours; how much, in each head, depends on the bond or distance between them."""

    heads = 4

    def __init__(self, width: int, *, rngs: nnx.Rngs) -> None:
        near = jnp.array([0.0, 1, 1, 1, 1, 0.4, 0.2] + [0.02] * (PAIR_KINDS - 7))[:, None]
        self.reach = nnx.Param(near * (0.5 + 0.4 * jax.random.normal(rngs.params(), (PAIR_KINDS, self.heads))))
        self.norm = nnx.RMSNorm(width, rngs=rngs)
        self.mix = nnx.Linear(2 * width, width, rngs=rngs)
        self.output = nnx.Linear(width, width, kernel_init=nnx.initializers.normal(0.03), rngs=rngs)

    def __call__(self, atoms: jax.Array, pairs: jax.Array) -> jax.Array:
        """[batch, n, width] and one-hot [batch, n, n, kinds] -> [batch, n, width]"""
        own = self.norm(atoms)
        weights = pairs @ self.reach[...]
        heard = jnp.einsum("bijh,bjhw->bihw", weights, own.reshape(*own.shape[:2], self.heads, -1)).reshape(own.shape)
        return atoms + self.output(nnx.relu(self.mix(jnp.concatenate([own, heard], -1))))


class GraphLSTM(Network):
    lengths = (12, 17, 22, 28, 40, 64, 256)
    sequence_axes = (1, 2, 0)
    encode = staticmethod(encode_graph)

    def __init__(self, *, width: int = 96, rounds: int = 3, rngs: nnx.Rngs) -> None:
        self.embed = nnx.Linear(sum(ATOM_COLUMNS) + PAIR_KINDS, width, rngs=rngs)
        self.rounds = nnx.List(MessageRound(width, rngs=rngs) for _ in range(rounds))
        self.norm = nnx.RMSNorm(width, rngs=rngs)
        self.forwards = LSTM(width, width // 4, rngs=rngs)
        self.backwards = LSTM(width, width // 4, rngs=rngs)
        self.readout = nnx.Linear(width + width // 2, width, rngs=rngs)
        self.dense = nnx.Linear(3 * width + DESCRIPTORS, 2 * width, rngs=rngs)
        self.hidden = nnx.Linear(2 * width, 2 * width, rngs=rngs)
        self.tm = nnx.Linear(2 * width, 1, rngs=rngs)
        self.error = nnx.Linear(2 * width, 1, kernel_init=nnx.initializers.zeros, rngs=rngs)

    def __call__(self, *batch: jax.Array) -> tuple[jax.Array, jax.Array]:
        columns, kinds, whole = batch
        mask = columns[..., 0] > 0
        pairs = nnx.one_hot(kinds, PAIR_KINDS).at[..., 0].set(0)
        described = [nnx.one_hot(columns[..., i], size) for i, size in enumerate(ATOM_COLUMNS)]
        atoms = self.embed(jnp.concatenate([*described, jnp.log1p(pairs.sum(2))], -1))
        for message_round in self.rounds:
            atoms = message_round(atoms, pairs)

        atoms, mask = self.norm(atoms).swapaxes(0, 1), mask.T
        read = [atoms, self.forwards(atoms, mask), self.backwards(atoms, mask, reverse=True)]
        atoms = nnx.relu(self.readout(jnp.concatenate(read, -1))) * mask[..., None]
        total, size = atoms.sum(0), jnp.maximum(mask.sum(0), 1)[:, None]
        molecule = nnx.silu(self.dense(jnp.concatenate([total / 20, total / size, atoms.max(0) / 2, whole], -1)))
        molecule += nnx.silu(self.hidden(molecule))
        return self.tm(molecule)[:, 0], 0.1 + nnx.softplus(self.error(jax.lax.stop_gradient(molecule))[:, 0] - 1)

    def loss(self, error: jax.Array, scale: jax.Array, measured: jax.Array) -> jax.Array:
        # Huber, since some recorded values are plain wrong. The scale is a Laplace fit to errors against measurements.
        laplace = jnp.abs(jax.lax.stop_gradient(error)) / scale + jnp.log(scale)
        return jnp.asarray(2 * optax.huber_loss(error, delta=0.6) + 0.1 * measured * laplace)
