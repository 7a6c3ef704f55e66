import pytest

from chemlore.ontology.reaction_classes import REACTION_CLASSES, classify_reaction


@pytest.mark.parametrize(
    ("reaction", "labels"),
    [
        ("Brc1ccccn1.OB(O)c1ccccc1>[Pd]>c1ccc(-c2ccccn2)cc1", ["Suzuki-Miyaura coupling"]),
        ("Brc1ccccn1.OB(O)c1ccccc1>[Pd]>c1ccc(-c2cccnc2)cc1", []),
        ("Brc1ccccn1.C1COCCN1>>c1ccc(N2CCOCC2)nc1", ["N-arylation"]),
        ("Brc1ccccn1.C1COCCN1>[Pd]>c1ccc(N2CCOCC2)nc1", ["Buchwald-Hartwig amination", "N-arylation"]),
        ("C[C@H]([NH3+])c1ccccc1.[Cl-]>CC(=O)OC(C)=O>CC(=O)N[C@@H](C)c1ccccc1", ["N-acylation to amide"]),
        ("CC(C)(C)OC(=O)N[C@@H](C)c1ccccc1>Cl>C[C@H]([NH3+])c1ccccc1.[Cl-]", ["Boc deprotection"]),
        ("C[C@@H](O)c1ccccc1>>CC(=O)c1ccccc1", ["alcohol oxidation"]),
        ("CC(=O)c1ccccc1>[BH4-].[Na+]>C[C@@H](O)c1ccccc1", ["ketone reduction"]),
        ("O=Cc1ccccc1.CC(=O)c1ccccc1>>O=C(/C=C/c1ccccc1)c1ccccc1", ["aldol condensation"]),
        ("[N-]=[N+]=NCc1ccccc1.C#CCO>>OCc1cn(Cc2ccccc2)nn1", ["alkyne-azide click reaction"]),
        ("Oc1ccccc1.OCC1CC1>CCOC(=O)N=NC(=O)OCC>c1ccc(OCC2CC2)cc1", ["Mitsunobu reaction"]),
        ("CCCC[Sn](CCCC)(CCCC)c1cccs1.Ic1ccccc1>>c1ccc(-c2cccs2)cc1", ["Stille coupling"]),
        ("Br[Zn]c1cccs1.Ic1ccccc1>>c1ccc(-c2cccs2)cc1", ["Negishi coupling"]),
        ("c1ccccc1>>c1ccccc1", []),
    ],
)
def test_a_class_must_explain_the_product(reaction, labels):
    assert [REACTION_CLASSES[id].label for id in classify_reaction(reaction)] == labels
