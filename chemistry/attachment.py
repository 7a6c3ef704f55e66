"""Decides whose data each description is.

A description that names another compound is that compound's. Otherwise it falls to the heading above it, or to the
title, unless that would give one compound two different melting points or spectra. In doubt it stays unidentified.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from msgspec.structs import replace

from chemlore.chemistry.descriptions import Description, collides
from chemlore.chemistry.evidence import supports
from chemlore.chemistry.labels import UNIDENTIFIED, Labels, is_firm
from chemlore.chemistry.model import Compound, MeltingPoint, Report, Spectrum
from chemlore.chemistry.names import resolve
from chemlore.chemistry.referents import Referent

_MOST_UNDER_A_HEADING = 20  # descriptions; with more, the heading is not about one compound
_FULL_NAME = 30  # characters; a shorter name that gives no structure is a nickname or a class


def attach(descriptions: list[Description], labels: Labels, title: Referent | None) -> list[Compound]:
    """One compound for each description, holding its reports."""
    owners = [description.owner for description in descriptions]
    waiting: defaultdict[Referent, list[int]] = defaultdict(list)
    claimed: defaultdict[str, list[Report]] = defaultdict(list)
    for index, description in enumerate(descriptions):
        heading = description.topic.referent if description.topic else title
        if heading and _may_be(description, heading := labels.in_full(heading), labels):
            waiting[heading].append(index)
        elif description.owner:
            claimed[_identity(labels.in_full(description.owner))] += description.reports
    for heading, indices in waiting.items():
        for index in _choose({i: descriptions[i] for i in indices}, heading, claimed[_identity(heading)]):
            owner = owners[index]
            owners[index] = heading._replace(label=heading.label or (owner.label if owner else None))
    compounds = [_compound(description, owner, labels) for description, owner in zip(descriptions, owners, strict=True)]
    compounds = _with_title(compounds, labels.in_full(title), labels) if title else compounds
    return [part for pair in zip(descriptions, compounds, strict=True) for part in _apart_from_salt(*pair)]


def _apart_from_salt(description: Description, compound: Compound) -> list[Compound]:
    melting = tuple(compound.melting_points)
    if not (description.analysed_as_salt and melting and compound.structure and "." not in compound.structure.smiles):
        return [compound]
    salt = Compound(melting[0].span, note=f"a salt or solvate of {compound.name}", reports=melting)
    return [replace(compound, reports=tuple(report for report in compound.reports if report not in melting)), salt]


def _with_title(compounds: list[Compound], title: Referent, labels: Labels) -> list[Compound]:
    """If no data are the title compound's yet, and just one set without a structure fits it, that set is."""
    titled = labels.identify(title._replace(label=None))
    if not (structure := titled.structure):
        return compounds
    fitting = [compound for compound in compounds if not compound.structure and supports(structure, compound.reports)]
    is_taken = any(
        c.structure and c.structure.inchikey[:14] == structure.inchikey[:14] and c.spectra for c in compounds
    )
    if is_taken or len({c.label or c.span for c in fitting}) != 1:
        return compounds
    note = "the title's compound, which the data fit"
    return [replace(titled, label=c.label, reports=c.reports, note=note) if c in fitting else c for c in compounds]


def attach_outcomes(descriptions: list[Description], labels: Labels) -> Iterator[Compound]:
    """For a yield with no data beside it. Under a heading, the last that names no other compound is its own."""
    last = {description.topic: description for description in descriptions}
    for description in descriptions:
        owner, heading = description.owner, description.topic.referent if description.topic else None
        if heading and (owner is None or owner.is_title or _may_be(description, labels.in_full(heading), labels)):
            owner = heading if last[description.topic] is description or (owner and owner.is_title) else None
        if owner and (owner.name or owner.label):
            yield replace(labels.identify(owner), reports=tuple(description.reports))


