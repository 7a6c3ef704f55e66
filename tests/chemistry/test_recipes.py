import io

import pytest
from lxml import etree

import chemlore
from chemlore.chemistry.model import Interval
from chemlore.chemistry.recipes.reactions import reaction_smiles

TEXT = """Example 1: 4-Benzylmorpholine
To morpholine (0.44 mL, 5.0 mmol) and KI (83 mg) in dry THF (10 mL) at 0 °C under argon was added dropwise 0.86 g (5.0 mmol) of benzyl bromide. The solution was stirred overnight at the same temperature. Water (20 mL) was added and the mixture was extracted with ether (3 × 10 mL) to give the title compound (0.80 g, 90%) as a colourless oil.
Example 2
The product of Example 1 (0.50 g) was heated in methyl iodide (2 g, 14 mmol) for 2 h to give a white solid."""


@pytest.fixture(scope="module")
def record():
    return chemlore.extract_text(TEXT)


def test_each_substance_has_its_role_and_its_own_amounts(record):
    assert [
        (p.span.of(TEXT), p.role, [(a.value, a.unit) for a in p.amounts]) for p in record.recipes[0].participants
    ] == [
        ("morpholine", "reactant", [(0.44, "mL"), (5, "mmol")]),
        ("KI", "reagent", [(0.083, "g")]),
        ("THF", "solvent", [(10, "mL")]),
        ("argon", "atmosphere", []),
        ("benzyl bromide", "reactant", [(0.86, "g"), (5, "mmol")]),
        ("Water", "workup", [(20, "mL")]),
        ("ether", "workup", [(30, "mL")]),
        ("title compound", "product", [(0.8, "g"), (90, "%")]),
    ]


def test_steps_phases_and_the_same_temperature(record):
    steps = record.recipes[0].steps
    assert [(step.action, step.phase) for step in steps[:4]] == [
        ("add", "reaction"),
        ("stir", "reaction"),
        ("add", "workup"),
        ("extract", "workup"),
    ]
    assert {c.kind: c.value for c in steps[1].conditions if c.value} == {
        "time": Interval(720, 1080),
        "temperature": Interval(0, 0),
    }


def test_the_reaction_and_the_next_in_its_route(record):
    first, second = record.recipes
    assert reaction_smiles(first, record.compounds) == "C1COCCN1.BrCc1ccccc1>[I-].[K+].C1CCOC1>c1ccc(CN2CCOCC2)cc1"
    assert first.yield_percent == 90
    assert second.having("reactant")[0].compound == first.having("product")[0].compound
    assert reaction_smiles(second, record.compounds) is None


@pytest.mark.parametrize(
    ("phrase", "value"), [("for 40 min to 3 h", (40, 180)), ("at 0 °C to rt", (0, 25)), ("for two days", (2880, 2880))]
)
def test_one_interval_each(phrase, value):
    (recipe,) = chemlore.extract_text(f"Phenol (1 g) was dissolved and stirred {phrase}.").recipes
    assert [c.value for c in recipe.steps[1].conditions] == [Interval(*value)]


def test_the_step_list_keeps_every_word(record):
    chemlore.dump([record], file := io.BytesIO(), "steps")
    steps = etree.fromstring(file.getvalue())[0]
    assert "".join(steps.itertext()).replace(" ", "") == record.recipes[0].span.of(TEXT).replace(" ", "")
    assert steps[0].findtext("manner") == "dropwise"
