"""Train the shipped classifier of zones and citations, and print its macro-F1 on the development and test splits."""

import argparse
import gzip
import json
import re
import sys
from collections import Counter
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
from flax import nnx

from chemlore.documents.references import citations_in
from chemlore.documents.sections import role_of
from chemlore.nn.classifier import CITATION, Classifier, Sentence, windows
from chemlore.nn.discourse_network import SENTENCES, TASKS, DiscourseNetwork
from chemlore.nn.text_training import TextBatch, fit_text, save_text_model
from chemlore.nn.training import MuonSchedule
from chemlore.nn.words import WordTable

WEIGHTS = Path(__file__).parents[2] / "nn/weights/discourse.npz"
ZONES = dict(zip(("AIM", "BKG", "OWN", "OTH", "BAS", "CTR", "TXT"), TASKS["zone"], strict=True))
# Materials science is the nearest that there is to chemistry. Its finer labels fall within these zones.
MATERIALS = {
    "Background_PriorWork": "other",
    "Background": "background",
    "Motivation": "aim",
    "Results": "own",
    "Experiment": "own",
    "Conclusion": "own",
}
STANCES = {"Uses": "uses", "CompareOrContrast": "contrasts", "Extends": "builds on"}
CORPORA = {
    "az": ("zone", lambda labels: ZONES[labels[0]]),
    "mulms_az": ("zone", lambda labels: next((zone for name, zone in MATERIALS.items() if name in labels), None)),
    "scicite": ("function", lambda labels: labels[0]),
    "acl_arc": ("stance", lambda labels: STANCES.get(labels[0], "cites")),
}


def masked(row):
    text = row["text"]
    for start, end in reversed(
        [(s["start"], s["end"]) for s in row["spans"]] or list(citations_in(text, 0, len(text)))
    ):
        text = f"{text[:start]} {CITATION} {text[end:]}"
    return text


def read(data, corpus, split):
    """Documents, each a list of (sentence, label)."""
    with gzip.open(data / "discourse" / f"{corpus}.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if row["split"] == split]
    for _, members in groupby(rows, lambda row: row["doc"] or row["id"]):
        sections, found = [list(group) for _, group in groupby(members, lambda row: row["section"])], []
        for section in sections:
            heading = re.sub("(?i)^experiments?|^evaluation", "results", section[0]["section"] or "")
            for number, row in enumerate(section):
                place = len(found) / sum(map(len, sections))
                found.append(
                    (
                        Sentence(masked(row), place, number / len(section), role_of(heading)),
                        CORPORA[corpus][1](row["labels"]),
                    )
                )
        yield found


def epoch(corpora, random):
    batches = []
    for corpus, documents in corpora.items():
        task = list(TASKS).index(name := CORPORA[corpus][0])
        pairs = [pair for index in random.permutation(len(documents)) for pair in documents[index]]
        counts = Counter(label for _, label in pairs if label)
        # Rare labels count for more, since the score is an average over labels.
        weight = {
            label: (counts.total() / len(counts) / count) ** 0.6 * (0.3 if corpus == "mulms_az" else 1)
            for label, count in counts.items()
        }
        remaining = iter(pairs)
        for words, numbers, places, size in windows([sentence for sentence, _ in pairs]):
            labels, weights = (
                np.full((len(TASKS), SENTENCES), -1, np.int32),
                np.zeros((len(TASKS), SENTENCES), np.float32),
            )
            for index, (_, label) in zip(range(size), remaining, strict=False):
                if label:
                    labels[task, index], weights[task, index] = TASKS[name].index(label), weight[label]
            batches.append(TextBatch(words, (numbers, places, labels, weights)))
    return [batches[index] for index in random.permutation(len(batches))]


def macro_f1(classifier, corpus, documents):
    task = CORPORA[corpus][0]
    pairs = [
        (label, found[task])
        for d in documents
        for (_, label), found in zip(d, classifier.classify([s for s, _ in d]), strict=True)
    ]
    both, either = Counter(a for a, b in pairs if a == b), Counter(label for pair in pairs for label in pair)
    return 100 * np.mean([2 * both[label] / max(either[label], 1) for label in TASKS[task]])


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder that holds discourse/az.jsonl.gz and the rest")
    options.add_argument("--checkpoint", type=Path, default=Path("benchmarks/runs/discourse.npz"))
    options.add_argument("--test", action="store_true", help="also score the test splits")
    given = options.parse_args()
    network, table = DiscourseNetwork(rngs=nnx.Rngs(0)), WordTable.untrained(16)
    batches = partial(epoch, {corpus: list(read(given.data, corpus, "train")) for corpus in CORPORA})

    def report(split):
        classifier = Classifier(network, WordTable(table.rows))
        print(
            split,
            *(f"{c} {macro_f1(classifier, c, read(given.data, c, split)):.1f}" for c in ("az", "scicite", "acl_arc")),
            file=sys.stderr,
        )

    schedule = MuonSchedule(epochs=4, learning_rate=0.002, weight_decay=0.3)
    fit_text(network, table, batches, schedule, checkpoint=given.checkpoint, on_epoch=lambda *_: report("dev"))
    save_text_model(WEIGHTS, network, table, {})
    if given.test:
        report("test")
