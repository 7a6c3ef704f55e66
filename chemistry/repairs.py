"""Misprints in names. No repair in `spellings` can change which atoms a name joins."""

import re
import unicodedata
from collections.abc import Iterator

from chemlore.chemistry.model import STEREO_LOST
from chemlore.chemistry.vocabulary import pattern
from chemlore.documents.characters import fold, printable

_INVISIBLE = re.compile("[\xad¬\u200b-\u200d\u2060\ufeff®™]")
_DOUBLE_PRIME = re.compile('[″”"ʺ]')
_SALTS = {"HCl": "hydrochloride", "HBr": "hydrobromide", "TFA": "trifluoroacetate"}
_REPAIRS = [
    (re.compile(fault), mend, repair)
    for fault, mend, repair in (
        (
            rf"(?i)^(?:{pattern('grade')}\.? )+|\.$|(?<=[a-z]) \(?\d{{1,2}}[a-z]?\)?$",
            "",
            "words around the name removed",
        ),
        (r"(?<=[-,(\[{]) +| +(?=[-,)\]}])|(?<=\d)\.(?=\])", "", "stray spaces removed"),
        (r"-{2,}|(?<=yl),(?=N)", "-", "hyphen restored"),
        (r"(?<=[-,(\[{])l(?=[-,]\d|H-|,)|(?<=\d,)l(?=-)|^l(?=,\d)", "1", "l read as 1"),
        (r"(?<=[a-z]\()l{1,3}(?=\))", lambda found: "I" * len(found[0]), "l read as I"),
        (r"\b([ab])(?=-[DLdl]-)", lambda found: {"a": "alpha", "b": "beta"}[found[0]], "a Greek letter restored"),
        (
            r"(?<=\d)(?<!λ\d) ?(?=[a-z]{3})|(?<=[a-z]{2}) ?(?=\d+[-,])|(?<=\dH) ?(?=[a-z]{3})|(?<=\bt)(?=Butyl)",
            "-",
            "hyphen restored",
        ),
        (r"(?<=[)\]}]) (?=[a-z])|(?<=[a-z]) (?=[(\[{])|(?<=[a-z]o) (?=[a-z])", "", "stray spaces removed"),
        (r"(?<=[a-z]{3})-(?=[a-z]{3})(?!tert|sec|cis|trans|alpha|beta)", "", "stray hyphens removed"),
        (r"(?<=[a-z]{3})e(?=-\d+-(?:one|ol|yl|amine|imine)\b)", "", "a vowel elided"),
        (r"(?i)^(?:syn|anti)-", "", STEREO_LOST),
        (r" (HCl|HBr|TFA) [Ss]alt$", lambda found: f" {_SALTS[found[1]]}", "a salt spelt out"),
        (
            r"^(?:\((?:[±+-]|\+/-|rac)\)-?|rac-|rel-|\((?:\d*[a-z]?'*(?:[RSEZ]|RS|SR)\*?,? ?)+\)-)+",
            "",
            STEREO_LOST,
        ),
    )
]
_SHORTEST_RESPELT = 12


def clean(name: str) -> str:
    """Without ligatures, invisible characters, look-alike dashes and primes, or runs of spaces."""
    name = fold(_DOUBLE_PRIME.sub("''", name).replace("‴", "'''"))
    return " ".join(printable(unicodedata.normalize("NFKC", _INVISIBLE.sub("", name))).split())


def spellings(name: str) -> Iterator[tuple[str, str]]:
    """The name as printed, then with one repair after another, and what was done."""
    yield name, ""
    done: dict[str, None] = {}
    for fault, mend, repair in _REPAIRS:
        if (mended := fault.sub(mend, name)) != name:
            name, done[repair] = mended, None
            yield name, "; ".join(done)


def slips(name: str, near: int | None = None) -> Iterator[str]:
    """What a long name may have been before one letter was dropped, doubled or swapped with its neighbour.

    If the place is known to be `near` an index, a letter may also have been added.
    """
    places = range(1, len(name) - 3) if near is None else range(max(1, near - 4), min(len(name), near + 9))
    for i in places if len(name) >= _SHORTEST_RESPELT and len(places) < 50 else ():
        if name[i - 1 : i + 1].isalpha():
            yield name[:i] + name[i + 1 : i + 2] + name[i] + name[i + 2 :]
            yield from [name[:i] + name[i + 1 :]] * (name[i] == name[i - 1] or (near is not None and name[i].isalpha()))
            yield from (name[:i] + letter + name[i:] for letter in "adehilnorstuy")
