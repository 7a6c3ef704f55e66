import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem

from chemlore import resolve
from chemlore.chemistry import glossary
from chemlore.chemistry.line_formulae import read_formula
from chemlore.chemistry.name_grammar import parse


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


@pytest.mark.parametrize(
    ("name", "smiles", "source"),
    [
        ("PhCOCl", "O=C(Cl)c1ccccc1", "formula"),
        ("(EtO)2P(O)H", "CCO[PH](=O)OCC", "formula"),
        ("Br(CH2)4Br", "BrCCCCBr", "formula"),
        ("EtOOCCH2CN", "CCOC(=O)CC#N", "formula"),
        ("Zn(OAc)2", "[Zn+2].CC([O-])=O.CC([O-])=O", "formula"),
        ("3,4-dichloronitrobenzene", "[O-][N+](=O)c1ccc(Cl)c(Cl)c1", "opsin"),
        ("trifluoromethylbenzene", "FC(F)(F)c1ccccc1", "opsin"),
        ("ferrocene", "[Fe+2].c1cc[cH-]c1.c1cc[cH-]c1", "reagents"),
        ("dichoromethane", "ClCCl", "reagents"),
        ("2-chlorotestosterone", "C[C@]12CC[C@H]3[C@@H](CCC4=CC(=O)C(Cl)C[C@@]43C)[C@@H]1CC[C@@H]2O", "grammar"),
    ],
)
def test_what_opsin_lacks(name, smiles, source):
    resolution = resolve(name)
    assert (resolution.smiles, resolution.source) == (Chem.CanonSmiles(smiles), source)


@pytest.mark.parametrize("name", ["C2H6O", "PCNA", "HeLa", "NO", "PI3K"])
def test_what_is_no_line_formula(name):
    assert resolve(name).smiles is None


def test_every_reading_of_an_ambiguous_name():
    assert [s.smiles for s in resolve("2-chloroethyl benzene").readings] == ["ClCCc1ccccc1", "CCc1ccccc1Cl"]
    assert len(resolve("ethylacetophenone").readings) == 4


def test_a_taught_name_teaches_its_relatives():
    with glossary.using(glossary.checked({"1-bromo-quuxane": "BrCC1CC(C)C1N"})):
        assert resolve("1-chloro-quuxane").smiles == "CC1CC(CCl)C1N"
        assert resolve("quuxane").smiles == "CC1CC(C)C1N"
        assert resolve("2-chloroquuxane").smiles is None
    assert resolve("quuxane").smiles is None


@given(
    st.lists(
        st.sampled_from(["C", "H", "O", "N", "Na", "Me", "Ph", "Cl", "2", "3", "(", ")", "=", "-", "CO", "Ac"]),
        max_size=9,
    )
)
def test_any_line_formula_is_a_molecule_or_nothing(parts):
    smiles = read_formula("".join(parts))
    assert smiles is None or Chem.MolFromSmiles(smiles)


@given(
    st.lists(
        st.sampled_from(["1", ",", "2-", "di", "chloro", "methyl", "(", ")", "hex", "ane", " ", "-", "N-"]), max_size=10
    )
)
def test_the_tokens_of_a_name_spell_it(parts):
    tree = parse(name := "".join(parts))
    assert tree is None or "".join(token.text for token in tree.tokens()) == name
