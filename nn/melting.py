"""Predicted melting points with a 90% interval, and the file that a trained model is kept in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Self

import numpy as np
from flax import nnx
from rdkit import Chem

from chemlore.documents.errors import InputError
from chemlore.nn import archive
from chemlore.nn.batches import Buckets, run
from chemlore.nn.catalogue import Prediction
from chemlore.nn.domain import assess, outside
from chemlore.nn.graph_lstm import GraphLSTM
from chemlore.nn.network import Encoding, Network
from chemlore.nn.smiles_lstm import SmilesLSTM
from chemlore.nn.training import Example

NETWORKS: dict[str, type[Network]] = {"graph-lstm": GraphLSTM, "smiles-lstm": SmilesLSTM}
COVERAGE = 0.9
_CHUNK = 8192  # molecules held at once
_REMEDY = "reinstall chemlore or, if the model is your own, train it again"


@dataclass
class MeltingModel:
    architecture: str
    sizes: dict[str, int]  # keyword arguments of the network
    network: Network
    interval_c: float = 0.0  # half the interval's width, for an error scale of 1
    name: str = ""

    @classmethod
    def untrained(cls, architecture: str, *, seed: int = 0, **sizes: int) -> Self:
        build: Any = NETWORKS[architecture]
        return cls(architecture, sizes, build(**sizes, rngs=nnx.Rngs(seed)))

    @classmethod
    def load(cls, path: Path, name: str) -> Self:
        arrays, settings = archive.load(path, _REMEDY)
        try:
            architecture, sizes = settings["architecture"], settings["sizes"]
            network = archive.restore_network(partial(NETWORKS[architecture], **sizes), arrays)
            return cls(architecture, sizes, network, settings["interval_c"], name)
        except KeyError:
            raise InputError(path, f"not a melting-point model; {_REMEDY}") from None

    def save(self, path: Path) -> None:
        settings = {"architecture": self.architecture, "sizes": self.sizes, "interval_c": self.interval_c}
        archive.save(path, nnx.to_pure_dict(nnx.state(self.network)), settings)

    def encode(self, smiles: str) -> tuple[Encoding | None, str]:
        """What the network reads, if it can, and a note unless the molecule is inside the domain."""
        return self._encode(*assess(smiles))

    def _encode(self, molecule: Chem.Mol | None, note: str) -> tuple[Encoding | None, str]:
        if molecule is None:
            return None, note
        try:
            encoding = self.network.encode(molecule)
        except ValueError as error:
            return None, outside(error)
        if len(encoding[0]) > self.network.lengths[-1]:
            return None, outside("too large for the network")
        return encoding, note

    def examples(self, measurements: Iterable[tuple[str, float]], *, measured: bool = True) -> list[Example]:
        """Training examples from (SMILES, °C), less those outside the domain."""
        encoded = ((*self.encode(smiles), tm_c) for smiles, tm_c in measurements)
        return [Example(encoding, tm_c, measured) for encoding, note, tm_c in encoded if encoding and not note]

    def calibrate(self, held_out: Sequence[Example]) -> None:
        """Set the interval by split conformal prediction, from measurements that were not trained on."""
        tm_c, scale = run(self.network, Buckets(self.network, [e.encoding for e in held_out]))
        scores = np.abs(tm_c - [e.tm_c for e in held_out]) / scale
        self.interval_c = float(np.quantile(scores, min(1, COVERAGE * (1 + 1 / len(scores))), method="higher"))

    def predict(self, smiles: Iterable[str]) -> Iterator[Prediction]:
        """One prediction for each SMILES, in order, in constant memory."""
        remaining = iter(smiles)
        while chunk := list(islice(remaining, _CHUNK)):
            # One step at a time over a few molecules keeps RDKit's code in the processor's cache.
            few = ([assess(text) for text in chunk[start : start + 64]] for start in range(0, len(chunk), 64))
            encoded = [self._encode(*verdict) for verdicts in few for verdict in verdicts]
            tm_c, scale = run(self.network, Buckets(self.network, [encoding for encoding, _ in encoded if encoding]))
            reach = self.interval_c * scale
            values = iter(np.round([tm_c, np.maximum(tm_c - reach, -273.1), tm_c + reach], 1).T.tolist())
            for text, (encoding, note) in zip(chunk, encoded, strict=True):
                middle, low, high = next(values) if encoding else (None, None, None)
                yield Prediction(text, middle, low, high, note, self.name)
