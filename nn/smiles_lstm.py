"""The network of "Melting point prediction of small organic molecules by deciphering the chemical structure into a
natural language": an embedding of SMILES characters, two LSTMs and two dense layers, with 99,569 parameters."""

import re

import jax
import jax.numpy as jnp
import numpy as np
from flax import nnx
from rdkit import Chem

from chemlore.nn.layers import LSTM
from chemlore.nn.network import Encoding, Network

# Table S5 of the paper, in order from 1; 0 is padding.
ALPHABET = r"c C ( ) 1 O = 2 N [ ] F n Cl @ 3 H - + S Br # 4 / o s I P Si B 5 \ 6 7 8 p".split()  # noqa: SIM905
_NUMBER = {character: number for number, character in enumerate(ALPHABET, 1)}
_CHARACTER = re.compile("Cl|Br|Si|.")


def encode_smiles(smiles: str) -> Encoding:
    try:
        return (np.array([_NUMBER[c] for c in _CHARACTER.findall(smiles)], np.int8),)
    except KeyError as error:
        raise ValueError(f"its SMILES needs {error}, which is not one of the model's 36 characters") from None


class SmilesLSTM(Network):
    lengths = (16, 24, 32, 48, 64, 112, 288)
    sequence_axes = (1,)

    def __init__(self, *, rngs: nnx.Rngs) -> None:
        self.embed = nnx.Embed(len(ALPHABET) + 1, 80, embedding_init=nnx.initializers.normal(0.5), rngs=rngs)
        self.first = LSTM(80, 96, rngs=rngs)
        self.second = LSTM(96, 48, rngs=rngs)
        self.dense = nnx.Linear(48, 16, rngs=rngs)
        self.output = nnx.Linear(16, 1, rngs=rngs)

    @staticmethod
    def encode(molecule: Chem.Mol) -> Encoding:
        return encode_smiles(Chem.MolToSmiles(molecule))

    def features(self, characters: jax.Array) -> jax.Array:
        """[time, batch] -> [batch, 48]"""
        mask = characters > 0
        return self.second(self.first(self.embed(characters), mask), mask)[-1]

    def __call__(self, *batch: jax.Array) -> tuple[jax.Array, jax.Array]:
        tm = self.output(nnx.relu(self.dense(self.features(batch[0].T.astype(jnp.int32)))))[:, 0]
        return tm, jnp.ones_like(tm)
