"""Word lists and tables that ship as data files."""

import re
from pathlib import Path


def read_lists(path: Path) -> dict[str, frozenset[str]]:
    """Lists of words, each under a `[name]` line. An underscore stands for a space, and `#` starts a comment line."""
    lists: dict[str, list[str]] = {}
    for line in _lines(path):
        if line.startswith("["):
            words = lists[line.strip("[]")] = []
        else:
            words += [word.replace("_", " ") for word in line.split()]
    return {name: frozenset(words) for name, words in lists.items()}


def read_rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in _lines(path)]


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").split("\n") if line and not line.startswith("#")]


def any_of(words: frozenset[str]) -> str:
    """A regular expression for any one of the words, the longest first."""
    return "(?:" + "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) + ")"
