"""LightGBM on RDKit descriptors and Morgan counts: the baseline, and one of the default model's teachers."""

import lightgbm
import numpy as np
from rdkit import Chem, rdBase
from rdkit.Chem import Descriptors, rdFingerprintGenerator


def describe(smiles):
    morgan = rdFingerprintGenerator.GetMorganGenerator(radius=2, fpSize=1024)
    table = np.empty((len(smiles), len(Descriptors.descList) + 1024), np.float32)
    with rdBase.BlockLogs():
        for row, text in enumerate(smiles):
            molecule = Chem.MolFromSmiles(text)
            values = np.clip(list(Descriptors.CalcMolDescriptors(molecule, np.nan).values()), -1e30, 1e30)
            table[row] = [*values, *morgan.GetCountFingerprintAsNumPy(molecule)]
    return table


def train(features, tm_c):
    settings = {"learning_rate": 0.04, "num_leaves": 95, "feature_fraction": 0.2, "max_bin": 63, "lambda_l2": 5}
    settings |= {"objective": "regression", "seed": 0, "verbose": -1}
    return lightgbm.train(settings, lightgbm.Dataset(features, np.array(tm_c)), 2000)
