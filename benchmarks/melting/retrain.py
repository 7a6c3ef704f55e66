"""Train the shipped melting-point models and write them to nn/weights. Finished stages are kept and not run again."""

import json
import sys
from pathlib import Path

import boosted
import numpy as np
import unlabelled
from corpus import SOURCES, hold_out, options, read

from chemlore.nn.batches import Buckets, run
from chemlore.nn.melting import MeltingModel
from chemlore.nn.training import MuonSchedule, Schedule, fit, rmse

WEIGHTS = Path(__file__).parents[2] / "nn/weights"
TEACHERS = 4
BOOSTED_SHARE = 0.3  # of the teachers' vote


class Stages:
    def __init__(self, data, runs):
        self.data, self.folder = data, runs / "shipped"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.training, self.validation = hold_out(read(data, *(f"{source}_train" for source in SOURCES)), 20)

    def kept(self, name, compute):
        path = self.folder / f"{name}.json"
        if not path.exists():
            path.write_text(json.dumps(compute()))
        return json.loads(path.read_text())

    def train(self, name, model, schedule, estimates=(), seed=0):
        def report(history):
            print(name, len(history), history[-1], file=sys.stderr, flush=True)

        training = model.examples(self.training) + model.examples(estimates, measured=False)
        validation = model.examples(self.validation)
        checkpoint = self.folder / f"{name}.npz"
        fit(model.network, training, validation, schedule, seed=seed, checkpoint=checkpoint, on_epoch=report)
        model.calibrate(validation)
        return model

    def boosted_teacher(self, smiles):
        trees = boosted.train(boosted.describe([r.smiles for r in self.training]), [r.tm_c for r in self.training])
        return trees.predict(boosted.describe(smiles)).tolist()

    def network_teacher(self, seed, smiles):
        model = MeltingModel.untrained("graph-lstm", seed=seed)
        self.train(f"teacher-{seed}", model, MuonSchedule(epochs=16), seed=seed)
        return run(model.network, Buckets(model.network, [model.encode(s)[0] for s in smiles]))[0].tolist()

    def estimates(self):
        """(SMILES, °C) from the teachers' joint vote on molecules that nobody has measured."""
        pool = self.kept("pool", lambda: unlabelled.collect(self.data))
        smiles = [row.smiles for row in self.validation] + pool
        networks = [self.kept(f"teacher-{n}", lambda n=n: self.network_teacher(n, smiles)) for n in range(TEACHERS)]
        trees = self.kept("boosted", lambda: self.boosted_teacher(smiles))
        vote = BOOSTED_SHARE * np.array(trees) + (1 - BOOSTED_SHARE) * np.mean(networks, 0)
        held = len(self.validation)
        print("teachers together:", rmse(vote[:held], [row.tm_c for row in self.validation]), file=sys.stderr)
        return list(zip(pool, vote[held:], strict=True))

    def graph_lstm(self):
        student = MeltingModel.untrained("graph-lstm", width=128, rounds=4)
        return self.train("student", student, MuonSchedule(epochs=14), self.estimates())

    def smiles_lstm(self):
        return self.train("smiles-lstm", MeltingModel.untrained("smiles-lstm"), Schedule())


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("model", choices=["graph-lstm", "smiles-lstm"])
    given = parser.parse_args()
    stages = Stages(given.data, given.runs)
    model = stages.graph_lstm() if given.model == "graph-lstm" else stages.smiles_lstm()
    model.save(WEIGHTS / f"{given.model}.npz")
