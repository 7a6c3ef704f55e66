"""Bytes to text, and the many ways of typing one character."""

import re

from bs4 import UnicodeDammit

from chemlore.documents.errors import InputError

_LOOKALIKES = {
    "-": "‐‑‒–—―−﹣－⁻₋",
    " ": "\n\r\f\v\x85\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000",
    "'": "’‘′´ʹʼꞌ`΄",
    "°": "º˚⁰ᵒ◦∘ᴼ\uf0b0",
    "δ": "𝛿∂ẟ\uf064",
    "·": "•∙⋅‧",
    "~": "∼～˜",
    ">": "˃＞",
    "<": "˂＜",
    "(": "（",
    ")": "）",
    ",": "，",
    ":": "：",
    ";": "；",
    "=": "＝═",
    "+": "⁺",
    "C": "С",  # Cyrillic
    "H": "НΗ",  # Cyrillic and Greek
    "M": "МΜ",
    "0": "₀",
    **{str(n): pair for n, pair in enumerate(["¹₁", "²₂", "³₃", "⁴₄", "⁵₅", "⁶₆", "⁷₇", "⁸₈", "⁹₉"], 1)},
}
_PLAIN = {lookalike: plain for plain, lookalikes in _LOOKALIKES.items() for lookalike in lookalikes}
_LOOKALIKE = re.compile(f"[{''.join(_PLAIN)}]")
# Adobe's Symbol font has these at the codes of the characters above them, and again from U+F000.
_SYMBOL = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-\xa2\xa3\xae\xb2\xb3\xb4\xb7\xba\xbb\xd7",
    "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ−′≤→″≥×·≡≈·",
)
_PRIVATE_SYMBOL = {0xF000 + code: chr(code).translate(_SYMBOL) for code in range(0x20, 0x100)}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def fold(text: str) -> str:
    """One plain character for each look-alike, so that offsets into the result hold for the original."""
    return _LOOKALIKE.sub(lambda found: _PLAIN[found[0]], text)


def from_symbol_font(text: str, *, certain: bool) -> str:
    """Greek letters and signs for their codes. Unless the font is `certain` to be Symbol, only private codes change."""
    return (text.translate(_SYMBOL) if certain else text).translate(_PRIVATE_SYMBOL)


def printable(text: str) -> str:
    """With a space for each character that XML cannot hold."""
    return _NOT_XML.sub(" ", text)


def decode(data: bytes, source: object) -> str:
    """UTF-8, UTF-16 or UTF-32 with a byte order mark, or Windows-1252; every line ends in a line feed."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""
    if "\0" in text:
        raise InputError(source, "not text, or UTF-16 without a byte order mark; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")
