"""From a printed name to a structure. An answer is given only when one reading is certain."""

import re
from functools import lru_cache, partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from chemlore.chemistry import derivatives, glossary, lexicon, opsin
from chemlore.chemistry.line_formulae import read_formula
from chemlore.chemistry.model import STEREO_LOST
from chemlore.chemistry.ngrams import shipped_ngrams
from chemlore.chemistry.readings import by_convention, has_two_readings, readings
from chemlore.chemistry.repairs import clean, slips, spellings
from chemlore.chemistry.structures import Structure, is_radical, net_charge, structure_of
from chemlore.chemistry.vocabulary import WORDS, pattern

MAX_NAME = 1000  # characters

Status = Literal["resolved", "ambiguous", "material", "polymer", "class", "unknown"]


class Resolution(Struct, frozen=True):
    name: str
    status: Status
    structure: Structure | None = None
    source: str = ""  # user, reagents, formula, opsin, pubchem, drugs or grammar
    note: str = ""  # any repair, or why there is no structure

    @property
    def smiles(self) -> str | None:
        return self.structure.smiles if self.structure else None

    @property
    def readings(self) -> tuple[Structure, ...]:
        """What an ambiguous name may mean, likeliest first. Empty if the readings are too many to list."""
        if self.status != "ambiguous":
            return ()
        return (
            tuple(derivatives.on_lexicon_parent(clean(self.name)))
            if self.source == "grammar"
            else readings(clean(self.name))
        )


_POLYMER = re.compile(r"(?:^|[ -])(?:co)?poly(?!god|myx|dat|ox?in)[a-z(\[ -]", re.I)
# An allylic alcohol is any of many, and so is a propyl ester.
_GENERAL = re.compile(
    r"(?:homo)?(?:allyl|benzyl|propargyl|vinyl)ic (?!acid)|(?:aromatic|aliphatic) |[a-z]+yl (?:ester|acetal|ketal)s?$"
)
_GROUP_ENDINGS = "yl", "xy", "o", "ic", "-"  # bromo is not bromine, nor salicylic its acid
_ADDUCT = re.compile(
    rf"(.+?) ?[·.*•] ?([1-9]|1[0-2])? ?({pattern('addend')}|(?<=·).+)|(.+) ()({pattern('salt former')})"
)
_SYNONYM = re.compile(r"(.{8,}?) ?[(\[]((?:[^()\[\]]|[(\[](?:[^()\[\]]|\([^()]*\))*[)\]])+)[)\]]")
_TOO_FEW_LOCANTS = "the name has too few locants to fix one structure"


def resolve(name: str) -> Resolution:
    """The structure that a name, abbreviation or line formula stands for, or the reason why none is certain."""
    if len(name) > MAX_NAME:
        return Resolution(name, "unknown", note=f"longer than {MAX_NAME:,} characters")
    taught, parents, abbreviations, _ = glossary.current()
    if taught and (smiles := taught.get(glossary.key(clean(name)))):
        return Resolution(name, "resolved", structure_of(smiles), "user")
    if long := abbreviations.get(name):
        with glossary.using():
            return replace(resolve(long), name=name, note=f"defined in the document as {long}")
    resolution = _resolve(name)
    if parents and resolution.status == "unknown" and (structure := derivatives.on_learnt_parent(clean(name), parents)):
        return Resolution(name, "resolved", structure, "user", "a relative of a name that was taught")
    return resolution


def guesses(name: str) -> set[Structure]:
    """What a systematic name with one letter wrong may mean. Only the compound's own data can make one a fact."""
    near = opsin.stumble(name) if re.search(r"\d-", name) and len(name) < 300 else None
    found = map(_systematic, dict.fromkeys(slips(name, near))) if near is not None else ()
    return {resolution.structure for resolution in found if resolution and resolution.structure}


def is_solvent(name: str) -> bool:
    return bool((entry := lexicon.reagent(name)) and entry.solvent)


@lru_cache(maxsize=100_000)
def _resolve(printed: str) -> Resolution:
    name, answer = clean(printed), partial(Resolution, printed)
    if _is_class(name.lower()) and not lexicon.reagent(name):
        return answer("class", note="a class of compounds")
    if _POLYMER.search(name) and not lexicon.reagent(name):
        return answer("polymer", note="a polymer, not one molecule")
    for step in _listed, _systematic, _trivial:
        for spelling, repair in spellings(name):
            if found := step(spelling):
                return replace(found, name=printed, note="; ".join(filter(None, [repair, found.note])))
    if found := _adduct(name) or _with_synonym(name) or _derivative(name) or _respelt(name):
        return replace(found, name=printed)
    return answer("unknown", note="neither systematic nor in the lexicon")


