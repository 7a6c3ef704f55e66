"""The lexicons of recipes, with whatever a user has added to them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from chemlore.chemistry.vocabulary import DATA
from chemlore.documents.document import Span
from chemlore.documents.errors import InputError
from chemlore.documents.words import read_lists

Additions = tuple[tuple[str, str], ...]  # (lexicon, entry)

SHIPPED = read_lists(DATA / "lexicons.txt")
_WORD = re.compile(r"(?<![\w-])[A-Za-z][A-Za-z-]*(?![\w-])")


class Lexicons:
    def __init__(self, additions: Additions = ()) -> None:
        self.entries = {entry: name for name, entries in reversed(SHIPPED.items()) for entry in entries}
        self.entries |= {entry.lower(): name for name, entry in additions}
        self._lengths: dict[str, list[int]] = {}
        for entry in sorted(self.entries, key=len, reverse=True):
            self._lengths.setdefault(entry.partition(" ")[0], []).append(len(entry))

    def find(self, text: str, start: int, end: int) -> Iterator[tuple[Span, str]]:
        """Each entry in the stretch, the longest where they overlap, with the name of its lexicon."""
        done = start
        for word in _WORD.finditer(text, start, end):
            for length in self._lengths.get(word[0].lower(), ()) if word.start() >= done else ():
                stop = word.start() + length
                if (name := self.entries.get(text[word.start() : stop].lower())) and not text[
                    stop : stop + 1
                ].isalpha():
                    yield Span(word.start(), done := stop), name
                    break


lexicons = lru_cache(maxsize=4)(Lexicons)


def checked(lexicon: str, entry: str) -> tuple[str, str]:
    name = next((name for name in SHIPPED if name.lower() == lexicon.lower()), None)
    if name is None and not re.fullmatch(r"(?i)actions \w.*", lexicon):
        raise InputError(lexicon, f"no such lexicon; use one of: {', '.join(SHIPPED)}")
    if not _WORD.match(entry):
        raise InputError(entry, "an entry must begin with a word")
    return name or f"Actions {lexicon[8:]}", " ".join(entry.lower().split())
