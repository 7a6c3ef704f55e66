"""The training runs behind the paper's tables. Each is kept on disk, so an interrupted set goes on where it stopped."""

import json
import random
import subprocess
import sys

import architectures
import numpy as np
from corpus import SOURCES, hold_out, read
from flax import nnx
from rdkit import Chem
from rdkit.Chem import Descriptors

from chemlore.nn.batches import Buckets, run
from chemlore.nn.smiles_lstm import SmilesLSTM, encode_smiles
from chemlore.nn.training import Example, Schedule, fit

FORMS = ("babel", "rdkit")
SPLITS = range(5)
SIZES = (2_000, 4_000, 8_000)
ARCHITECTURES = {
    "bidirectional LSTM": architectures.BiLSTM,
    "GRU": architectures.GRU,
    "CNN + LSTM": architectures.ConvolutionLSTM,
    "Transformer": architectures.Transformer,
}


class Experiments:
    def __init__(self, data, runs):
        self.folder = runs / "paper"
        self.folder.mkdir(parents=True, exist_ok=True)
        tables = [read(data, "ons_train"), read(data, "ons_test"), read(data, *(f"{s}_train" for s in SOURCES[1:]))]
        self.encodings = _encode([row.smiles for table in tables for row in table])
        self.ons, self.ons_test, self.others = ([r for r in table if r.smiles in self.encodings] for table in tables)

    def split(self, number):
        """Split 0 is the fixed one. The others cut `ons_train` 9:1, so that `ons_test` is never trained on."""
        if number == 0:
            return self.ons, self.ons_test
        rows = random.Random(number).sample(self.ons, len(self.ons))
        return rows[len(rows) // 10 :], rows[: len(rows) // 10]

    def all(self):
        """{name: result} of every run."""
        results = {}
        ons, test = self.split(0)
        for name, forms in ("A1", FORMS[:1]), ("A2", FORMS[1:]), ("B", FORMS):
            results[f"{name}-0"] = self.train(f"{name}-0", ons, test, forms)
        variations = {
            "C": (ons + random.Random(0).sample(self.others, 20_000), test),
            **{str(size): (random.Random(0).sample(ons, size), test) for size in SIZES},
            "0-300": ([r for r in part if 0 <= r.tm_c <= 300] for part in (ons, test)),
            "MW600": (
                [r for r in part if Descriptors.MolWt(Chem.MolFromSmiles(r.smiles)) < 600] for part in (ons, test)
            ),
        }
        for name, parts in variations.items():
            results[name] = self.train(name, *parts)
        for name, network in {**ARCHITECTURES, "mass": architectures.MassPrior}.items():
            results[name] = self.train(network.__name__, ons, test, architecture=network)
        for number in SPLITS[1:]:
            for name, forms in ("A1", FORMS[:1]), ("A2", FORMS[1:]), ("B", FORMS):
                results[f"{name}-{number}"] = self.train(f"{name}-{number}", *self.split(number), forms, seed=number)
        return results

    def train(self, name, rows, test, forms=FORMS[:1], architecture=SmilesLSTM, seed=0):
        """The loss history, and measured beside predicted values for the training and test rows in each form."""
        path = self.folder / f"{name}.json"
        if not path.exists():
            network = architecture(rngs=nnx.Rngs(seed))
            training, validation = hold_out(rows, 10)
            history = fit(
                network,
                self.examples(training, forms),
                self.examples(validation, forms),
                Schedule(),
                seed=seed,
                checkpoint=path.with_suffix(".npz"),
            )
            print(f"{name}: {len(history)} epochs", file=sys.stderr, flush=True)
            result = {"history": history, "smiles": [row.smiles for row in test]}
            for part, members in ("training", training), ("test", test):
                result[part] = {"measured": [row.tm_c for row in members]}
                for form in FORMS:
                    buckets = Buckets(network, [e.encoding for e in self.examples(members, [form])])
                    result[part][form] = np.round(run(network, buckets)[0], 2).tolist()
            path.write_text(json.dumps(result))
        return json.loads(path.read_text())

    def examples(self, rows, forms):
        return [Example(self.encodings[row.smiles][form], row.tm_c) for form in forms for row in rows]


def _encode(smiles):
    """{SMILES: {form: encoding}} of the molecules that fit the paper's alphabet and length in both canonical forms."""
    lines = "".join(f"{s} {row}\n" for row, s in enumerate(smiles))
    babel = subprocess.run(["obabel", "-ismi", "-ocan", "-e"], input=lines, capture_output=True, text=True, check=True)
    encodings = {}
    for line in babel.stdout.splitlines():
        canonical, row = line.split()
        try:
            both = {"babel": encode_smiles(canonical), "rdkit": encode_smiles(smiles[int(row)])}
        except ValueError:
            continue
        if all(len(encoding[0]) <= SmilesLSTM.lengths[-1] for encoding in both.values()):
            encodings[smiles[int(row)]] = both
    return encodings
