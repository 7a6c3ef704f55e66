"""A recipe as a reaction."""

from collections.abc import Sequence

from chemlore.chemistry.model import Compound
from chemlore.chemistry.recipes.model import Recipe, Role


def members(recipe: Recipe, *roles: Role) -> list[int]:
    """The compounds that play these roles, each once."""
    playing = (p for p in recipe.participants + recipe.inherited if p.role in roles)
    return list(dict.fromkeys(p.compound for p in playing if p.compound is not None))


def reaction_smiles(recipe: Recipe, compounds: Sequence[Compound]) -> str | None:
    """reactants>agents>products. None unless every reactant and product has a structure."""
    ends = recipe.having("reactant"), recipe.having("product")
    if not all(side and all(p.compound is not None and compounds[p.compound].structure for p in side) for side in ends):
        return None
    sides: tuple[tuple[Role, ...], ...] = ("reactant",), ("reagent", "catalyst", "solvent"), ("product",)
    return ">".join(
        ".".join(s.smiles for i in members(recipe, *roles) if (s := compounds[i].structure)) for roles in sides
    )
