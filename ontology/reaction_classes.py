"""The RXNO and MOP classes of a reaction. A class applies only if its template gives exactly the printed product."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple

lazy from rdkit import Chem, rdBase
lazy from rdkit.Chem import rdChemReactions
lazy from rdkit.Chem.MolStandardize import rdMolStandardize
lazy from rdkit.Chem.rdMolDescriptors import CalcMolFormula

from chemlore.documents.words import read_rows

_MOST_TRIALS = 50  # of a template's substances, and of its sites on them


class ReactionClass(NamedTuple):
    label: str
    needs: str
    templates: tuple[str, ...]


REACTION_CLASSES = {
    id: ReactionClass(label, needs, tuple(templates.split()))
    for id, label, needs, templates in read_rows(Path(__file__).with_name("reaction_classes.tsv"))
}


def classify_reaction(reaction_smiles: str) -> list[str]:
    """Salts and stereoisomers count as the same. Agents may react too, since roles are only read from the text."""
    reactants, agents, products = (side.split(".") if side else [] for side in reaction_smiles.split(">"))
    with rdBase.BlockLogs():
        target = max(map(_molecule, products), key=lambda molecule: molecule.GetNumAtoms())
        given = list(dict.fromkeys(reactants + agents))
        return [
            id
            for id, (_, needs, templates) in REACTION_CLASSES.items()
            if (not needs or any(needs in _patterns_in(smiles) for smiles in given))
            and any(any(_outcomes(template, given, target)) for template in templates)
        ]


def _outcomes(template: str, given: Sequence[str], target: Any) -> Iterator[bool]:
    """Whether each product of the template is the target."""
    reaction, slots = _reaction(template)
    fitting = [[smiles for smiles in given if slot in _patterns_in(smiles)] for slot in slots]
    for chosen in islice(product(*fitting), _MOST_TRIALS):
        # No template adds over three atoms, and running one costs more than counting.
        molecules = tuple(map(_molecule, chosen))
        if sum(molecule.GetNumAtoms() for molecule in molecules) + 3 < target.GetNumAtoms():
            continue
        for (made,) in reaction.RunReactants(molecules, _MOST_TRIALS):
            if made.GetNumAtoms() == target.GetNumAtoms() and not Chem.SanitizeMol(made, catchErrors=True):
                yield _is_same(made, target)


def _is_same(made: Any, target: Any) -> bool:
    """InChI allows for tautomers, but is slow, and so is asked last."""
    if CalcMolFormula(made) != CalcMolFormula(target):
        return False
    return bool(
        target.HasSubstructMatch(made) or Chem.MolToInchiKey(made)[:14] == Chem.MolToInchiKey(target)[:14] != ""
    )


@lru_cache(maxsize=4096)
def _molecule(smiles: str) -> Any:
    # A stereocentre's written hydrogen would outlive the reaction that takes it.
    molecule = Chem.MolFromSmiles(re.sub(r"\[C@@?H?\]", "C", smiles))
    return rdMolStandardize.Uncharger().uncharge(molecule) if Chem.GetFormalCharge(molecule) else molecule


@lru_cache(maxsize=4096)
def _patterns_in(smiles: str) -> frozenset[str]:
    return frozenset(text for text, pattern in _patterns().items() if _molecule(smiles).HasSubstructMatch(pattern))


@cache
def _patterns() -> dict[str, Any]:
    texts = [kind.needs for kind in REACTION_CLASSES.values() if kind.needs]
    texts += [slot for kind in REACTION_CLASSES.values() for t in kind.templates for slot in _reaction(t)[1]]
    return {text: Chem.MolFromSmarts(text) for text in texts}


@cache
def _reaction(template: str) -> tuple[Any, list[str]]:
    return rdChemReactions.ReactionFromSmarts(template), template.partition(">>")[0].split(".")
