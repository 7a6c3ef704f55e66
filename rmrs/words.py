"""The word lists of english.txt."""

import re
from pathlib import Path

from chemlore.documents.words import read_lists

LEXICON = read_lists(Path(__file__).with_name("english.txt"))
NOMINALISATIONS = dict(entry.split(":") for entry in LEXICON["nominalisation"])


def british(lemma: str) -> str:
    """One spelling for oxidize and oxidise."""
    return re.sub(r"(?<=\w{3}[iy])ze$", "se", lemma)
