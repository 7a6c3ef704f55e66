"""Names that hold only in one library or one document: what the user has taught, and what an author has defined."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

from chemlore.chemistry.derivatives import Skeleton, learn
from chemlore.chemistry.repairs import clean
from chemlore.chemistry.structures import is_smiles, structure_of
from chemlore.documents.errors import InputError

FIRST_WORD = re.compile(r"(?<![\w-])[(\[{]{0,8}\w+")

Taught = tuple[tuple[str, str], ...]  # (name, SMILES), which can be sent to another process and used as a key


class Glossary(NamedTuple):
    taught: Mapping[str, str]  # SMILES, by `key`
    parents: dict[str, Skeleton]
    abbreviations: Mapping[str, str]  # long forms
    openings: Mapping[str, list[int]]  # for finding the taught names in text


_CURRENT = ContextVar("glossary", default=Glossary({}, {}, {}, {}))  # noqa: B039 - never changed
current = _CURRENT.get


def key(name: str) -> str:
    """Short codes keep their case, since TEA is not tea."""
    return name if len(name) < 6 else name.lower()


def openings(names: Iterable[str]) -> dict[str, list[int]]:
    """{first word in lower case: the lengths of the names that begin with it, longest first}"""
    lengths: dict[str, set[int]] = {}
    for name in names:
        lengths.setdefault(first[0].lower() if (first := FIRST_WORD.match(name)) else "", set()).add(len(name))
    return {word: sorted(found, reverse=True) for word, found in lengths.items()}


def checked(names: Mapping[str, str]) -> Taught:
    """{name: SMILES} in clean and canonical spelling."""
    taught = {}
    for name, smiles in names.items():
        if not (is_smiles(smiles.strip()) and (structure := structure_of(smiles.strip()))):
            raise InputError(name, f"`{smiles}` is not the SMILES of one definite substance")
        if not re.search(r"[^\W\d]", name):
            raise InputError(name or smiles, "a name needs a letter")
        taught[key(clean(name))] = clean(name), structure.smiles
    return tuple(sorted(taught.values()))


@contextmanager
def using(taught: Taught | None = None, abbreviations: Mapping[str, str] | None = None) -> Iterator[None]:
    """Within this, every name is resolved with their help."""
    glossary = current() if taught is None else _learnt(taught)
    token = _CURRENT.set(glossary._replace(abbreviations=abbreviations or {}))
    try:
        yield
    finally:
        _CURRENT.reset(token)


@lru_cache(maxsize=4)
def _learnt(taught: Taught) -> Glossary:
    return Glossary({key(name): smiles for name, smiles in taught}, learn(taught), {}, openings(dict(taught)))
