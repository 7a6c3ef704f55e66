"""Molecular formulae, and the masses and compositions that follow from them."""

import re
from collections import Counter
from functools import lru_cache

from rdkit import Chem

ELECTRON = 0.00054858

_TABLE = Chem.GetPeriodicTable()
_SYMBOLS = sorted((_TABLE.GetElementSymbol(number) for number in range(1, 93)), key=len, reverse=True)
_ELEMENT = f"(?:{'|'.join(_SYMBOLS)}|D)"
_UNITS = rf"(?:{_ELEMENT}\d{{0,5}}|\((?:{_ELEMENT}\d{{0,3}}){{1,6}}\)\d?)"
_SPACED_COUNT = r"(?<!\d) \d{1,3}(?![.,]?\d)(?= ?[A-Z:;,(\[])"
_SPACE = r" (?=(?:[NOSFPBI]|Cl|Br|Na|Si) ?(?:\d{1,2}(?![.\d])|[:;(\[]|[A-Z][a-z]? ?\d{1,2}(?![.\d])))"
_MAIN = rf"(?<![A-Za-z])C ?\d{{1,3}} ?(?:{_UNITS}(?:{_SPACED_COUNT})?(?:{_SPACE})?){{1,14}}(?![a-z])"
_TIMES = r"\d{1,2}(?:[./]\d{1,2})?|[½¼⅓¾]"
_SOLVATE = (
    rf"(?: ?[·.*x×] ?(?:{_TIMES})?| ?[,+-] ?(?:{_TIMES})) ?"
    rf"(?:(?:(?:Et|Me|Ac)\d?|THF|DMF|DMSO|TFA|{_UNITS}){{2,8}}(?![a-z])|THF|DMF|DMSO|TFA"
    rf"|(?:(?<=\d)|(?<=\d ))[a-z]{{5,}})"
)
# C17H10ClN5OS2; C 20 H 25 N; C72H78O11·1.5 H2O
FORMULA = rf"{_MAIN}(?:{_SOLVATE}){{0,3}}"
# An isotope's raised number runs into the count before it: C20H2679Br.
_ISOTOPE = r"(?:3[57](?=Cl)|79(?=Br)|81(?=Br)|1[01](?=B(?!r))|2[89](?=Si)|23(?=Na)|32(?=S(?![a-z]))|19[456](?=Pt))"
_ATOM = re.compile(rf"((?<=[\dA-Za-z]){_ISOTOPE})?({_ELEMENT})((?:\d+?(?={_ISOTOPE})|(?!{_ISOTOPE})\d+)?)")
_GROUPS = {
    "Et": "(C2H5)",
    "Me": "(CH3)",
    "Ac": "(C2H3O)",
    "THF": "(C4H8O)",
    "DMF": "(C3H7NO)",
    "DMSO": "(C2H6OS)",
    "TFA": "(C2HF3O2)",
}

_FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "⅓": "1/3", "¾": "3/4"})

Counts = dict[str, float]  # by symbol, or for an isotope by mass number and symbol


def tidy(printed: str) -> str:
    """Without spaces, and with a raised dot before each solvate."""
    main = re.match(_MAIN, f"{printed}:")
    assert main
    solvates = (part.lstrip(" ·.*x×,+-") for part in re.findall(_SOLVATE, printed[main.end() :]))
    return "·".join([main[0], *solvates]).replace(" ", "")


def is_complete(formula: str) -> bool:
    """Whether every part is a formula, and none a word such as "hexanes"."""
    return not re.search("[a-z]{5}", formula)


@lru_cache(maxsize=10_000)
def counts(formula: str) -> Counts:
    """Of a tidy formula, or of RDKit's. The charge is left out."""
    total: Counts = {}
    for part in re.sub(r"[+-]\d*$", "", formula).translate(_FRACTIONS).split("·"):
        times = re.match(r"(\d+(?:\.\d+)?)(?:/([1-9]))?", part)
        factor = float(times[1]) / int(times[2] or 1) if times else 1
        part = re.sub("|".join(_GROUPS), lambda group: _GROUPS[group[0]], part[times.end() if times else 0 :])
        for inside, repeats, outside in re.findall(r"\(([^()]*)\)(\d?)|([^()]+)", part):
            for isotope, symbol, count in _ATOM.findall(inside or outside):
                key = "2H" if symbol == "D" else isotope + symbol
                total[key] = total.get(key, 0) + factor * int(repeats or 1) * int(count or 1)
    return total


def elements(formula: str) -> Counter[str]:
    """Whole atoms of the main part, without its solvates, and whatever their isotopes."""
    found = Counter[str]()
    for key, count in counts(formula.partition("·")[0]).items():
        found[key.lstrip("0123456789")] += round(count)
    return found


def spell(atoms: Counter[str]) -> str:
    """In Hill order."""
    ordered = sorted(+atoms, key=lambda symbol: ({"C": 0, "H": 1}.get(symbol, 2), symbol))
    return "".join(f"{symbol}{atoms[symbol] if atoms[symbol] > 1 else ''}" for symbol in ordered)


def exact_mass(atoms: Counts) -> float:
    return sum(count * _mass(key, average=False) for key, count in atoms.items())


def molar_mass(atoms: Counts) -> float:
    return sum(count * _mass(key, average=True) for key, count in atoms.items())


def percentages(atoms: Counts) -> dict[str, float]:
    return {key: 100 * count * _mass(key, average=True) / molar_mass(atoms) for key, count in atoms.items()}


def _mass(key: str, *, average: bool) -> float:
    symbol = key.lstrip("0123456789")
    if symbol != key:
        return float(_TABLE.GetMassForIsotope(symbol, int(key.removesuffix(symbol))))
    return float(_TABLE.GetAtomicWeight(symbol) if average else _TABLE.GetMostCommonIsotopeMass(symbol))
