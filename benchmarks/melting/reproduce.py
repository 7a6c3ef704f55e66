"""Repeat the melting-point paper's experiments: print its tables beside ours, and draw the plots in docs/images."""

from pathlib import Path

import numpy as np
from corpus import SOURCES, options, read
from experiments import ARCHITECTURES, SIZES, SPLITS, Experiments
from matplotlib.figure import Figure
from rdkit import Chem
from rdkit.Chem import Descriptors

import chemlore
from chemlore.training_report import plot_agreement, plot_losses, score

IMAGES = Path(__file__).parents[2] / "docs/images"

# Experiment: our run, the SMILES form that it is tested on, and the paper's test RMSE, MAE and R².
TABLE_S1 = {
    "A1": ("A1", "babel", (39.04, 30.00, 0.8103)),
    "A2": ("A2", "rdkit", (38.52, 29.07, 0.8154)),
    "A3": ("A1", "rdkit", (44.90, 34.73, 0.7491)),
    "A4": ("A2", "babel", (46.00, 35.54, 0.7366)),
    "B1": ("B", "babel", (37.35, 28.33, 0.8264)),
    "B2": ("B", "rdkit", (36.88, 27.88, 0.8307)),
    "C": ("C", "babel", (37.86, 28.54, 0.8216)),
}
TABLE_S2 = {"2k": (54.40, 42.05), "4k": (48.85, 35.29), "8k": (43.72, 32.64), "20k": (39.04, 30.00)}
TABLE_S2 |= {"40k": (37.86, 28.54), "270k": (37.15, 28.03)}
TABLE_S3 = dict(zip(["LSTM", *ARCHITECTURES], (39.04, 40.34, 40.67, 42.36, 43.43), strict=True))
VARIATIONS = {
    "Atomic-mass prior": ("mass", (38.5, 29.1, 0.82)),
    "0–300 °C": ("0-300", (37.6, 28.8)),
    "MW < 600": ("MW600", (38.04, 29.05, 0.8202)),
}
PROPERTIES = {
    "Molecular weight": lambda _, molecule: Descriptors.MolWt(molecule),
    "SMILES length": lambda smiles, _: len(smiles),
    "Branches": lambda smiles, _: smiles.count("("),
    "Rotatable bonds": lambda _, molecule: Descriptors.NumRotatableBonds(molecule),
    "H-bond donors and acceptors": lambda _, m: Descriptors.NumHDonors(m) + Descriptors.NumHAcceptors(m),
}


def scored(result, part="test", form="babel"):
    return score(np.array(result[part]["measured"]), np.array(result[part][form]))


def cell(figures):
    return " / ".join(f"{figure:.{digits}f}" for figure, digits in zip(figures, (1, 1, 3), strict=False))


def print_table(title, headings, rows):
    print(f"\n### {title}\n")
    for row in headings, ["---"] * len(headings), *rows:
        print("| " + " | ".join(row) + " |")


def forms(results):
    for name, (run, form, paper) in TABLE_S1.items():
        result, repeated = results.get(f"{run}-0") or results[run], ""
        if name in {"A1", "A2", "B1", "B2"}:
            splits = np.array([scored(results[f"{run}-{n}"], form=form) for n in SPLITS])
            repeated = f"{cell(splits.mean(0))} (RMSE s.d. {splits[:, 0].std(ddof=1):.1f})"
        yield name, cell(paper), cell(scored(result, form=form)), repeated, cell(scored(result, "training", form))


def learning_curve(results, data):
    runs = [results[name] for name in (*map(str, SIZES), "A1-0", "C")]
    for (size, paper), result in zip(TABLE_S2.items(), runs, strict=False):
        yield size, cell(paper), f"{len(result['training']['measured']):,}", cell(scored(result))
    test = read(data, "ons_test")
    predicted = chemlore.predict([row.smiles for row in test], model="smiles-lstm")
    pairs = np.array([(row.tm_c, p.tm_c) for row, p in zip(test, predicted, strict=True) if p.tm_c is not None])
    yield "270k", cell(TABLE_S2["270k"]), "all three sets (`smiles-lstm`)", cell(score(*pairs.T))


def draw(result, data):
    """The plots of run A1. Gives the RMSE in the lowest and highest third of each property."""
    measured, predicted = np.array(result["test"]["measured"]), np.array(result["test"]["babel"])
    figure = Figure((14, 7), layout="constrained")
    distribution, losses, agreement, *panels = figure.subplots(2, 4).flat
    for source in SOURCES:
        values = [row.tm_c for row in read(data, f"{source}_train")]
        distribution.hist(values, range(-210, 480, 30), histtype="step", label=source)
    distribution.set(xlabel="Melting point (°C)", ylabel="Molecules")
    distribution.legend()
    plot_losses(losses, result["history"])
    plot_agreement(agreement, measured, predicted)
    for axes, (name, measure) in zip(panels, PROPERTIES.items(), strict=True):
        values = np.array([measure(smiles, Chem.MolFromSmiles(smiles)) for smiles in result["smiles"]])
        axes.scatter(values, predicted - measured, s=3, alpha=0.6, linewidths=0)
        axes.set(xlabel=name, ylabel="Residual (°C)")
        thirds = np.array_split(np.argsort(values, kind="stable"), 3)
        yield name, *(f"{score(measured[third], predicted[third]).rmse:.1f}" for third in thirds)
    IMAGES.mkdir(parents=True, exist_ok=True)
    figure.savefig(IMAGES / "melting-paper.png", dpi=90)


if __name__ == "__main__":
    given = options(__doc__).parse_args()
    results = Experiments(given.data, given.runs).all()
    print_table(
        "SMILES forms (Table S1)", ["", "Paper", "Ours", "Ours, mean of five splits", "Ours, training"], forms(results)
    )
    print_table(
        "Learning curve (Table S2)",
        ["Paper's size", "Paper", "Our training molecules", "Ours"],
        learning_curve(results, given.data),
    )
    networks = (
        (name, cell([paper]), cell(scored(results.get(name) or results["A1-0"]))) for name, paper in TABLE_S3.items()
    )
    print_table("Networks (Table S3)", ["", "Paper", "Ours"], networks)
    variations = ((name, cell(paper), cell(scored(results[run]))) for name, (run, paper) in VARIATIONS.items())
    print_table("Prior and subsets", ["", "Paper", "Ours"], variations)
    print_table(
        "RMSE of A1 by thirds of the test set",
        ["Sorted by", "Lowest", "Middle", "Highest"],
        list(draw(results["A1-0"], given.data)),
    )
