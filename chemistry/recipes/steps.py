"""Cuts the sentences of a recipe into steps, and tells the reaction from its work-up."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from chemlore.chemistry.model import Interval
from chemlore.chemistry.recipes import measures
from chemlore.chemistry.recipes.lexicons import Lexicons
from chemlore.chemistry.recipes.model import Condition, Step
from chemlore.documents.document import Span

WORK_UP = {"quench", "dilute", "adjust pH", "extract", "wash", "dry", "filter", "concentrate", "purify", "crystallise"}
_REACTING = {"stir", "react", "wait", "heat"}

# "A stirred solution" and "with concentrated acid" describe; "at reflux" and "the extract" name.
_DESCRIBES = re.compile(
    r"\b(?:[Aa]n?|[Tt]he|of|with|in|at|under|[Tt]his|to(?= \w+ed )|freshly|well|vigorously|magnetically|pre|oven"
    r"|flame|%|[MN])[ -]$"
)
_NOT_AN_ACTION = re.compile(
    r"(?:[Yy]ield|filter|extract|concentrate|heat|charge|mix|stir|wash|dilute|warm|cool|pour)\b"
    r"(?! (?:the|with|for|to|at|a|an|it|of \d[\d.]* ?m?g|\d[\d.]* ?m?g)\b)"
    r"|[Yy]ield (?:of|was)|(?:addition|concentration|purification|filtration) (?:was|is|funnel)"
    r"|(?:heating|cooling|stirring|drying) (?:bath|bar|agent|mantle|tube)"
    r"|(?<!was )(?<!were )(?<!is )(?:prepared|obtained|synthesi[sz]ed) (?:in|from|above|by|as in|according)\b"
    r"(?! \d[\d.]* ?%)|(?:concentrated|distilled|dried|degassed) (?:aq|water|hydr|sulf|ammon|H[C2N])"
)
_BOUNDARY = re.compile(
    r"[,;] (?:and )?(?:then )?| (?:and(?: then)?|then|before|after which|followed by|whereupon|to(?= \w+ ?$)) "
)
_JUST_BEFORE = re.compile(r"(?:(?:was|were|is|are|then|further|\w+ly|allowed to|being) )*")
_INFINITIVE = re.compile(r"\bto $")
_WITHOUT = re.compile(r"without (?:\w+ )?$")


def find_steps(text: str, masked: str, start: int, end: int, words: Lexicons, last: Interval | None) -> list[Step]:
    """Of one sentence. In `masked`, which starts at `start`, names, brackets and data are blank."""
    found = [(Span(s.start + start, s.end + start), name) for s, name in words.find(masked, 0, len(masked))]
    actions = [(span, name[8:]) for span, name in found if name.startswith("Actions") and _is_action(text, span, end)]
    cuts = [start, *(_cut(masked, a.end - start, b.start - start) + start for (a, _), (b, _) in pairwise(actions)), end]
    steps = []
    for (span, action), clause in zip(actions, pairwise(cuts), strict=False):
        conditions = [*measures.temperatures(text, *clause, last), *measures.times(text, *clause)]
        conditions += _listed(found, Span(*clause))
        last = next((c.value for c in reversed(conditions) if c.kind == "temperature" and c.value), last)
        steps.append(Step(span, action, Span(*clause), conditions=tuple(sorted(conditions, key=lambda c: c.span))))
    return steps


def _is_action(text: str, word: Span, end: int) -> bool:
    before = max(0, word.start - 20)
    if _INFINITIVE.search(text, before, word.start) and not word.of(text).endswith("ed"):
        return word.of(text) != "reflux"
    if re.search(r"(?:collected|removed|isolated) (?:by|via) (?:\w+ )?$", text[max(0, word.start - 30) : word.start]):
        return False  # one step, which has its word already
    is_noun = word.of(text).endswith(("ion", "al", "ment"))
    describes = _DESCRIBES.search(text, before, word.start) and not (is_noun and text.startswith(" of", word.end))
    return not (describes or _NOT_AN_ACTION.match(text, word.start, end) or _WITHOUT.search(text, before, word.start))


def _cut(masked: str, start: int, end: int) -> int:
    """Where the clause of the action at `end` begins. A plural verb may have a list as its subject."""
    boundaries = list(_BOUNDARY.finditer(masked, start, end))
    if not boundaries:
        return end - 3 if masked.endswith("to ", start, end) else end
    has_subject = not _JUST_BEFORE.fullmatch(masked, boundaries[-1].end(), end)
    is_plural = has_subject and re.search(r"\b(?:were|are) (?:\w+ )?$", masked[start:end])
    return boundaries[0 if is_plural else -1].end()


def _listed(found: list[tuple[Span, str]], clause: Span) -> Iterator[Condition]:
    for span, name in found:
        if clause.start <= span.start < clause.end and not name.startswith("Actions") and name != "Substances":
            yield Condition(span, "time", measures.OVERNIGHT) if name == "Times" else Condition(span, name)


def with_phases(steps: list[Step], feeds: list[bool]) -> list[Step]:
    """`feeds` says which steps bring in a measured reactant. Work-up starts after the last step that lets things
    react, and lasts until another reactant comes in and is left to react."""
    phases, start = ["reaction"] * len(steps), 0
    while start < len(steps):
        begun = next((i for i in range(start, len(steps)) if steps[i].action not in WORK_UP), len(steps))
        ending = next((i for i in range(begun, len(steps)) if _ends_reaction(steps, feeds, i)), len(steps))
        fed = max((i for i in range(start, ending) if feeds[i]), default=start)
        reacting = next((i for i in range(fed, ending) if steps[i].action in _REACTING), None)
        if reacting is not None:  # water that is added after that, even if it is stirred in, is work-up
            ending = next(
                (i for i in range(reacting, ending) if steps[i].action in {"add", "dissolve"} and i > fed), ending
            )
        resumes = (i for i in range(ending + 1, len(steps)) if feeds[i] and _reacts_next(steps[i:]))
        start = next(resumes, len(steps))
        start -= start < len(steps) and start - 1 > ending and steps[start - 1].action == "dissolve"
        phases[ending:start] = ["workup"] * (start - ending)
    return [
        replace(step, phase="workup") if phase == "workup" and step.action != "yield" else step
        for step, phase in zip(steps, phases, strict=True)
    ]


def _ends_reaction(steps: list[Step], feeds: list[bool], index: int) -> bool:
    is_begun = any(step.action in _REACTING for step in steps[:index])
    return steps[index].action in WORK_UP and (is_begun or not any(feeds[index:]))


def _reacts_next(steps: list[Step]) -> bool:
    return next((step.action in _REACTING for step in steps if step.action in _REACTING | WORK_UP), False)
