import json

import pytest

import chemlore
from chemlore.measurements import from_table

# Invented values, 60 °C above any truth, so that learning them shows.
MOLECULES = [f"{'C' * n}{end}" for n in range(1, 8) for end in ("O", "N", "Cl", "Br", "C#N", "C(=O)O", "S", "C=O")]


@pytest.fixture
def table(tmp_path):
    lines = (f"{p.smiles},{p.tm_c + 60}" for p in chemlore.predict(MOLECULES))
    (path := tmp_path / "mine.csv").write_text("\n".join(["smiles,mp (°C)", *lines]), encoding="utf-8")
    return path


def test_training_resumes_learns_and_annotates_a_library(table, tmp_path, examples):
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        chemlore.train(table, tmp_path / "model", progress=interrupt)
    steps = []
    outcome = chemlore.train(table, tmp_path / "model", progress=steps.append)
    assert steps[0] == 0.2
    assert outcome.scores.rmse < outcome.shipped.rmse - 10
    assert "Shipped model" in outcome.report.read_text(encoding="utf-8")
    with pytest.raises(chemlore.InputError, match="name a new folder"):
        chemlore.train(table, tmp_path / "model", epochs=1)

    library = chemlore.Library(tmp_path / "library")
    library.ingest(examples / "chalcones.xml")
    before = library.query("melting-points")
    library.use_model(outcome.model)
    outcome.model.unlink()
    library.rebuild()
    assert library.query("melting-points") != before


def test_training_on_mined_values(run, tmp_path):
    names = [
        f"1-{halo}{chain}ane"
        for halo in ("chloro", "bromo", "iodo", "fluoro", "nitro")
        for chain in ("prop", "but", "pent", "hex", "hept", "oct", "non")
    ]
    text = "\n".join(f"{name} ({n}). White solid, mp {n} °C." for n, name in enumerate(names, 1))
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": text}))
    run("ingest", "a.jsonl")
    result = run("train", "--epochs", 1)
    assert (result.status, result.err.splitlines()[0]) == (0, "Molecules: 25 training, 5 validation, 5 test")


def test_too_few_molecules_are_refused(library, tmp_path):
    with pytest.raises(chemlore.InputError, match="7 molecules, and training needs 30"):
        chemlore.train(library, tmp_path)


def test_values_as_people_type_them(tmp_path):
    rows = ["CCO;159", "OCC;161,0", "CCN;-81 °C", "CO;175-177", "CCCO;147", "CCCO;300", "C1CC;200", "CC;>300", "CN;oil"]
    (path := tmp_path / "a.csv").write_text("\n".join(["SMILES;Melting point / K", *rows]), encoding="utf-8")
    found = from_table(path)
    assert dict(found.molecules.values()) == pytest.approx({"CCO": -113.15, "CCN": -81, "CO": -97.15})
    assert found.left_out.total() == 5


def test_kelvin_without_a_unit_is_not_taken_for_celsius(tmp_path):
    (path := tmp_path / "a.csv").write_text("smiles,tm\nOc1ccccc1,314\n")
    with pytest.raises(chemlore.InputError, match="looks like kelvin"):
        from_table(path)
