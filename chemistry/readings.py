"""The structures that a name with too few locants may mean."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, islice, product

from chemlore.chemistry import opsin
from chemlore.chemistry.name_grammar import Prefix, spell, splits
from chemlore.chemistry.structures import Structure, structure_of
from chemlore.chemistry.vocabulary import WORDS

_PLACES = (*"12345678", "2'", "3'", "4'", "N")
_MOST_TRIED = 150


def has_two_readings(name: str) -> bool:
    """Where OPSIN picks one without a warning. In 2-chloroethylbenzene, the 2 may count along the chain or the ring;
    in ethylacetophenone, the group may be on the side chain or the ring."""
    if not name.lower().endswith(tuple(WORDS["ring with a side chain"] | WORDS["plain ring"])):
        return False
    for prefixes, parent in splits(name):
        first, last = prefixes[0], prefixes[-1]
        if (
            len(prefixes) == 1
            and not first.locants
            and first.times < 4
            and parent.lower() in WORDS["ring with a side chain"]
        ):
            return True
        if (
            len(prefixes) == 2
            and first.locants
            and not last.locants
            and last.times == 1
            and parent.lower() in WORDS["plain ring"]
        ):
            if last.substituent in {"ethyl", "propyl", "butyl"} and set(first.locants) <= {"2", "3", "4"}:
                return len(readings(name)) > 1
    return False


def readings(name: str) -> tuple[Structure, ...]:
    """Likeliest first: the grammar's own reading, then the others by their locants. Empty if there are too many."""
    found: dict[str, Structure] = {}
    spellings = list(islice(_spellings(name), _MOST_TRIED + 1))
    own = structure_of(opsin.parse(name).smiles or "")  # given a locant, OPSIN would add hydrogen to make room
    for spelling in spellings if len(spellings) <= _MOST_TRIED else ():
        parsed = opsin.parse(spelling)
        if parsed.smiles and not parsed.ambiguous and (structure := structure_of(parsed.smiles)):
            if own and structure.formula == own.formula:
                found.setdefault(structure.inchikey, structure)
    return tuple(found.values())


def by_convention(name: str) -> str | None:
    """In 3,4-dichloronitrobenzene, the group without a locant is at 1."""
    *_, (prefixes, parent) = [([], name), *splits(name)]
    placed = {place for prefix in prefixes[:-1] for place in prefix.locants or ["1"]}
    if parent.lower() != "benzene" or not placed or "1" in placed or prefixes[-1].locants or has_two_readings(name):
        return None
    found = opsin.parse(spell([*prefixes[:-1], prefixes[-1]._replace(locants=("1",))]) + parent)
    return None if found.ambiguous or prefixes[-1].times > 1 else found.smiles


def _spellings(name: str) -> Iterator[str]:
    *_, (prefixes, parent) = [([], name), *splits(name)]
    if len(prefixes) == 2 and prefixes[0].locants and not prefixes[1].locants:  # the first may sit on the second
        yield f"({spell(prefixes[:1])}{prefixes[1].substituent}){parent}"
        if parent.lower() == "benzene":  # whose locants then count from the second
            prefixes = [prefixes[0], prefixes[1]._replace(locants=("1",))]
    for placed in product(*map(_placements, prefixes)) if prefixes else ():
        yield spell(list(placed)) + "-" * parent[0].isdigit() + parent


def _placements(prefix: Prefix) -> list[Prefix]:
    choices = [prefix.locants] if prefix.locants else combinations_with_replacement(_PLACES, min(prefix.times, 3))
    return [prefix._replace(locants=places) for places in choices if len(places) == prefix.times]
