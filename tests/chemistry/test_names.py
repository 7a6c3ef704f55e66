import pytest
from rdkit import Chem

from chemlore import resolve


@pytest.mark.parametrize(
    ("name", "smiles", "source"),
    [
        ("1,2-dichlorohexane", "CCCCC(Cl)CCl", "opsin"),
        ("ethyl triﬂate", "CCOS(=O)(=O)C(F)(F)F", "opsin"),
        ("2, 4- dinitrophenol", "Oc1ccc([N+](=O)[O-])cc1[N+](=O)[O-]", "opsin"),
        ("4-(3-bromophenyl)piperidine·HCl", "Cl.Brc1cccc(C2CCNCC2)c1", "opsin"),
        ("2-MeTHF", "CC1CCCO1", "reagents"),
        ("NaBH4", "[Na+].[BH4-]", "reagents"),
        ("Et3N", "CCN(CC)CC", "reagents"),
        ("celecoxib", "Cc1ccc(-c2cc(C(F)(F)F)nn2-c2ccc(S(N)(=O)=O)cc2)cc1", "drugs"),
    ],
)
def test_structures_and_their_sources(name, smiles, source):
    resolution = resolve(name)
    assert (resolution.smiles, resolution.source) == (Chem.CanonSmiles(smiles), source)


def test_a_hydrate_keeps_its_water():
    assert resolve("MgCl2·6H2O").smiles.split(".").count("O") == 6


def test_stereo_that_cannot_be_applied_leaves_the_skeleton_and_says_so():
    resolution = resolve("(1R,5R)-2-ethyl-N-phenylcyclopropane-1-carboxamide")
    assert resolution.structure.formula == "C12H15NO"
    assert "stereochemistry" in resolution.note


@pytest.mark.parametrize(
    ("name", "status"),
    [
        *((name, "material") for name in ("Pd/C", "brine", "petroleum ether", "silica gel")),
        ("polypropylene", "polymer"),
        ("cross-linked polyacrylamide", "polymer"),
        ("ethylacetophenone", "ambiguous"),
        ("2-chloroethylbenzene", "ambiguous"),
        ("ketones", "class"),
        ("control", "unknown"),
        ("", "unknown"),
        ("methyl" * 1000, "unknown"),
    ],
    ids=lambda value: value[:30],
)
def test_no_structure_is_guessed(name, status):
    assert (resolve(name).status, resolve(name).smiles) == (status, None)
