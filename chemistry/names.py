"""From a printed name to a structure. An answer is given only when one reading is certain."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from chemlore.chemistry import lexicon, opsin
from chemlore.chemistry.ngrams import shipped_ngrams
from chemlore.chemistry.structures import Structure, net_charge, structure_of
from chemlore.chemistry.vocabulary import WORDS, pattern
from chemlore.documents.characters import fold, printable

MAX_NAME = 1000  # characters

Status = Literal["resolved", "ambiguous", "material", "polymer", "class", "unknown"]


class Resolution(Struct, frozen=True):
    name: str
    status: Status
    structure: Structure | None = None
    source: str = ""  # reagents, opsin or pubchem
    note: str = ""  # any repair, or why there is no structure

    @property
    def smiles(self) -> str | None:
        return self.structure.smiles if self.structure else None


_INVISIBLE = re.compile("[\xad¬\u200b-\u200d\u2060\ufeff]")
_POLYMER = re.compile(r"(?:^|[ -])(?:co)?poly(?!god|myx|dat|ox?in)[a-z(\[ -]", re.I)
_ADDUCT = re.compile(rf"(.+?) ?[·.*] ?([1-9]|1[0-2])? ?({pattern('addend')})")
_STRAY_SPACE = re.compile(r"(?<=[-,(\[{]) +| +(?=[-,)\]}])")
_SPACE_IN_WORD = re.compile(r"(?<=[)\]}]) (?=[a-z])|(?<=[a-z]) (?=[(\[{])|(?<=[a-z]o) (?=[a-z])")
_LOST_HYPHEN = re.compile(r"(?<=\d)(?<!λ\d) ?(?=[a-z]{3})|(?<=[a-z]{2}) ?(?=\d+[-,])|(?<=\dH) ?(?=[a-z]{3})")
_STEREO = re.compile(r"^(?:\((?:[±+-]|\+/-|rac)\)-?|rac-|rel-|\((?:\d*[a-z]?'*(?:[RSEZ]|RS|SR)\*?,? ?)+\)-)+")
# 2-chloroethylbenzene: the locant may count along the chain or round the ring.
_TWO_READINGS = re.compile(
    r"[2-4]-(?:chloro|bromo|fluoro|iodo|nitro|amino|hydroxy|cyano|methoxy)"
    r"(?:ethyl|propyl|butyl) ?(?:benzene|naphthalene)",
    re.I,
)
# ethylacetophenone: OPSIN would put the group on the side chain, where chemists rarely mean it.
_NO_LOCANT = re.compile(
    r"(?:di|tri)?(?:methyl|ethyl|propyl|butyl|chloro|bromo|fluoro|iodo|nitro|amino|hydroxy|methoxy|cyano)"
    r"(?:acetophenone|propiophenone|toluene|anisole|styrene|benzamide|acetanilide|aniline|pyridine|indole)",
    re.I,
)


@lru_cache(maxsize=100_000)
def resolve(name: str) -> Resolution:
    if len(name) > MAX_NAME:
        return Resolution(name, "unknown", note=f"longer than {MAX_NAME:,} characters")
    return Resolution(name, *_resolve(clean(name)))


def clean(name: str) -> str:
    """Without ligatures, invisible characters, look-alike dashes and primes, or runs of spaces."""
    name = fold(name.replace("″", "''").replace("”", "''").replace('"', "''"))
    return " ".join(printable(unicodedata.normalize("NFKC", _INVISIBLE.sub("", name))).split())


def is_solvent(name: str) -> bool:
    return bool((entry := lexicon.reagent(name)) and entry.solvent)


_Answer = tuple[Status, Structure | None, str, str]


def _resolve(name: str) -> _Answer:
    if entry := lexicon.reagent(name):
        if entry.smiles is None:
            return "material", None, "reagents", "a mixture or material, not one molecule"
        return "resolved", structure_of(entry.smiles), "reagents", ""
    if name.lower().removesuffix("s") in WORDS["class"]:
        return "class", None, "", "a class of compounds"
    if _POLYMER.search(name):
        return "polymer", None, "", "a polymer, not one molecule"
    if (adduct := _ADDUCT.fullmatch(name)) and (main := resolve(adduct[1])).smiles:
        parts = [main.smiles, *[resolve(adduct[3]).smiles or ""] * int(adduct[2] or 1)]
        return "resolved", structure_of(".".join(parts)), main.source, main.note
    if _TWO_READINGS.fullmatch(name) or _NO_LOCANT.fullmatch(name):
        return "ambiguous", None, "", "the name has too few locants to fix one structure"
    if re.search("[a-z]{3}", name.lower()):
        return _systematic(name) or _trivial(name) or ("unknown", None, "", "neither systematic nor in the lexicon")
    return "unknown", None, "", "not a name, and not in the table of reagents"


def _systematic(name: str) -> _Answer | None:
    for spelling, repair in _spellings(name):
        smiles, ambiguous, stereo_ignored = opsin.parse(spelling)
        if smiles is None:
            continue
        if ambiguous:
            return "ambiguous", None, "opsin", "the name has too few locants to fix one structure"
        if structure := structure_of(smiles):
            notes = [repair, "stereochemistry not applied" if stereo_ignored else ""]
            return "resolved", structure, "opsin", "; ".join(filter(None, notes))
    return None


def _spellings(name: str) -> Iterator[tuple[str, str]]:
    """The name as printed, then with repairs that cannot change which atoms are joined."""
    yield name, ""
    repairs = []
    for fault, mend, repair in (
        (_STRAY_SPACE, "", "stray spaces removed"),
        (_LOST_HYPHEN, "-", "hyphen restored"),
        (_SPACE_IN_WORD, "", "stray spaces removed"),
        (_STEREO, "", "stereochemistry not applied"),
    ):
        name, count = fault.subn(mend, name)
        if count:
            repairs.append(repair)
            yield name, "; ".join(dict.fromkeys(repairs))


def _trivial(name: str) -> _Answer | None:
    """Depositors' synonyms include trade names, codes and plain words, so one must look chemical to be believed."""
    if len(name) < 5 or (name.isupper() and len(name) < 7) or name.lower() in WORDS["not a name"]:
        return None
    entry = lexicon.pubchem(name)
    if entry is None or not (entry.preferred or any(shipped_ngrams().log_odds(w) > 5 for w in name.split())):
        return None
    structure = structure_of(entry.smiles)
    if structure is None or (net_charge(structure) and not entry.preferred) or name.lower().endswith(("yl", "xy")):
        return None
    return "resolved", structure, "pubchem", ""
