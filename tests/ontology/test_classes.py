import pytest

from chemlore.ontology.classes import CLASSES, classify


@pytest.mark.parametrize(
    ("smiles", "inside", "outside"),
    [
        ("CC(=O)Nc1ccccn1", {"pyridines", "acetamides", "carboxamide"}, {"ketone", "benzenes"}),
        ("OCC1OC(O)C(O)C(O)C1O", {"oxacycle"}, {"ether", "diol"}),
        ("CCCCCC", {"alkane", "hydrocarbon"}, {"alkene"}),
        ("OC(=O)CCC(=O)O", {"dicarboxylic acid"}, {"monocarboxylic acid"}),
    ],
)
def test_classes(smiles, inside, outside):
    labels = {CLASSES[id].label for id in classify(smiles)}
    assert inside <= labels
    assert not outside & labels


def test_a_class_can_be_queried_by_its_label(library):
    rows = library.query("class", label="chalcones")
    assert [row["mp"] for row in rows] == [56, 114]
