"""Scores and plots of a melting-point model, and the page that holds them."""

import base64
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from lxml import html
from lxml.html.builder import E
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chemlore.nn.batches import Floats
from chemlore.nn.catalogue import Prediction
from chemlore.nn.training import Epoch, rmse

_STYLE = "body{font:16px/1.5 sans-serif;max-width:60em;margin:2em auto}td,th{padding:0 1em}img{max-width:100%}"


class Scores(NamedTuple):
    rmse: float
    mae: float
    r2: float


def score(measured: Floats, predicted: Floats) -> Scores:
    error, spread = rmse(predicted, measured), float(np.var(measured))
    return Scores(error, float(np.mean(np.abs(predicted - measured))), 1 - error**2 / spread if spread else np.nan)


def plot_losses(axes: Axes, history: Sequence[Sequence[float]]) -> None:
    axes.plot(range(1, len(history) + 1), history, marker=".", label=Epoch._fields)
    axes.set(xlabel="Epoch", ylabel="RMSE (°C)")
    axes.legend()


def plot_agreement(axes: Axes, measured: Floats, predicted: Floats) -> None:
    axes.scatter(measured, predicted, s=float(np.clip(3000 / len(measured), 3, 25)), alpha=0.6, linewidths=0)
    axes.axline((float(measured[0]),) * 2, slope=1, color="grey", linewidth=1)
    axes.set(xlabel="Measured (°C)", ylabel="Predicted (°C)")


def write_report(
    path: Path,
    remarks: Sequence[str],
    history: Sequence[Epoch],
    measured: Floats,
    predictions: Mapping[str, Sequence[Prediction]],
) -> None:
    """One file that needs no other. `predictions` are each model's, for the test molecules."""
    figure = Figure((13, 4), layout="constrained")
    losses, *panels = figure.subplots(1, 1 + len(predictions))
    plot_losses(losses, history)
    rows = [E.tr(*map(E.th, ("", "RMSE (°C)", "MAE (°C)", "R²", "Inside the 90% interval")))]
    for axes, (name, column) in zip(panels, predictions.items(), strict=True):
        predicted, low, high = np.array([(p.tm_c, p.low_c, p.high_c) for p in column]).T
        plot_agreement(axes, measured, predicted)
        axes.set_title(name)
        scores, inside = score(measured, predicted), np.mean((low <= measured) & (measured <= high))
        rows.append(
            E.tr(*map(E.td, (name, f"{scores.rmse:.1f}", f"{scores.mae:.1f}", f"{scores.r2:.2f}", f"{inside:.0%}")))
        )
    image = io.BytesIO()
    figure.savefig(image, format="png")
    page = E.html(
        E.head(E.meta(charset="utf-8"), E.title("Melting-point model"), E.style(_STYLE)),
        E.body(
            E.h1("Melting-point model"),
            E.ul(*map(E.li, remarks)),
            E.h2("On the test molecules"),
            E.table(*rows),
            E.img(
                src=f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}",
                alt="Losses, and predicted against measured values",
            ),
            E.p(
                "The shipped model was trained on public data. Where your molecules are among them, its scores look "
                "better than they would on new molecules, and so do those of a model fine-tuned from it."
            ),
        ),
    )
    path.write_bytes(html.tostring(page, doctype="<!doctype html>", encoding="utf-8"))
