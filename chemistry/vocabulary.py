"""The word lists of data/words.txt."""

from pathlib import Path

from chemlore.documents.words import any_of, read_lists

DATA = Path(__file__).with_name("data")
WORDS = read_lists(DATA / "words.txt")


def pattern(name: str) -> str:
    """A regular expression for any word of the list."""
    return any_of(WORDS[name])
