"""Trains a melting-point model on a user's own measurements."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from chemlore.documents.errors import InputError
from chemlore.library import Library
from chemlore.measurements import Measurement, from_records, from_table
from chemlore.nn.catalogue import DEFAULT_MODEL, identify, load_model, locate
from chemlore.nn.melting import MeltingModel
from chemlore.nn.training import MuonSchedule, Schedule, fit
from chemlore.training_report import Scores, score, write_report

FEWEST_MOLECULES = 30
_ENOUGH_TO_CALIBRATE = 100


@dataclass(frozen=True)
class Outcome:
    """`scores` and `shipped` are the new and the default model's, on molecules that were not trained on."""

    model: Path
    report: Path
    sizes: dict[str, int]  # molecules in the training, validation and test parts
    left_out: Counter[str]
    scores: Scores
    shipped: Scores

    def lines(self) -> Iterator[str]:
        yield "Molecules: " + ", ".join(f"{count:,} {part}" for part, count in self.sizes.items())
        for reason, count in self.left_out.most_common():
            yield f"Values left out, {reason}: {count:,}"
        yield f"Test RMSE: {self.scores.rmse:.1f} °C, against {self.shipped.rmse:.1f} °C for the shipped model"
        yield f"Report: {self.report}"
        yield f"To use it: chemlore predict --model {self.model} ..., or chemlore model {self.model}"


def train(
    data: str | Path | Library,
    output: str | Path,
    *,
    column: str | None = None,
    start: str | Path = DEFAULT_MODEL,
    from_scratch: bool = False,
    epochs: int | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> Outcome:
    """Fine-tune `start` on a table or on a library's melting points, and write model.npz and report.html to `output`.

    The same call, made again, goes on from the last finished epoch. An earlier, different model is never overwritten.
    """
    output = Path(output).expanduser()
    found = from_records(data.records()) if isinstance(data, Library) else from_table(Path(data).expanduser(), column)
    model = MeltingModel.load(locate(start), identify(start))  # a copy of our own, since training changes it
    unreadable = [key for key, (smiles, _) in found.molecules.items() if model.encode(smiles)[1]]
    left_out = found.left_out + Counter({"outside the model's domain": len(unreadable)})
    parts = _split({key: value for key, value in found.molecules.items() if key not in unreadable})
    if (count := sum(map(len, parts.values()))) < FEWEST_MOLECULES or not all(parts.values()):
        reasons = "".join(f"; {n} left out, {reason}" for reason, n in left_out.most_common())
        cause = f"has usable melting points for {count} molecules, and training needs {FEWEST_MOLECULES}{reasons}"
        raise InputError(data.path if isinstance(data, Library) else data, cause)

    if from_scratch:
        model = MeltingModel.untrained(model.architecture, **model.sizes)
    schedule = _schedule(model.architecture, from_scratch, epochs)
    run = hashlib.sha256(repr((identify(start), from_scratch, schedule, parts)).encode()).hexdigest()[:8]
    checkpoint, path = output / f"checkpoint-{run}.npz", output / "model.npz"
    if path.exists() and not checkpoint.exists():
        raise InputError(output, "holds a model trained on other data or settings; name a new folder with --output")
    validation = model.examples(parts["validation"])
    history = fit(
        model.network,
        model.examples(parts["training"]),
        validation,
        schedule,
        checkpoint=checkpoint,
        on_epoch=lambda history: progress(len(history) / schedule.epochs),
    )
    progress(1.0)
    inherited = model.interval_c
    model.calibrate(validation)
    if len(validation) < _ENOUGH_TO_CALIBRATE:  # a few lucky molecules must not narrow the interval
        model.interval_c = max(model.interval_c, inherited)
    model.save(path)

    smiles, measured = [m.smiles for m in parts["test"]], np.array([m.tm_c for m in parts["test"]])
    models = {"Your model": model, "Shipped model": load_model(DEFAULT_MODEL)}
    predictions = {name: list(candidate.predict(smiles)) for name, candidate in models.items()}
    ours, shipped = (score(measured, np.array([p.tm_c for p in column])) for column in predictions.values())
    sizes = {part: len(members) for part, members in parts.items()}
    outcome = Outcome(path, output / "report.html", sizes, left_out, ours, shipped)
    write_report(outcome.report, list(outcome.lines())[:-3], history, measured, predictions)
    return outcome


def _split(molecules: dict[str, Measurement]) -> dict[str, list[Measurement]]:
    """70:15:15 by skeleton (the InChIKey's first block), so that no stereoisomer of a test molecule is trained on."""
    skeletons = sorted({key[:14] for key in molecules}, key=lambda key: hashlib.sha256(key.encode()).digest())
    place = {skeleton: rank / len(skeletons) for rank, skeleton in enumerate(skeletons)}
    shares = {"training": (0, 0.7), "validation": (0.7, 0.85), "test": (0.85, 1)}
    return {
        part: [value for key, value in molecules.items() if low <= place[key[:14]] < high]
        for part, (low, high) in shares.items()
    }


def _schedule(architecture: str, from_scratch: bool, epochs: int | None) -> Schedule:
    schedule = MuonSchedule() if architecture == "graph-lstm" else Schedule()
    if not from_scratch:  # gently, so as not to forget
        schedule = replace(schedule, learning_rate=schedule.learning_rate / 10, epochs=10)
    return replace(schedule, epochs=epochs or schedule.epochs)
