"""What the fonts of a PDF mean. Publishers' fonts often have no telling name, so their use is the evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from chemlore.documents.builder import Run
from chemlore.documents.characters import from_symbol_font
from chemlore.documents.document import Style
from chemlore.documents.pdf_lines import Font, Line, Piece

_BOLD = re.compile(r"bold|black|heavy|demi|medi\b|[.-]BI?\b|CMBX", re.I)
_ITALIC = re.compile(r"ital|obli|inclined|[.-]B?I\b|(?-i:It\b)|CMTI", re.I)
_SUBSET = re.compile(r"^[A-Z]{6}\+|\+[\da-f]{2}$")
_LABEL = re.compile(r"\(?\d{1,3}[a-z]{0,2}\)?[.,:]?")
# Fonts of signs put them at the codes of ordinary characters.
_SIGNS = {"$": "·", "¼": "=", "þ": "+", "ð": "(", "Þ": ")", "e": "–", "]": "=", "B": "~"}
_CHEMBATS = {")": "=", "d": "=", "t": "≡", "s": "–", "V": "ν", "R": "α", "f": "→", "(": "±"}
_UNNAMED = re.compile("[\x00-\x1f\ufffd]")


class Fonts:
    def __init__(self, lines: Sequence[Line]) -> None:
        runs: defaultdict[Font, list[str]] = defaultdict(list)  # of each font, within lines of prose
        for line in lines:
            if len(line.pieces) > 6 and sum(len(piece.text) for piece in line.pieces) > 35:
                for font, pieces in groupby(line.pieces, lambda piece: piece.font):
                    runs[font].append(" ".join(piece.text for piece in pieces))
        amounts = Counter({font: sum(map(len, found)) for font, found in runs.items()})
        body = amounts.most_common(1)[0][0] if amounts else Font("", 0, False)
        self.of_prose = {family(font) for font, amount in amounts.items() if amount > min(200, amounts.total() / 50)}
        self._styles: dict[Font, tuple[Style, ...]] = {}
        self._of_signs = set()
        labelling = {
            family(f)
            for f, found in runs.items()
            if 2 < sum(bool(_LABEL.fullmatch(run)) for run in found) > 0.4 * len(found)
        }
        for font in {piece.font for line in lines for piece in line.pieces}:
            is_other = family(font) != family(body)
            heavier = body.weight and font.weight > body.weight + 150 and font.name == body.name
            bold = (
                _BOLD.search(font.name)
                or heavier
                or (font.stroked and not body.stroked)
                or (is_other and family(font) in labelling)
            )
            self._styles[font] = ("bold",) if bold else ()
            self._styles[font] += ("italic",) if _ITALIC.search(font.name) else ()
            found = runs.get(font, [])
            if (
                is_other
                and not self._styles[font]
                and found
                and amounts[font] < 1.4 * len(found)
                and len({*found}) < 25
            ):
                self._of_signs.add(font)

    def runs(self, line: Line) -> Iterator[Run]:
        for index, piece in enumerate(line.pieces):
            text, styles = piece.text, self._styles[piece.font]
            if piece.font in self._of_signs or _UNNAMED.search(text):
                text = _sign(piece, line, index)
            rise = (piece.baseline - line.baseline) / line.size
            if piece.size < 0.9 * line.size and (rise > 0.15 or rise < -0.04) and text != "°":
                styles += ("superscript" if rise > 0 else "subscript",)
            yield Run(" " * (piece.spaced and index > 0) + from_symbol_font(text, certain=False), styles)


def family(font: Font) -> str:
    return _SUBSET.sub("", font.name)


def _sign(piece: Piece, line: Line, index: int) -> str:
    """What a glyph without a proper code must be, from where it stands."""
    text = piece.text
    before = line.pieces[index - 1].text if index else ""
    after = line.pieces[index + 1].text if index + 1 < len(line.pieces) else ""
    if len(text) > 1:
        return _UNNAMED.sub("\ufffd", text)
    if re.match(r"C(?![A-Za-z\d])", after) and re.search(r"(?:^|[\d(/])$", before) and text not in "-–−=+δ":
        return "°"
    if _UNNAMED.match(text):
        raised = piece.baseline > line.baseline + 0.15 * line.size
        if after[:1].isdigit() and not line.pieces[index + 1].spaced and (raised or not before[-1:].isdigit()):
            return "−"
        return "\ufffd"
    if "ChemBats" in piece.font.name:
        return _CHEMBATS.get(text, text)
    if text in _SIGNS and (text != "e" or not piece.spaced):
        return _SIGNS[text]
    is_greek = text == "m" or (text.islower() and not after[:1].islower())
    return from_symbol_font(text, certain=is_greek)
