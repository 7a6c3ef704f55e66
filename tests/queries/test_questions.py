import pytest

from chemlore import Library

PAPERS = {
    "one": """Example 1: 2-Phenylpyridine

2-Bromopyridine (7.9 g, 50 mmol), phenylboronic acid (6.7 g, 55 mmol) and Pd(PPh3)4 (0.58 g, 0.5 mmol) in toluene (100 mL) were heated at 100 °C for 5 h. The mixture was washed with water and concentrated to give the title compound (7.0 g, 90%) as an oil.

Example 2: N-Phenylbenzamide

Benzoyl chloride (1.4 g, 10 mmol) was added to aniline (0.93 g, 10 mmol) in THF (20 mL). The solid was filtered and recrystallised from ethanol to give the title compound (1.6 g, 81%), mp 162-164 °C. 13C NMR (100 MHz, CDCl3) δ 165.8, 137.9, 135.0, 131.8, 129.1, 128.8, 127.0, 124.6, 120.2.

Example 3: Benzyl azide

Sodium azide (0.78 g, 12 mmol) and benzyl bromide (1.7 g, 10 mmol) in DMF (10 mL) were heated at 60 °C for 2 h. The mixture was extracted with ether and concentrated to give the title compound (1.2 g, 90%).
""",
    "two": """N-Phenylbenzamide (1). White solid, mp 140-141 °C.

4,4'-Dihydroxybiphenyl (2). Colourless oil, yield 50%.
""",
}


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions")
    for name, text in PAPERS.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    library = Library(folder / "library")
    library.ingest(*folder.glob("*.txt"))
    return library


@pytest.mark.parametrize(
    ("name", "parameters", "column", "values"),
    [
        ("made", {"smiles": "c1ccc(-c2cccc[nH+]2)cc1.[Cl-]"}, "yield", [90]),
        ("substructure", {"pattern": "c1ccccc1-c1ccccn1"}, "yield", [90]),
        (
            "analogues",
            {"smiles": "Cc1ccccc1NC(=O)c1ccccc1"},
            "name",
            ["N-Phenylbenzamide", "2-Phenylpyridine", "Benzyl azide"],
        ),
        ("conditions", {"class": "suzuki", "yield": 80}, "percent", [90]),
        ("conditions", {"class": "suzuki", "yield": 95}, "percent", []),
        ("avoiding", {"class": "amide", "first": "CN(C)C=O", "second": "ClCCl"}, "yield", [81]),
        ("avoiding", {"class": "amide", "first": "CN(C)C=O", "second": "O1CCCC1"}, "yield", []),
        ("scale", {"grams": 5}, "mass", [7]),
        ("uses", {"smiles": "c1ccccc1N"}, "product", ["N-Phenylbenzamide"]),
        ("crystallisation", {"smiles": "CC(=O)Nc1ccccc1"}, "solvents", ["ethanol"]),
        ("shifts", {"a": 166, "b": 138.2, "c": 135, "d": 120, "e": 124.5}, "name", ["N-Phenylbenzamide"]),
        ("shifts", {"a": 167, "b": 138.2, "c": 135, "d": 120, "e": 124.5}, "name", []),
        ("mass", {"mz": 198.0913}, "formula", ["C13H11NO"]),
        ("mass", {"mz": 198.0933}, "formula", []),
        ("disagreements", {}, "higher", [163]),
        ("oils", {}, "name", ["4,4'-Dihydroxybiphenyl"]),
        ("hazards", {}, "millimoles", [12]),
        ("reactions", {}, "classes", ["Suzuki-Miyaura coupling", "N-acylation to amide", None]),
    ],
)
def test_a_chemists_questions(papers, name, parameters, column, values):
    assert [row[column] for row in papers.query(name, **parameters)] == values


def test_status(papers):
    assert {"papers": 2, "recipes": 3, "documents not yet in the graph": 0}.items() <= papers.status().items()
