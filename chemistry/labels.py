"""What the labels of a document (4a, IIb) stand for, and so which compound a referent means."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from chemlore.chemistry.cues import is_reagent
from chemlore.chemistry.evidence import choose, supports
from chemlore.chemistry.model import WITHDRAWN, Composition, Compound, ExactMass, Report, Spectrum
from chemlore.chemistry.names import guesses, resolve
from chemlore.chemistry.referents import Referent
from chemlore.chemistry.structures import net_charge
from chemlore.chemistry.vocabulary import WORDS
from chemlore.documents.document import Span

_SHORTHAND = 0.6  # a name this much shorter than another for the same label is a class: "the 2-aminothiazole 3"
_HEADING_VOTES = 10


class Labels:
    def __init__(self, headed: Sequence[Referent], others: Sequence[Referent]) -> None:
        uses: defaultdict[str, list[tuple[Referent, int]]] = defaultdict(list)
        for referents, votes in (headed, _HEADING_VOTES), (others, 1):
            for referent in referents:
                if referent.name and referent.label and not is_reagent(referent):
                    uses[referent.label].append((referent, votes))
        self.definitions = {label: chosen for label, found in uses.items() if (chosen := _definition(found))}

    def in_full(self, referent: Referent) -> Referent:
        """The referent with the best name that the document has for it."""
        defined = self.definitions.get(referent.label or "")
        if defined and (not is_firm(referent) or len(referent.name or "") <= _SHORTHAND * len(defined.name or "")):
            return defined
        return referent

    def identify(self, referent: Referent, reports: Sequence[Report] = ()) -> Compound:
        """The compound meant, with a structure only if the name is certain and the reports do not contradict it."""
        referent = self.in_full(referent)
        compound = Compound(Span(referent.start, referent.end), referent.name, referent.label)
        if not referent.name:
            return replace(compound, note="the text gives no name" if referent.label else UNIDENTIFIED)
        resolution = resolve(referent.name)
        if resolution.status == "ambiguous" and reports and (settled := choose(resolution.readings, reports)):
            return replace(
                compound, structure=settled, source=resolution.source, note="the spectra settle an ambiguous name"
            )
        if resolution.status == "unknown" and any(isinstance(r, Spectrum | ExactMass | Composition) for r in reports):
            if len(fitting := [guess for guess in guesses(referent.name) if supports(guess, reports)]) == 1:
                return replace(compound, structure=fitting[0], source="opsin", note="one letter mended; the data agree")
        if not (structure := resolution.structure):
            return replace(compound, note=resolution.note)
        verdict = supports(structure, reports)
        if not is_firm(referent) and not verdict:
            return replace(compound, note="the name may be that of a class")
        if verdict is False:
            return replace(compound, note=WITHDRAWN)
        if net_charge(structure):
            return replace(compound, note="the name is that of an ion")
        return replace(compound, structure=structure, source=resolution.source, note=resolution.note)


UNIDENTIFIED = "the text does not say which compound this is"


def is_firm(referent: Referent) -> bool:
    """Whether its own name fixes a structure. In "pyrazole 3" it does not: 3 is probably a substituted pyrazole."""
    if not referent.name or not (resolution := resolve(referent.name)).structure:
        return False
    return not (referent.label and resolution.source == "opsin" and is_bare_parent(referent.name))


def is_bare_parent(name: str) -> bool:
    """One word with no locants, but for those of ring fusion: pyrrolo[2,3-d]pyrimidine. Or a kind: methyl ketone."""
    outside = name.partition("[")[0] + name.partition("]")[2]
    is_class = name.lower().rpartition(" ")[2] in WORDS["class"] - {"acid"} and not re.search(r"\d", name)
    return outside.isalpha() or is_class


def _definition(uses: list[tuple[Referent, int]]) -> Referent | None:
    """The name that a label stands for. A label that is given to different structures stands for none."""
    longest = max(len(referent.name or "") for referent, _ in uses)
    full = [(referent, votes) for referent, votes in uses if len(referent.name or "") > _SHORTHAND * longest]
    first, tally = dict[str, Referent](), Counter[str]()
    for referent, votes in full:
        if structure := resolve(referent.name or "").structure:
            first.setdefault(structure.inchikey[:14], referent)
            tally[structure.inchikey[:14]] += votes
    if not tally:
        return full[0][0]
    (key, most), *rivals = tally.most_common(2)
    return first[key] if not rivals or most > 2 * rivals[0][1] else None
