"""Plant one error at a time in real passages that have no finding, read them again, and count the errors caught."""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

import chemlore
from chemlore.chemistry.evidence import proton_total
from chemlore.chemistry.model import Composition, ExactMass

PASSAGES = 150


def passages(folder):
    """From each named compound with data to its last report, where that is a page or less."""
    for record in chemlore.extract(folder):
        for compound in getattr(record, "compounds", ()):
            start, end = compound.span.start, max((report.span.end for report in compound.reports), default=0)
            if compound.structure and compound.spectra and 0 < end - start < 3500:
                yield record.document.text[start:end]


def slip(text, span, expression, change):
    """The text with the first match within the span changed."""
    found = re.compile(expression).search(text, *span)
    return found and text[: found.start()] + change(found[0]) + text[found.end() :]


def errors(record, chance):
    text, compound = record.document.text, record.compounds[0]

    def other(digit):
        return str((int(digit) + chance.randint(2, 8)) % 10)

    for mass in compound.reported(ExactMass)[:1]:
        if mass.found and mass.calcd and mass.formula:
            for kind, value in ("HRMS found", mass.found), ("HRMS calculated", mass.calcd):
                yield (
                    kind,
                    slip(
                        text,
                        mass.span,
                        rf"(?<={re.escape(f'{value:.4f}'[:-3])})\d(?={f'{value:.4f}'[-2:].rstrip('0')})",
                        other,
                    ),
                )
            yield "HRMS formula", slip(text, mass.span, r"(?<=C)\d+(?=H)", lambda n: str(int(n) + 1))
    for analysis in compound.reported(Composition)[:1]:
        for kind, values in ("CHN found", analysis.found), ("CHN calculated", analysis.calcd):
            if carbon := values.get("C") if analysis.calcd else None:
                yield (
                    kind,
                    slip(
                        text,
                        analysis.span,
                        rf"(?<={int(carbon) // 10})\d(?={re.escape(f'{carbon:g}'[2:] or '.0')})",
                        other,
                    ),
                )
    for spectrum in filter(proton_total, compound.spectra):
        yield (
            "1H integral",
            slip(text, spectrum.span, r"(?<=[( ])[1-9](?= ?H[,)])", lambda n: str(int(n) + chance.randint(2, 3))),
        )
    for recipe in record.recipes[:1]:
        weighed = [p for p in recipe.participants if p.compound is not None and record.compounds[p.compound].structure]
        if weighed := [p for p in weighed if p.amount("g") and p.amount("mmol")]:
            for kind, unit in ("mass", "g"), ("moles", "mmol"):
                yield (
                    kind,
                    slip(
                        text,
                        chance.choice(weighed).amount(unit).span,
                        "[1-9]",
                        lambda n: other(n).replace("0", "1" if n != "1" else "5"),
                    ),
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=Path)
    chance, planted, caught = random.Random(0), Counter(), Counter()
    texts = sorted(set(passages(parser.parse_args().papers)))
    records = map(chemlore.extract_text, chance.sample(texts, len(texts)))
    clean = (r for r in records if r.compounds and r.compounds[0].structure and not chemlore.check(r))
    for _, record in zip(range(PASSAGES), clean, strict=False):
        for kind, text in errors(record, chance):
            if text:
                planted[kind] += 1
                caught[kind] += bool(chemlore.check(chemlore.extract_text(text)))
    print("| Error | Planted | Caught |\n|---|---|---|")
    for kind in [*sorted(planted), "all"]:
        total, found = (counts.total() if kind == "all" else counts[kind] for counts in (planted, caught))
        print(f"| {kind} | {total} | {found / total:.0%} |")