def _is_class(name: str) -> bool:
    """Amide; an aromatic aldehyde; triazoles."""
    single = name.removesuffix("s")
    is_plural = single != name and single.isalpha() and bool(_systematic(single) or lexicon.pubchem(single))
    return is_plural or single in WORDS["class"] or single in WORDS["family"] or bool(_GENERAL.match(name))


def _resolved(smiles: str | None, source: str, note: str = "") -> Resolution | None:
    structure = structure_of(smiles) if smiles else None
    return Resolution("", "resolved", structure, source, note) if structure else None


def _listed(name: str) -> Resolution | None:
    if entry := lexicon.reagent(name):
        material = Resolution("", "material", None, "reagents", "a mixture or material, not one molecule")
        return _resolved(entry.smiles, "reagents") or material
    return None if re.search("[a-z]{5}", name) else _resolved(read_formula(name), "formula")


def _systematic(name: str) -> Resolution | None:
    smiles, ambiguous, stereo_ignored = opsin.parse(name) if re.search("[a-z]{3}", name.lower()) else opsin.Parse(None)
    if smiles and (ambiguous or has_two_readings(name)):
        # Phenazone is a drug's name, whatever OPSIN makes of it.
        is_drug = name.lower() in lexicon.drugs() and not re.match("(?i)di|tri|tetra", name)
        listed = _trivial(name) if is_drug and not has_two_readings(name) else None
        return (
            listed
            or _resolved(by_convention(name), "opsin")
            or Resolution("", "ambiguous", None, "opsin", _TOO_FEW_LOCANTS)
        )
    return _resolved(smiles, "opsin", STEREO_LOST if stereo_ignored else "")


def _trivial(name: str) -> Resolution | None:
    """Depositors' synonyms include trade names, codes and plain words, so one must look chemical to be believed."""
    if (
        len(name) < 5
        or (name.isupper() and len(name) < 7)
        or name.lower() in WORDS["not a name"]
        or not re.search("[a-z]{3}", name.lower())
    ):
        return None
    entry = lexicon.pubchem(name)
    if entry and (entry.preferred or any(shipped_ngrams().log_odds(word) > 0 for word in name.split())):
        found = _resolved(entry.smiles, "pubchem")
        if found and found.structure and (entry.preferred or not net_charge(found.structure)):
            is_group = name.lower().endswith(_GROUP_ENDINGS) and (not entry.preferred or is_radical(found.structure))
            return None if is_group else found
    return _resolved(lexicon.drug(name), "drugs")


def _adduct(name: str) -> Resolution | None:
    """A salt, hydrate or complex: piperidine·HCl, MgCl2·6H2O, BH3·SMe2, celecoxib hydrochloride."""
    if not (found := _ADDUCT.fullmatch(name)):
        return None
    first, count, second = found.groups()[:3] if found[1] else found.groups()[3:]
    main, added = _resolve(first), _resolve(second)
    if not (main.smiles and added.smiles):
        return None
    return _resolved(".".join([main.smiles, *[added.smiles] * int(count or 1)]), main.source, main.note)


def _with_synonym(name: str) -> Resolution | None:
    """Two names, the second in brackets. They must agree, unless the second is only an abbreviation."""
    if len(name) > 400 or not (found := _SYNONYM.fullmatch(name)):
        return None
    first, second = _resolve(found[1]), _resolve(found[2])
    if first.structure and second.structure:
        return first if first.structure.inchikey[:14] == second.structure.inchikey[:14] else None
    is_abbreviation = re.fullmatch(r"[A-Z][A-Z\d-]{2,8}", found[2]) and not re.fullmatch("[IVX]+", found[2])
    return first if first.structure and is_abbreviation and name[found.end(1)] == " " else None


def _derivative(name: str) -> Resolution | None:
    found = derivatives.on_lexicon_parent(name)
    if len(found) > 1:
        return Resolution("", "ambiguous", None, "grammar", "the parent's atoms are numbered in more than one way")
    return (
        Resolution("", "resolved", found[0], "grammar", "numbered as in the parent's systematic name")
        if found
        else None
    )


def _respelt(name: str) -> Resolution | None:
    """Only towards a name that is both listed and systematic: trivial names lie too close to one another."""
    meant = {
        slip for slip in slips(name.lower()) if lexicon.reagent(slip) or (lexicon.pubchem(slip) and _systematic(slip))
    }
    found = {resolution.smiles: resolution for resolution in map(_resolve, sorted(meant))}
    if len(found) != 1 or None in found:
        return None
    (resolution,) = found.values()
    return replace(resolution, note=f"read as {resolution.name}")
