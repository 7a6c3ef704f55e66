"""What training, prediction and the weights file need of a melting-point network."""

from typing import Any, ClassVar

import jax
from flax import nnx
from numpy.typing import NDArray
from rdkit import Chem

# One molecule as a network's arguments. The first array has one row for each step of the sequence.
Encoding = tuple[NDArray[Any], ...]

# Networks work in units of about one standard deviation of organic melting points.
CENTRE_C, UNIT_C = 125.0, 80.0


class Network(nnx.Module):
    """Maps padded encodings to a melting point and the relative size of its error."""

    lengths: ClassVar[tuple[int, ...]]  # sequences are padded to the next of these, so that few shapes are compiled
    sequence_axes: ClassVar[tuple[int, ...]]  # how many leading axes of each array of an encoding are padded

    @staticmethod
    def encode(molecule: Chem.Mol) -> Encoding:
        """Raises ValueError, with the reason, for a molecule that the network cannot read."""
        raise NotImplementedError

    def __call__(self, *batch: jax.Array) -> tuple[jax.Array, jax.Array]:
        """The melting point in network units and the positive scale of its error, each [batch]."""
        raise NotImplementedError

    def loss(self, error: jax.Array, scale: jax.Array, measured: jax.Array) -> jax.Array:
        """The loss of each row. `measured` is false where the target is another model's estimate."""
        return error**2
