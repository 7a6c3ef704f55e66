"""Train the shipped mention tagger, and print its exact-span scores on the documents that are held out of training."""

import argparse
import re
import sys
from functools import partial
from pathlib import Path

import numpy as np
from flax import nnx
from ngrams import read

from chemlore.chemistry import lexicon
from chemlore.documents.characters import fold
from chemlore.nn import mention_network as net
from chemlore.nn.mention_tagger import MentionTagger, windows
from chemlore.nn.text_training import TextBatch, fit_text, save_text_model
from chemlore.nn.training import MuonSchedule
from chemlore.nn.words import WordTable

WEIGHTS = Path(__file__).parents[2] / "nn/weights/mentions.npz"
BATCH = 4096  # pieces
GAP = 8  # of padding between texts


def folded(text):
    return "\n".join(map(fold, text.split("\n")))


def word_lists():
    """Whole names of drugs, whole PubChem synonyms, and the words that several synonyms are made of."""
    seen, repeated = set(), set()
    synonyms = {name for entry in lexicon.entries() for name in entry.synonyms}
    for name in synonyms:
        for word in re.findall("[a-z]{4,}", name):
            (repeated if word in seen else seen).add(word)
    return (filter(str.isalpha, names) for names in (lexicon.drugs(), synonyms, repeated))


def labelled(row, convention):
    """Windows, each with its tags and types. A name whose ends fall inside a piece takes the whole piece."""
    for window in windows(folded(row["text"])):
        tags, types = np.zeros(len(window.words), np.int32), np.full(len(window.words), -1, np.int32)
        for start, end, kind in row["entities"]:
            first, stop = window.spans[:, 1].searchsorted(start, "right"), window.spans[:, 0].searchsorted(end)
            if first < stop and not tags[first:stop].any():
                tags[first:stop] = (
                    [net.BEGIN, *[net.INSIDE] * (stop - first - 2), net.END] if stop - first > 1 else net.SINGLE
                )
                types[first:stop] = net.TYPES.index(kind) if kind in net.TYPES else -1
        yield window.words, window.gaps, window.uses, np.full(len(tags), convention, np.int32), tags, types


def renamed(row, names, random):
    """The text with some of its names changed for others of their type, each throughout, to teach more names."""
    text, pieces, entities, done, shift, changes = row["text"], [], [], 0, 0, {}
    for start, end, kind in sorted(row["entities"]):
        if start < done:
            continue
        old = text[start:end]
        if old not in changes:
            changes[old] = (
                names[kind][random.integers(len(names[kind]))] if kind in names and random.random() < 0.5 else old
            )
        new = changes[old][0].upper() + changes[old][1:] if old[0].isupper() else changes[old]
        pieces += [text[done:start], new]
        entities.append((start + shift, start + shift + len(new), kind))
        done, shift = end, shift + len(new) - len(old)
    return {"text": "".join([*pieces, text[done:]]), "entities": entities}


def spare_names():
    preferred = sorted(
        {name for entry in lexicon.entries() for name in entry.synonyms[1:2] if 5 < len(name) < 70 and ";" not in name}
    )
    drugs = [name for name, smiles in lexicon.drugs().items() if smiles and name.isalpha()]
    trivial = [name for name in preferred if re.fullmatch(r"[a-z]{6,14}(?: acid| [a-z])?", name)]
    return {"TRIVIAL": drugs + trivial, "SYSTEMATIC": [name for name in preferred if re.search(r"\d-[a-z]", name)]}


def epoch(abstracts, fixed, names, random):
    """`fixed` is (windows, the share of them that an epoch takes) for each corpus."""
    chosen = [window for windows_, share in fixed for window in windows_ if random.random() < share]
    for row, plain in abstracts:
        chosen += labelled(renamed(row, names, random), 0) if row["entities"] and random.random() < 0.4 else plain
    batches, filling = [], []
    for index in random.permutation(len(chosen)):
        words, *arrays = chosen[index]
        batch = next((batch for batch in filling if len(batch.words) + len(words) <= BATCH), None)
        if batch is None:
            batch = TextBatch([], tuple(np.zeros(BATCH, np.int32) for _ in arrays))
            batch.arrays[1][:] = BATCH - 1
            batches.append(batch)
            filling = [*filling[-4:], batch]
        start = len(batch.words)
        for target, array in zip(batch.arrays, arrays, strict=True):
            target[start : start + len(words)] = array
        batch.arrays[1][start : start + len(words)] += start
        batch.words.extend([*words, *[""] * GAP])
    return [TextBatch((words + [""] * BATCH)[:BATCH], arrays) for words, arrays in batches]


def score(tag, rows):
    gold = {(i, start, end) for i, row in enumerate(rows) for start, end, _ in row["entities"]}
    found = {(i, *mention[:2]) for i, row in enumerate(rows) for mention in tag(folded(row["text"]))}
    right = 100 * len(gold & found)
    return f"P {right / max(len(found), 1):.1f} R {right / len(gold):.1f} F {2 * right / (len(gold) + len(found)):.1f}"


def split(data):
    """(training, held out) for abstracts, then for patents."""
    abstracts, patents = (list(read(data, f"{name}-train", f"{name}-dev")) for name in ("chemdner", "weave"))
    return (abstracts[:-600], abstracts[-600:]), (patents[:-8], patents[-8:])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds entities/chemdner-train.jsonl.gz and the rest")
    parser.add_argument("--checkpoint", type=Path, default=Path("benchmarks/runs/mentions.npz"))
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    given = parser.parse_args()
    (abstracts, held_abstracts), (patents, held_patents) = split(given.data)
    fixed = [
        ([window for row in patents for window in labelled(row, 0)], 0.9),
        ([window for row in read(given.data, "bc5cdr-traindev") for window in labelled(row, 1)], 1),
    ]
    batches = partial(epoch, [(row, list(labelled(row, 0))) for row in abstracts], fixed, spare_names())
    network, table = net.MentionNetwork(rngs=nnx.Rngs(0)), WordTable.untrained(17, word_lists())

    def report(number, loss):
        if number % 5 == 0:
            tag = MentionTagger(network, WordTable(table.rows, table.listed)).tag
            print(number, f"{loss:.4f}", score(tag, held_abstracts), "|", score(tag, held_patents), file=sys.stderr)

    schedule = MuonSchedule(epochs=given.epochs, learning_rate=0.003, weight_decay=0.1)
    fit_text(network, table, batches, schedule, checkpoint=given.checkpoint, on_epoch=report)
    save_text_model(given.output, network, table, {})
