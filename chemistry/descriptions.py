"""Groups reports into the description of one compound, and finds what the text says that compound is."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from chemlore.chemistry import cues
from chemlore.chemistry.cues import Topic
from chemlore.chemistry.model import Bands, Composition, MeltingPoint, Report, Spectrum
from chemlore.chemistry.passages import Passages
from chemlore.chemistry.referents import Referent, read_referent
from chemlore.chemistry.vocabulary import pattern
from chemlore.documents.document import Block

_LOOK_BACK = 1500  # characters; how far a product's name may stand before its data
REACTION = re.compile(
    r"\b(?:(?:was|were|is|are) (?:then |\w+ly )?(?:added|treated|refluxed|reacted|hydrogenated|converted|hydroly[sz]ed)"
    r"|(?:stirred|heated|refluxed|boiled) (?:\w+ ){0,6}(?:for|overnight)"
    r"|[Tt]o a (?:\w+ ){0,3}(?:solution|suspension|mixture)"
    r"|mol\) (?:and|in) (?!a?s? ?\d+(?:\.\d+)? ?%|the form|[a-z]+ yield))\b"
)
_SALT = re.compile(
    r"\b(?:(?:[Tt]he|[Ii]ts|an?|(?<!\()as) (?:[A-Za-z-]+ (?=salt)|pure |crystalline )?"
    rf"|(?:compound|product|\d[a-z]?) )(?:di|mono)?{pattern('salt or solvate')}\b"
)
_ANALYSED_SALT = re.compile(r"C\d+H\d+\w* ?[·.*] ?[\d.]* ?(?:HCl|HBr|HI|TFA|CF3CO\w+|C2HF3O2|C2H2O4|C4H4O4)\b")
_MADE_A_SALT = re.compile(r"converted (?:in)?to (?:the|its) [^.]{0,40}salt")
_PREPARED = re.compile(r"[^.]{0,80}?\b(?:was|is) (?:\w+ly )?(?:prepared|synthesi[sz]ed|obtained (?:by|from|acc))")
_SET_ASIDE = re.compile(r"filtered off|removed|discarded|by-?product")
_OWNER = re.compile(r"(?:of|for) ")
_GENERIC = re.compile(
    r"(?:(?:[a-z-]+ ){0,3}(?:solid|product|crystals|compound|material|powder|substance|sample|needles)\b"
    r"|[\d.<>~ -]+ ?[°℃K(,;.]|about|above)"
)
_PREDICATE = re.compile(
    r",? ?(?:which |that )?(?:(?:has|had|shows|showed|exhibits|exhibited) an? (?:sharp )?|(?=melt(?:s|ed) ))"
)
_LABELLED = re.compile(rf"\b{pattern('class')} \(?\d", re.I)
_LIST_GOES_ON = re.compile(r"[).]?(?:[,;]? and|;|, followed by|, then|, together with) ")
_MOST_REPORTS = 60  # of one compound in one place


@dataclass
class Description:
    """`owner` is None where the text leaves it to the topic."""

    owner: Referent | None
    topic: Topic | None
    block: Block
    is_product: bool  # the owner is what a recipe gave, and so may be the topic under another name
    reports: list[Report] = field(default_factory=list)
    salt: bool = False  # said to be of a salt or solvate, which the owner's name may not be
    analysed_as_salt: bool = False  # then so was it melted, although the name and spectra are often the base's
    outcomes: list[Report] = field(default_factory=list)  # its yield and the like, which have no say in whose it is


def describe(passages: Passages, topics: list[Topic], products: list[Referent]) -> list[Description]:
    text, descriptions = passages.text, list[Description]()
    product_starts = [product.start for product in products]
    waiting, open_topics, last_end, closed = iter(topics), list[Topic](), 0, False
    upcoming = next(waiting, None)
    for report in passages.reports:
        start = report.span.start
        while upcoming and upcoming.start <= start:
            open_topics.append(upcoming)
            upcoming = next(waiting, None)
        while open_topics and open_topics[-1].end <= start:
            open_topics.pop()
        topic = open_topics[-1] if open_topics else None

        since = max(last_end, topic.start if topic else 0)
        index = bisect_right(product_starts, start) - 1
        product = products[index] if index >= 0 and products[index].start >= max(since, start - _LOOK_BACK) else None
        if product and _is_stale(passages, product, start):
            product = None
        stated, is_aside = _stated_owner(passages, report, last_end, product)
        owner = stated or product
        reaction = bool(REACTION.search(text, last_end, start))
        sentence = passages.sentence_at(start)
        salt = bool(_SALT.search(text, max(since, owner.start if owner else sentence.start - 150), report.span.end))
        salt = salt or bool(_MADE_A_SALT.search(text, max(since, start - 400), start))

        is_open = descriptions and not closed and len(descriptions[-1].reports) < _MOST_REPORTS
        current = descriptions[-1] if is_open else None
        follows = current is not None and current.topic == topic and not reaction and _near(passages, last_end, start)
        if current and follows and not owner and not salt and not collides([report], current.reports):
            current.reports.append(report)
        else:
            if follows and not owner and not salt:  # a second set of data, for a compound that we did not see named
                owner = Referent(start, start)
            descriptions.append(Description(owner, topic, sentence.block, owner is product, [report], salt))
        last_end, closed = report.span.end, is_aside
    for description in descriptions:
        start, end = description.reports[0].span.start, description.reports[-1].span.end
        description.analysed_as_salt = bool(
            _ANALYSED_SALT.search(text, start, min(end + 120, passages.sentence_at(end).block.end))
        )
    return descriptions


def collides(reports: list[Report], others: list[Report]) -> bool:
    """Whether both cannot be of one compound, because they report the same thing differently."""
    return any(_differ(report, other) for report in reports for other in others)


def _differ(one: Report, other: Report) -> bool:
    match one, other:
        case MeltingPoint(), MeltingPoint():
            return one.value != other.value
        case Spectrum(), Spectrum():
            solvents_differ = one.solvent and other.solvent and one.solvent != other.solvent
            return one.nucleus == other.nucleus and not solvents_differ and one.peaks != other.peaks
        case Bands(technique="IR"), Bands(technique="IR"):
            return (
                one.conditions == other.conditions
                and min(len(one.bands), len(other.bands)) > 2
                and one.bands != other.bands
            )
        case Composition(), Composition():
            return one.calcd != other.calcd
    return False


def _near(passages: Passages, last_end: int, start: int) -> bool:
    """Other data, such as an IR spectrum, may stand between two reports; a page of discussion may not."""
    return start - last_end < _LOOK_BACK


def _is_stale(passages: Passages, product: Referent, start: int) -> bool:
    """Whether the text has gone on from this product to something else by `start`."""
    text, sentence = passages.text, passages.sentence_at(product.start)
    if _PREPARED.match(text, product.end, sentence.end):  # "3 was prepared as follows" holds through the recipe
        return start > sentence.block.end and bool(REACTION.search(text, sentence.block.end, start))
    if not (product.label or product.is_title) and cues.PRODUCING.search(text, sentence.end, start):
        # Recrystallising gives the same compound again, but a mixture or a by-product was left behind.
        if not product.name or _SET_ASIDE.search(text, product.end, sentence.end):
            return True
    return bool(REACTION.search(text, product.end, start))


def _stated_owner(
    passages: Passages, report: Report, since: int, product: Referent | None
) -> tuple[Referent | None, bool]:
    """The compound that the report's own sentence gives it to, and whether the report is only an aside on it."""
    text, (start, end) = passages.text, report.span
    unknown = Referent(start, start)
    if isinstance(report, MeltingPoint | Spectrum) and (
        of := _OWNER.search(text, start, min(end, start + 28))
    ):  # the mp of 3
        if referent := cues.referent_after(passages, of.end(), end):
            return referent, False
        if isinstance(report, MeltingPoint) and not _GENERIC.match(text, of.end(), end + 1):
            return unknown, True
    sentence = passages.sentence_at(start)
    if since > sentence.start and (joined := _LIST_GOES_ON.match(text, since, start)):  # A, mp 90 °C, and B, mp 75 °C
        if referent := cues.referent_after(passages, joined.end(), start):
            return referent, False
    if not isinstance(report, MeltingPoint) or since > sentence.start or (product and product.start >= sentence.start):
        return None, False
    others = _referents(passages, max(sentence.start, start - _LOOK_BACK), start)
    if not others:
        return None, False
    last = others[-1]
    if (verb := _PREDICATE.match(text, last.end, end)) and verb.end() == start:  # NAME melted at
        return last, True
    aside = re.fullmatch(r" ?\((?:[^()]{0,40}[,;] )?", text[last.end : start])  # NAME (mp 50 °C) was added
    if aside and not text.endswith("from ", 0, last.start):
        return last, True
    # In a recipe's last sentence the other names are what went in; in prose, the value may be any of theirs.
    return (None, False) if re.search(r"[,;:(.] ?$", text[start - 2 : start]) else (unknown, True)


def _referents(passages: Passages, start: int, end: int) -> list[Referent]:
    """Named and labelled compounds, other than common reagents and solvents."""
    starts = {mention.start for mention in passages.mentions_in(start, end)}
    starts |= {found.start() for found in _LABELLED.finditer(passages.text, start, end)}
    referents: list[Referent] = []
    for position in sorted(starts):
        if position >= (referents[-1].end if referents else start):
            referent = read_referent(passages, position, end)
            if referent and not cues.is_reagent(referent):
                referents.append(referent)
    return referents
