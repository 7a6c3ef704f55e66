"""Score the rules that read failures and conversions from prose."""

import argparse
import gzip
import json
import re
from pathlib import Path
from zlib import crc32

import chemlore
from chemlore.documents.words import read_rows
from chemlore.rmrs.conversions import conversions


def report(name, right, found, recalled, wanted):
    precision, recall = 100 * right / found, 100 * recalled / wanted
    print(f"{name}: precision {precision:.1f}, recall {recall:.1f}, F1 {2 / (1 / precision + 1 / recall):.1f}")


def failures(data):
    labels = {(doi, digest): label for doi, digest, label in read_rows(Path(__file__).with_name("failures.tsv"))}
    found = {}
    for record in chemlore.extract(*(data / "papers" / kind for kind in ("jats", "publisher_xml", "html", "pdf"))):
        if isinstance(record, chemlore.Record):
            starts = {outcome.sentence.start for outcome in record.outcomes if not outcome.success}
            for span in record.sentences:
                key = record.document.doi, f"{crc32(span.of(record.document.text).encode()):08x}"
                if key in labels:
                    found.setdefault(key, span.start in starts)
    right = sum(is_found and labels[key] == "failure" for key, is_found in found.items())
    wanted = sum(labels[key] == "failure" for key in found)
    report(f"failures in {len(found)} sentences", right, sum(found.values()), right, wanted)


def overlap(name, pairs):
    """A span is right if it overlaps one of the other side, since the corpus marks a name and its label apart."""

    def touched(spans, others):
        return sum(any(a < d and c < b for c, d in others) for a, b in spans)

    sums = [(touched(found, gold), len(found), touched(gold, found), len(gold)) for found, gold in pairs]
    report(name, *map(sum, zip(*sums, strict=True)))


def read(data, name):
    with gzip.open(data / "recipes" / f"chemrxn-{name}.jsonl.gz") as lines:
        for row in map(json.loads, lines):
            # The corpus has spaces around the hyphens of some words. Offsets must stay as they are.
            text = re.sub(r"(?<=\w) - (?=\w)", "---", row["text"])
            yield row, [c for rmrs in chemlore.extract_text(text).semantics for c in conversions(rmrs, text)]


def chemrxn(data, split):
    overlap(
        "products",
        [
            (
                {span for c in found if c.polarity != "negated" for span in c.products},
                {(a, b) for a, b, _ in row["entities"]},
            )
            for row, found in read(data, f"prod-{split}")
        ],
    )
    rows = list(read(data, f"role-{split}"))
    for role, spans in ("Reactants", lambda c: c.reactants), ("Yield", lambda c: [value.span for value in c.yields]):
        overlap(
            role.lower(),
            [
                (
                    {span for c in found for span in spans(c)},
                    {(a, b) for reaction in row["reactions"] for a, b, kind in reaction if kind == role},
                )
                for row, found in rows
            ],
        )


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder that holds papers/ and recipes/")
    options.add_argument("--split", default="dev", choices=["dev", "test"], help="of ChemRxnExtractor's sentences")
    options.add_argument("--no-failures", action="store_true", help="skip the papers")
    given = options.parse_args()
    chemrxn(given.data, given.split)
    if not given.no_failures:
        failures(given.data)
