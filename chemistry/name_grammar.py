"""The grammar of regular names from Townsend et al.: substituent prefixes, then a parent.

OPSIN reads whole systematic names. This grammar is for what it cannot do: the parent may be any word at all.
"""

from collections.abc import Iterator
from typing import NamedTuple

import pyparsing as pp

from chemlore.chemistry.vocabulary import pattern

_DEEPEST = 12  # brackets
MULTIPLIERS = {"di": 2, "tri": 3, "tetra": 4, "penta": 5, "hexa": 6, "bis": 2, "tris": 3}


class Node(NamedTuple):
    kind: str
    text: str
    children: tuple[Node, ...] = ()

    def find(self, kind: str) -> list[Node]:
        return [child for child in self.children if child.kind == kind]

    def tokens(self) -> Iterator[Node]:
        yield from (token for child in self.children for token in child.tokens()) if self.children else [self]

    def outline(self, depth: int = 0) -> Iterator[str]:
        yield f"{'  ' * depth}{self.kind} {self.text}"
        yield from (line for child in self.children for line in child.outline(depth + 1))


def _token(kind: str, expression: str) -> pp.ParserElement:
    return pp.Regex(f"(?i){expression}").set_parse_action(lambda found: Node(kind, found[0]))


def _phrase(kind: str, parts: pp.ParserElement) -> pp.ParserElement:
    return pp.Group(parts).set_parse_action(
        lambda found: Node(kind, "".join(n.text for n in found[0]), tuple(found[0]))
    )


hyphen = _token("hyphen", "-")
locant = _token("locant", r"(?:\d{1,2}(?:alpha|beta|[αβ]|[a-h](?=['-]))?|(?-i:[NOS])|[omp]|alpha|beta|[αβ])'*(?=[,-])")
locants = _phrase("locants", locant + pp.ZeroOrMore(_token("comma", ",") + locant) + hyphen)  # 1,2-
multiplier = _token("multiplier", "|".join(sorted(MULTIPLIERS, key=len, reverse=True)))
chain = _token("chain", pattern("chain"))
halo = _token("halogen", "fluor|chlor|brom|iod") + _token("omark", "o")  # chloro
alkyl = pp.Opt(_token("form", "tert-|sec-|iso|cyclo")) + chain + _token("radical", "yl(?:oxy)?(?!ene|id)|oxy|anoyl")
prefix = pp.Forward()
bracketed = _token("open", r"[(\[]") + pp.OneOrMore(prefix) + _token("close", r"[)\]]")  # (2-chloroethyl)
substituent = _phrase("substituent", halo | alkyl | _token("group", pattern("substituent")) | bracketed)
# 1,2-dichloro. "Hexa" is a multiplier in hexachloro, but not in hexanoyl.
prefix <<= _phrase("prefix", pp.Opt(hyphen) + pp.Opt(locants) + (substituent | multiplier + substituent))
suffix = pp.Opt(hyphen + locants) + pp.Opt(multiplier) + _token("suffix", pattern("suffix"))
# hexane; cyclohex-2-en-1-ol
regular = (
    pp.Opt(_token("form", "cyclo"))
    + chain
    + pp.Opt(hyphen + locants)
    + _token("saturation", "[aey]ne?")
    + pp.Opt(suffix)
    + pp.StringEnd()
)
parent = _phrase("parent", regular | _token("lexicon", r"[^\s-].{2,}"))
separator = _token("hyphen", "-") | _token("space", " ")
name = _phrase("name", pp.ZeroOrMore(prefix + pp.FollowedBy(pp.Regex("..."))) + pp.Opt(separator) + parent)
name.leave_whitespace()


def parse(text: str) -> Node | None:
    if text.count("(") + text.count("[") > _DEEPEST:
        return None
    try:
        tree: Node = name.parse_string(text, parse_all=True)[0]
    except pp.ParseException:
        return None
    return tree


class Prefix(NamedTuple):
    locants: tuple[str, ...]
    times: int
    substituent: str

    @classmethod
    def of(cls, node: Node) -> Prefix:
        places = tuple(token.text for part in node.find("locants") for token in part.find("locant"))
        times = next((MULTIPLIERS[token.text.lower()] for token in node.find("multiplier")), 1)
        return cls(places, times, node.find("substituent")[0].text.lower())


def splits(text: str) -> Iterator[tuple[list[Prefix], str]]:
    """Each way to cut the name into prefixes and a parent, the shortest parent last: methyl may be the parent's own."""
    tree = parse(text)
    nodes = tree.find("prefix") if tree else []
    for count in range(1, len(nodes) + 1):
        yield list(map(Prefix.of, nodes[:count])), text[sum(len(node.text) for node in nodes[:count]) :].lstrip("- ")


def spell(prefixes: list[Prefix]) -> str:
    """With each substituent in brackets and at one locant, which leaves OPSIN nothing to guess."""
    return "-".join(f"{place}-({prefix.substituent})" for prefix in prefixes for place in prefix.locants)
