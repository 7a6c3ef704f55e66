"""The word lists of english.txt."""

import re
from collections.abc import Iterator
from pathlib import Path

from chemlore.documents.words import read_lists

LEXICON = read_lists(Path(__file__).with_name("english.txt"))
NOMINALISATIONS = dict(entry.split(":") for entry in LEXICON["nominalisation"])

TRANSFORMING = LEXICON["transforming"]


def british(lemma: str) -> str:
    """One spelling for oxidize and oxidise."""
    return re.sub(r"(?<=\w{3}[iy])ze$", "se", lemma)


def _participles() -> Iterator[tuple[str, str]]:
    for entry in LEXICON["bench verbs"]:
        lemma, _, doubled = entry.partition(":")
        for spelling in {lemma, re.sub(r"(?<=[iy])se$", "ze", lemma)}:
            stem = spelling.removesuffix("e") + doubled
            yield from ((re.sub("y$", "i", stem) + "ed", lemma), (stem + "ing", lemma))


PARTICIPLES = dict(_participles())  # stirred: stir
