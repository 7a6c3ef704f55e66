from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem

from chemlore.chemistry.lexicon import reagents
from chemlore.chemistry.substructures import read_substructure
from chemlore.queries.fingerprints import Fingerprints
from chemlore.queries.functions import StructureFunctions

SMILES = sorted({reagent.smiles for reagent in reagents().values() if reagent.smiles})
PATTERNS = [
    "[OX2H]",
    "C1=CC=CC=C1",
    "[#7;R]",
    "[$(C=O)]~*",
    "[!#6]~[Cl,Br]",
    "[H]",
    "[+].[-]",
    "a:a-A",
    "[Na+]",
    "[CH3]",
    "*@*",
]


@given(st.sampled_from(PATTERNS + SMILES))
def test_the_screen_loses_no_match(pattern):
    functions, query = StructureFunctions(Fingerprints(None)), read_substructure(pattern)
    assert [s for s in SMILES if functions.has_substructure(s, pattern)] == [
        s for s in SMILES if Chem.MolFromSmiles(s).HasSubstructMatch(query)
    ]


def test_a_fingerprint_is_computed_once_and_a_damaged_index_only_slows(tmp_path):
    answers = []
    for value in b"first", b"second":
        index = Fingerprints(tmp_path / "index")
        answers.append(index.get("kind", "CCO", lambda _, value=value: value))
        index.close()
    (tmp_path / "index").write_text("damaged " * 100)
    assert [*answers, Fingerprints(tmp_path / "index").get("kind", "CCO", str.encode)] == [b"first", b"first", b"CCO"]
