"""Train the shipped tagger and parser, and print their scores on the development sets."""

import argparse
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import treebanks
from flax import nnx

from chemlore.nn.parser import LONGEST, Parser, lemma_rule, pack
from chemlore.nn.syntax_network import ROW, SyntaxNetwork
from chemlore.nn.text_training import TextBatch, fit_text, save_text_model
from chemlore.nn.training import MuonSchedule
from chemlore.nn.words import WordTable

WEIGHTS = Path(__file__).parents[2] / "nn/weights/syntax.npz"
BATCH = 24 * ROW


def facts(word):
    rule = lemma_rule(word.form, word.lemma) if word.form.isalpha() and word.tag[:2] in {"VB", "NN"} else "0 "
    return word.tag, rule, word.relation


def epoch(sentences, random):
    """`sentences` are (words, [tags, rules, heads, relations])."""
    chosen = [sentences[index] for index in random.permutation(len(sentences))]
    starts = pack([len(words) for words, _ in chosen])
    size = (max(starts) // BATCH + 1) * BATCH
    forms, arrays = [""] * size, np.zeros((5, size), np.int32)
    arrays[3] = np.arange(size) % ROW
    for number, (start, (words, targets)) in enumerate(zip(starts, chosen, strict=True), 1):
        own = slice(start, start + len(words))
        forms[own], arrays[0, own], arrays[1:, own] = words, number, targets
        arrays[3, own] += start % ROW
    return [
        TextBatch(forms[i : i + BATCH], tuple(arrays[:, i : i + BATCH].reshape(5, -1, ROW)))
        for i in range(0, size, BATCH)
    ]


def score(parser, sentences):
    sentences = [sentence for sentence in sentences if len(sentence) <= LONGEST]
    trees = parser.parse([[word.form for word in sentence] for sentence in sentences])
    pairs = [pair for both in zip(sentences, trees, strict=True) for pair in zip(*both, strict=True)]
    tags = np.mean([gold.tag == found.tag for gold, found in pairs])
    labelled = np.mean([(g.head, g.relation) == (f.head, f.relation) for g, f in pairs if g.relation != "punct"])
    return f"tags {100 * tags:.1f}, labelled attachment {100 * labelled:.1f}"


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder that holds semantics/treebanks")
    options.add_argument("--checkpoint", type=Path, default=Path("benchmarks/runs/syntax.npz"))
    options.add_argument("--epochs", type=int, default=12)
    options.add_argument("--output", type=Path, default=WEIGHTS)
    given = options.parse_args()
    training = [
        s for name in ("craft-train", "ewt-train") for s in treebanks.read(given.data, name) if len(s) <= LONGEST
    ]
    columns = zip(*(facts(word) for sentence in training for word in sentence), strict=True)
    labels = {
        name: [value for value, count in Counter(column).most_common() if count >= 8]
        for name, column in zip(("tags", "rules", "relations"), columns, strict=True)
    }
    numbers = [{value: number for number, value in enumerate(values)} for values in labels.values()]

    def targets(word):
        tag, rule, relation = (known.get(value, 0) for known, value in zip(numbers, facts(word), strict=True))
        return tag, rule, word.head, relation

    examples = [([word.form for word in sentence], np.array(list(map(targets, sentence))).T) for sentence in training]
    network = SyntaxNetwork(**{name: len(values) for name, values in labels.items()}, rngs=nnx.Rngs(0))
    table = WordTable.untrained(16)

    def report(number, loss):
        if number % 4 == 0:
            parser = Parser(network, WordTable(table.rows), labels)
            for name in "craft-dev", "ewt-dev":
                print(number, f"{loss:.3f}", name, score(parser, treebanks.read(given.data, name)), file=sys.stderr)

    schedule = MuonSchedule(epochs=given.epochs, learning_rate=0.004, weight_decay=0.1)
    fit_text(network, table, partial(epoch, examples), schedule, checkpoint=given.checkpoint, on_epoch=report)
    save_text_model(given.output, network, table, labels)
