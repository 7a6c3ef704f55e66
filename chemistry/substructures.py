"""Patterns that chemists type, to look for within structures."""

from functools import lru_cache
from typing import Any

lazy from rdkit import Chem, rdBase

from chemlore.documents.errors import InputError


@lru_cache(maxsize=1024)
def read_substructure(text: str) -> Any:
    """SMARTS, except that a ring written in Kekulé form finds the aromatic ring, as its author means it to."""
    with rdBase.BlockLogs():
        query, drawn = Chem.MolFromSmarts(text), Chem.MolFromSmiles(text)
    # RDKit would take what follows a space as a title.
    if query is None or not query.GetNumAtoms() or len(text.split()) > 1:
        raise InputError(text or '""', "not a valid SMARTS or SMILES pattern")
    return drawn if drawn is not None and not drawn.HasSubstructMatch(query) else query
