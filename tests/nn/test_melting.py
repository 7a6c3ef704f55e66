import jax
import numpy as np
import pytest
from flax import nnx
from rdkit import Chem

from chemlore import InputError, predict
from chemlore.nn.catalogue import SHIPPED, locate
from chemlore.nn.melting import MeltingModel
from chemlore.nn.smiles_lstm import ALPHABET, SmilesLSTM, encode_smiles
from chemlore.nn.training import Schedule, fit


def test_the_paper_s_network():
    network = SmilesLSTM(rngs=nnx.Rngs(0))
    assert sum(weights.size for weights in jax.tree.leaves(nnx.state(network))) == 99_569
    assert len(ALPHABET) == 36
    assert len(encode_smiles("Cl[Si]Br")[0]) == 5


@pytest.mark.parametrize("architecture", SHIPPED)
def test_padding_does_not_change_a_prediction(architecture):
    model = MeltingModel.untrained(architecture)
    encoding, _ = model.encode("CC(=O)Nc1ccccc1")

    def padded(extra):
        pairs = zip(encoding, model.network.sequence_axes, strict=True)
        return [np.pad(a, [(0, extra * (axis < axes)) for axis in range(a.ndim)])[None] for a, axes in pairs]

    assert np.allclose(model.network(*padded(0))[0], model.network(*padded(9))[0], atol=1e-5)


@pytest.mark.parametrize("model", SHIPPED)
@pytest.mark.parametrize("smiles", ["C[C@H](N)C(=O)O", "C/C=C/c1ccc([N+](=O)[O-])cc1", "CS(=O)c1ccc2ccccc2n1"])
def test_spelling_does_not_matter(model, smiles):
    molecule = Chem.MolFromSmiles(smiles)
    spellings = [
        *Chem.MolToRandomSmilesVect(molecule, 8, randomSeed=1),
        Chem.MolToSmiles(Chem.AddHs(molecule), kekuleSmiles=True),
    ]
    assert len({p.tm_c for p in predict(spellings, model=model)}) == 1


@pytest.mark.parametrize("model", SHIPPED)
def test_the_shipped_weights_know_a_liquid_from_a_solid(model):
    hexane, acid = predict(["CCCCCC", "OC(=O)c1ccc(cc1)[N+](=O)[O-]"], model=model)
    assert hexane.tm_c < -40
    assert acid.tm_c > 170


def test_the_interval_is_wider_for_a_strange_molecule():
    usual, strange = predict(["CCCCCCCCCCCCCC(=O)O", "O=C1NC(=O)C2(N1)C1CC3CC(C1)CC2C3"])
    assert strange.high_c - strange.low_c > 1.5 * (usual.high_c - usual.low_c)


@pytest.mark.parametrize(
    ("smiles", "reason"),
    [
        ("CCN.Cl", "salt"),
        ("C[Hg]C", "metal"),
        ("*CC*", "polymer"),
        ("C[Se]C", "Se"),
        ("CC(=O)[O-]", "ion"),
        ("O", "carbon"),
    ],
)
def test_outside_the_domain(smiles, reason):
    assert reason in predict(smiles)[0].note


def test_a_truncated_weights_file_is_named(tmp_path):
    (path := tmp_path / "cut.npz").write_bytes(locate("graph-lstm").read_bytes()[:5000])
    with pytest.raises(InputError, match=r"cut\.npz: damaged.*train it again"):
        predict("CCO", model=path)


def test_the_network_can_overfit_a_tiny_set():
    model = MeltingModel.untrained("smiles-lstm")
    examples = model.examples([("CCO", -114), ("c1ccccc1O", 41), ("NC(N)=O", 133), ("CCCCCC", -95)])
    history = fit(model.network, examples, examples, Schedule(epochs=120, batch_size=4, stop_after=120))
    assert min(epoch.validation for epoch in history) < 10