def _identity(referent: Referent) -> str:
    structure = resolve(referent.name).structure if referent.name else None
    return structure.inchikey if structure else referent.label or referent.name or ""


def _verdict(referent: Referent, description: Description) -> bool | None:
    structure = resolve(referent.name).structure if referent.name else None
    return supports(structure, description.reports) if structure else None


def _may_be(description: Description, heading: Referent, labels: Labels) -> bool:
    """Whether the description leaves it open that it is of the heading's compound."""
    if (stated := description.owner) is None:
        return True
    if stated.label and heading.label and not stated.is_title:
        return False  # the label settles it, either way
    owner = labels.in_full(stated)
    confirmed = bool(_verdict(heading, description))
    if is_firm(owner):
        return confirmed and _verdict(owner, description) is False
    if owner.name and len(owner.name) >= _FULL_NAME:
        return _letters(owner.name) == _letters(heading.name) or (confirmed and _is_respelling(owner, heading))
    return stated.is_title or sum([bool(owner.name or owner.label), confirmed, description.is_product]) > 1


def _letters(name: str | None) -> str:
    return re.sub(r"\W", "", name or "").lower()


def _is_respelling(one: Referent, other: Referent) -> bool:
    return SequenceMatcher(None, _letters(one.name), _letters(other.name), autojunk=False).ratio() > 0.9


def _choose(candidates: dict[int, Description], heading: Referent, taken: list[Report]) -> list[int]:
    """Which of the descriptions that may be of the heading's compound are so."""
    if len(candidates) > _MOST_UNDER_A_HEADING:
        return []
    # A band or an ion that the discussion quotes must not count against the one real description.
    full = {i: d for i, d in candidates.items() if any(isinstance(r, MeltingPoint | Spectrum) for r in d.reports)}
    if 0 < len(full) < len(candidates):
        chosen_full = _choose(full, heading, taken)
        return chosen_full + [i for i, d in candidates.items() if i not in full and _verdict(heading, d)]
    free = {index: d for index, d in candidates.items() if not collides(d.reports, taken)}
    if len(candidates) == 1 and not taken:
        return list(free)
    verdicts = {index: _verdict(heading, description) for index, description in free.items()}
    confirmed = [index for index in free if verdicts[index]]
    titled = [index for index, d in free.items() if d.owner and d.owner.is_title and verdicts[index] is not False]
    last = max(candidates)
    if len(confirmed) == 1 or len(titled) == 1:
        chosen = confirmed[0] if len(confirmed) == 1 else titled[0]
    elif last in free and verdicts[last] is not False and not confirmed and _are_steps(list(candidates.values())):
        chosen = last
    else:
        chosen = None
    if chosen is not None:
        taken = [*taken, *free[chosen].reports]
    # What only repeats the compound's own values, as a discussion does, is its own too.
    return [index for index, d in free.items() if index == chosen or _repeats(d.reports, taken)]


def _are_steps(descriptions: list[Description]) -> bool:
    """Stages of one recipe, of which the last gives the heading's compound."""
    return len(descriptions) > 1 and (
        not any(collides(d.reports, descriptions[-1].reports) for d in descriptions[:-1])
        or all(d.block == descriptions[0].block for d in descriptions)
    )


def _repeats(reports: list[Report], taken: list[Report]) -> bool:
    known = [replace(report, span=reports[0].span) for report in taken]
    return all(replace(report, span=reports[0].span) in known for report in reports)


def _compound(description: Description, owner: Referent | None, labels: Labels) -> Compound:
    reports, here = (*description.outcomes, *description.reports), description.reports[0].span
    if owner is None or not (owner.name or owner.label):
        return Compound(here, note=UNIDENTIFIED, reports=reports)
    compound = labels.identify(owner, reports)
    if description.salt and compound.structure and "." not in compound.structure.smiles:
        return Compound(here, note=f"a salt or solvate of {compound.name}", reports=reports)
    return replace(compound, reports=reports)
