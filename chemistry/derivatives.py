"""Partly regular names: substituents on a parent that only a lexicon, or the user, knows."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from rdkit import Chem, rdBase

from chemlore.chemistry import lexicon, opsin
from chemlore.chemistry.name_grammar import Prefix, spell, splits
from chemlore.chemistry.structures import Structure, structure_of

# Where a prefix goes in a systematic name: before its last word but for "acid", and after any stereodescriptors.
_STEM = re.compile(r"(?:\S+yl )?(?:\([\dRSEZrsez,'a-h+-]+\)-)?(?=\S+(?: acid)?$)")
_MOST_SYNONYMS = 25
_MOST_MATCHES = 500


class Skeleton(NamedTuple):
    """A parent, and the atoms that its locants are known to mean."""

    smiles: str  # with a number on each such atom
    numbers: dict[str, int]


def on_lexicon_parent(name: str) -> list[Structure]:
    """2-chlorotestosterone, by way of the systematic synonyms of testosterone. Several results mean that the synonyms
    number the parent in different ways; the best supported is first."""
    for prefixes, parent in splits(name):
        if _are_placed(prefixes) and (entry := lexicon.pubchem(parent)) and entry.preferred:
            skeleton, votes = structure_of(entry.smiles), Counter[Structure]()
            systematic = (
                synonym for synonym in entry.synonyms if re.search(r"\d-", synonym) and not re.search(r"\d{3}", synonym)
            )
            for synonym in islice(systematic, _MOST_SYNONYMS):
                if skeleton and (stem := _STEM.match(synonym)) and _same_skeleton(_parsed(synonym), skeleton):
                    joint = "-" * (not synonym[stem.end()].isalpha())
                    votes.update(filter(None, [_parsed(stem[0] + spell(prefixes) + joint + synonym[stem.end() :])]))
            tally = Counter(structure.inchikey[:14] for structure in votes.elements())
            # Of one skeleton's spellings, the one that keeps most of the parent's stereochemistry.
            fullest = {s.inchikey[:14]: s for s in sorted(votes, key=lambda s: (s.smiles.count("@"), s.smiles))}
            return [fullest[key] for key, count in tally.most_common() if 4 * count > tally.total() or len(tally) > 3]
    return []


def learn(examples: Iterable[tuple[str, str]]) -> dict[str, Skeleton]:
    """{parent: skeleton} from (name, SMILES). Knowing 1-bromohexane gives hexane, and which atom is its 1."""
    known: dict[str, Skeleton] = {}
    for name, smiles in examples:
        *_, (prefixes, parent) = [([], name), *splits(name)]
        if prefixes and _are_placed(prefixes) and (skeleton := _stripped(smiles, prefixes)):
            known[parent.lower()] = _merged(known.get(parent.lower()), skeleton)
    return known


def on_learnt_parent(name: str, known: dict[str, Skeleton]) -> Structure | None:
    for prefixes, parent in [([], name), *splits(name)]:
        if (skeleton := known.get(parent.lower())) and _are_placed(prefixes):
            molecule = Chem.RWMol(Chem.MolFromSmiles(skeleton.smiles))
            atoms = {atom.GetAtomMapNum(): atom.GetIdx() for atom in molecule.GetAtoms()}
            for place, group in ((place, _radical(p.substituent)) for p in prefixes for place in p.locants):
                if place not in skeleton.numbers or group is None:
                    return None
                host = molecule.GetAtomWithIdx(atoms[skeleton.numbers[place]])
                if not host.GetTotalNumHs():
                    return None
                host.SetNumExplicitHs(host.GetTotalNumHs() - 1)
                host.SetChiralTag(Chem.ChiralType.CHI_UNSPECIFIED)
                first = molecule.GetNumAtoms()
                molecule.InsertMol(Chem.MolFromSmiles(group))
                molecule.AddBond(host.GetIdx(), first + 1, Chem.BondType.SINGLE)
                molecule.RemoveAtom(first)
                molecule.UpdatePropertyCache(strict=False)
            return structure_of(_unnumbered(molecule))
    return None


def _are_placed(prefixes: list[Prefix]) -> bool:
    return all(len(prefix.locants) == prefix.times for prefix in prefixes)


def _parsed(name: str) -> Structure | None:
    result = opsin.parse(name)
    return structure_of(result.smiles) if result.smiles and not result.ambiguous else None


def _same_skeleton(one: Structure | None, other: Structure) -> bool:
    return one is not None and one.inchikey[:14] == other.inchikey[:14]


@cache
def _radical(substituent: str) -> str | None:
    """Its SMILES, starting from the * that it hangs on."""
    smiles = opsin.parse(f"({substituent})germane").smiles  # a carrier that no substituent of ours contains
    molecule = Chem.MolFromSmiles(smiles.replace("[GeH3]", "*")) if smiles else None
    star = molecule.GetSubstructMatch(Chem.MolFromSmarts("[#0]")) if molecule else ()
    return Chem.MolToSmiles(molecule, rootedAtAtom=star[0]) if star else None


def _stripped(smiles: str, prefixes: list[Prefix]) -> Skeleton | None:
    """The structure without its substituents, if there is only one way to take them off."""
    molecule, places = Chem.MolFromSmiles(smiles), [(place, p.substituent) for p in prefixes for place in p.locants]
    numbers = {place: number for number, place in enumerate(dict(places), 1)}
    choices = [_occurrences(molecule, _radical(substituent)) for _, substituent in places]
    found = set()
    for matches in islice(product(*choices), _MOST_MATCHES):
        removed = [atom for match in matches for atom in match[1:]]
        hosts = {(place, match[0]) for (place, _), match in zip(places, matches, strict=True)}
        if len({*removed, *(atom for _, atom in hosts)}) == len(removed) + len(hosts) and len(hosts) == len(numbers):
            parent = Chem.RWMol(molecule)
            for place, atom in hosts:
                parent.GetAtomWithIdx(atom).SetAtomMapNum(numbers[place])
            for match in matches:
                host = parent.GetAtomWithIdx(match[0])
                host.SetNoImplicit(True)
                host.SetNumExplicitHs(
                    molecule.GetAtomWithIdx(match[0]).GetTotalNumHs() + sum(m[0] == match[0] for m in matches)
                )
                host.SetChiralTag(Chem.ChiralType.CHI_UNSPECIFIED)
            for atom in sorted(removed, reverse=True):
                parent.RemoveAtom(atom)
            found.add(Chem.CanonSmiles(Chem.MolToSmiles(parent)))
    return Skeleton(found.pop(), numbers) if len(found) == 1 else None


def _occurrences(molecule: Chem.Mol, radical: str | None) -> list[tuple[int, ...]]:
    """Matches of the whole group, each starting with the atom that it hangs on."""
    if radical is None:
        return []
    settings = Chem.AdjustQueryParameters.NoAdjustments()
    settings.makeDummiesQueries = settings.adjustDegree = True
    settings.adjustDegreeFlags = Chem.ADJUST_IGNOREDUMMIES
    return list(molecule.GetSubstructMatches(Chem.AdjustQueryProperties(Chem.MolFromSmiles(radical), settings)))


def _merged(old: Skeleton | None, new: Skeleton) -> Skeleton:
    """With the locants of both, if the two fit together in only one way."""
    if old is None or _unnumbered(Chem.MolFromSmiles(old.smiles)) != _unnumbered(
        other := Chem.MolFromSmiles(new.smiles)
    ):
        return new
    numbers = old.numbers | {
        place: number
        for number, place in enumerate(new.numbers, 1 + max(old.numbers.values()))
        if place not in old.numbers
    }
    renumbered = {number: numbers[place] for place, number in new.numbers.items()}
    found = set()
    for match in Chem.MolFromSmiles(old.smiles).GetSubstructMatches(other, uniquify=False):
        both = Chem.MolFromSmiles(old.smiles)
        for atom, index in zip(other.GetAtoms(), match, strict=True):
            both.GetAtomWithIdx(index).SetAtomMapNum(
                renumbered.get(atom.GetAtomMapNum()) or both.GetAtomWithIdx(index).GetAtomMapNum()
            )
        if sorted(filter(None, (atom.GetAtomMapNum() for atom in both.GetAtoms()))) == sorted(numbers.values()):
            found.add(Chem.MolToSmiles(both))
    return Skeleton(found.pop(), numbers) if len(found) == 1 else old


def _unnumbered(molecule: Chem.Mol) -> str:
    with rdBase.BlockLogs():
        copy = Chem.Mol(molecule)
        for atom in copy.GetAtoms():
            atom.SetAtomMapNum(0)
        return str(Chem.CanonSmiles(Chem.MolToSmiles(copy)))
