"""Finds chemical names by the 4-gram model of each word, and by rules for the words that make up one name."""

import re
from collections.abc import Sequence

from chemlore.chemistry import lexicon
from chemlore.chemistry.names import is_solvent
from chemlore.chemistry.ngrams import NgramModel
from chemlore.chemistry.repairs import clean
from chemlore.chemistry.vocabulary import WORDS
from chemlore.documents.document import Span

LOG_GAMMA = -5.0  # the prior: how rare chemical words are

_LETTERS = re.compile(r"[^\W\d_]{2}")
_LABEL_OR_NUMBER = re.compile(r"[\d.,%°-]+[a-zA-Z]{0,2}'*(?:[-,][a-z])*|\d+[A-Z][a-z]?-NMR")
# A word that cannot end a name: a substituent, an acid's adjective, a cation, a dangling locant.
_OPEN = re.compile(r"(?:yl|ylidene|[a-z]{2}ic|ous|ium|(?<=[a-z]{3})o|oxy|[-,]|(?:yl|o|oxy)[)\]}]+|\([IV]+\))$", re.I)
_ANION = re.compile(r"[a-z-]+(?:ate|ide|ite)|[NS](?:,[NS]'?)*-(?:di)?oxide|\d(?:,\d)*-(?:di|tri|tetra)?oxide", re.I)
_CONTINUATION = re.compile(r"-[\w(\[{]|\([IV0]+\)$")
_LOCANTS = re.compile(r"[(\[{]*(?:\d+[a-zA-Z]?'*|[NOSRZE]'*)(?:,(?:\d+[a-zA-Z]?'*|[NOS]'*))*[)\]]?-?")
# morphine-induced: English that is hyphenated to a name is no part of it.
_SUFFIX = re.compile(r"-(?:[a-z]{2,}(?:ed|ing|ent|ive|ant)|free|like|rich|type|specific|resistant|soluble)$")
_VALENCE = re.compile(r" \((?:I{1,3}|IV|VI?|0)\)")
_PHRASE_WORDS = 4


def find_by_ngrams(text: str, tokens: Sequence[Span], model: NgramModel, log_gamma: float = LOG_GAMMA) -> list[Span]:
    """The names among the tokens of one sentence of folded text."""
    tokens = [
        Span(start, end - len(s[0]) if (s := _SUFFIX.search(text, start + 2, end)) else end) for start, end in tokens
    ]
    words = [text[start:end] if text[start:end].isascii() else clean(text[start:end]) for start, end in tokens]
    chemical = [
        _is_chemical(word, following, model, log_gamma)
        for word, following in zip(words, [*words[1:], ""], strict=False)
    ]
    mentions, first = list[Span](), 0
    while first < len(words):
        last = _listed_phrase(text, tokens, words, first)
        if last is None and not chemical[first]:
            first += 1
            continue
        last = last or first
        while (further := _goes_on(text, tokens, words, chemical, last)) is not None:
            last = further
        start = _with_locants(text, tokens, words, first)
        if last > first or not _is_fragment(words[first]):
            mentions.append(Span(max(tokens[start].start, mentions[-1].end if mentions else 0), tokens[last].end))
        first = last + 1
    return mentions


def _is_chemical(word: str, following: str, model: NgramModel, log_gamma: float) -> bool:
    if lexicon.reagent(word):
        return word.lower() not in {"air", "glass", "steel"}
    if (not _LETTERS.search(word) and not re.search(r"[A-Z]\d*[A-Z]", word)) or _LABEL_OR_NUMBER.fullmatch(word):
        return False
    if following in {"acid", "acids"} and word.endswith(("ic", "ous")):  # periodic acid, but not periodic table
        return word.lower() not in WORDS["acid adjective"]
    if word.lower() in WORDS["not a name"]:
        return False
    return model.log_odds(word) + model.following.get(following.lower(), 0.0) + log_gamma > 0


def _is_fragment(word: str) -> bool:
    return word.lower() in {"acid", "acids", "salt"}


def _listed_phrase(text: str, tokens: Sequence[Span], words: list[str], first: int) -> int | None:
    """The last token of a listed name of several tokens, such as `petroleum ether` or `Pd/C`."""
    if words[first].lower() in lexicon.phrase_openings():
        for last in range(min(first + _PHRASE_WORDS, len(words)) - 1, first, -1):
            if lexicon.reagent(text[tokens[first].start : tokens[last].end]):
                return last
    return None


def _goes_on(text: str, tokens: Sequence[Span], words: list[str], chemical: list[bool], last: int) -> int | None:
    """The token that the name reaches next. It is better to join too much: part of a name is another compound."""
    if last + 1 == len(words):
        return None
    word, after, gap = words[last], words[last + 1], text[tokens[last].end : tokens[last + 1].start]
    if gap == "" and after == "," and last + 2 < len(words):  # 2-chloro-3, 4-dimethylaniline
        return last + 2 if re.search(r"[-(\[]\d+[a-z]?'*$", word) and words[last + 2][0].isdigit() else None
    if gap.strip(" ") or not gap:
        return None
    if after.lower().removesuffix("s") in WORDS["name ending"] or _CONTINUATION.match(after):
        return last + 1
    if word.lower() in WORDS["metal"] and _VALENCE.match(text, tokens[last].end):  # palladium (II) acetate
        return min(last + 3, len(words) - 1)
    if chemical[last + 1]:
        return last + 1 if _are_one_name(word, after) else None
    return last + 1 if word.endswith("-") and after not in {"and", "or", "to"} and after[0].isalnum() else None


def _are_one_name(word: str, after: str) -> bool:
    if word == ")" or (_OPEN.search(word) and not is_formula(word) and not is_formula(after)):
        return True
    if is_formula(word) or is_formula(after):
        return after in WORDS["addend"] and not is_formula(word) and not is_solvent(word)
    return not is_solvent(after) and (not is_solvent(word) or bool(_ANION.fullmatch(after) or _OPEN.search(after)))


def _with_locants(text: str, tokens: Sequence[Span], words: list[str], first: int) -> int:
    """Back over locants that stray spaces have cut from the name: 2, 4- dinitrophenol."""
    while first:
        if (words[first - 1].endswith("-") and len(words[first - 1]) > 1) or (
            words[first].startswith("-") and _LOCANTS.fullmatch(words[first - 1])
        ):
            first -= 1
        elif (
            first > 1
            and words[first - 1] == ","
            and re.fullmatch(r"\d'*(?:,\d'*)*|N", words[first - 2])
            and re.match(r"[\dN]'*(?:,\d'*)*-(?:di|tri|tetra|bis)", words[first], re.I)
            and not re.match(r"\d'*,\d'*-(?:di|bis)", words[first], re.I)
        ):
            first -= 2
        else:
            break
    return first


def is_formula(word: str) -> bool:
    """A formula or an abbreviation, as against a name in words."""
    return not re.search(r"[a-z]{3}|[A-Z]{7}", word)
