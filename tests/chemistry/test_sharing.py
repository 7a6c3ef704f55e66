import pytest

from chemlore import extract_text, resolve
from chemlore.chemistry.recipes.reactions import reaction_smiles

PROCEDURES = """General Procedure A for the Synthesis of Biaryls 3a-b

The aryl bromide (1 mmol) and Pd(PPh3)4 (0.05 mmol) were dissolved in toluene (5 mL). The mixture was heated for 2 h, washed with water and concentrated.

General Procedure B

The ketone (1 mmol) was dissolved in methanol (5 mL). NaBH4 (2 mmol) was added, and the mixture was stirred for 1 h.

2-Phenylpyridine (3a). Prepared according to General Procedure A from 2-bromopyridine (158 mg, 1 mmol) and phenylboronic acid (134 mg, 1.1 mmol), and purified to give 3a (124 mg, 80%).

Biphenyl (3b). White solid, mp 69-70 °C.
"""


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("The reaction gave amidines 12b and 12c in 99% and 67% yields, respectively.", {"12b": [99], "12c": [67]}),
        (
            "Esters 4, 5 and 6 were obtained in yields of 23, 36, and 37%, respectively.",
            {"4": [23], "5": [36], "6": [37]},
        ),
        (
            "The melting points of benzamide and acetamide are 127-129 °C and 80 °C, respectively.",
            {"benzamide": [128], "acetamide": [80]},
        ),
        ("Phenol and catechol were oxidised in 50 and 60% yield, respectively.", {}),
        ("Phenol, catechol and resorcinol melt at 40 °C and 105 °C, respectively.", {}),
        ("Binding of 2a and 5a raised the melting point by 4 °C and 6 °C, respectively.", {}),
    ],
)
def test_respectively(text, values):
    compounds = extract_text(text).compounds
    assert {c.label or c.name: [r.value.middle for r in c.reports] for c in compounds if c.reports} == values


def test_a_recipe_inherits_from_its_general_procedure():
    record = extract_text(PROCEDURES)
    general, _, own = record.recipes
    assert own.follows == 0
    assert [(p.role, p.span.of(PROCEDURES), p.amounts) for p in own.inherited] == [
        ("catalyst", "Pd(PPh3)4", ()),
        ("solvent", "toluene", ()),
    ]
    assert "Cc1ccccc1" in reaction_smiles(own, record.compounds).split(">")[1]
    assert {record.compounds[index].label for index in general.covers} == {"3a", "3b"}


@pytest.mark.parametrize(
    "name",
    [
        "bromo",
        "cyclopropyl",
        "triazoles",
        "fatty acids",
        "aromatic aldehyde",
        "propyl ester",
        "azole",
        "dichlorobenzene",
        "auranofin",
    ],
)
def test_a_group_a_family_or_a_complex_is_not_some_simpler_molecule(name):
    assert resolve(name).structure is None
