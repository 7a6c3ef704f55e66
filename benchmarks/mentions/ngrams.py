"""Train the shipped 4-gram recogniser, and print its exact-span precision and recall over the prior."""

import argparse
import gzip
import json
import math
from collections import Counter
from pathlib import Path

from chemlore.chemistry.ngram_mentions import find_by_ngrams
from chemlore.chemistry.ngrams import NgramModel, log_ratios, normalise
from chemlore.documents.characters import fold
from chemlore.documents.plain import read_plain
from chemlore.documents.segments import sentences, tokens

WEIGHTS = Path(__file__).parents[2] / "chemistry/data/ngrams.npz"
FREQUENT = 3  # documents; a word seen in so many is judged by its record, not by its spelling
NGRAM_SCALE = 6  # naive Bayes counts overlapping grams as independent, so its log odds run about this much too large


def read(data, *names):
    for name in names:
        with gzip.open(data / "entities" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)


def tokenised(row):
    text = fold(row["text"])
    blocks = read_plain(row["text"]).blocks
    return text, [tokens(text, *sentence) for start, end, _ in blocks for sentence in sentences(text, start, end)]


def train(rows):
    seen, following = (Counter(), Counter()), (Counter(), Counter())  # English, then chemical
    for row in rows:
        inside = bytearray(len(row["text"]))
        for start, end, _ in row["entities"]:
            inside[start:end] = b"\1" * (end - start)
        text, spans = tokenised(row)
        words = set()
        for sentence in spans:
            for (start, end), after in zip(sentence, [*sentence[1:], None], strict=True):
                if len(marks := set(inside[start:end])) == 1 and any(map(str.isalpha, text[start:end])):
                    words.add((kind := marks.pop(), normalise(text[start:end])))
                    following[kind][after.of(text).lower() if after else ""] += 1
        for kind, word in words:
            seen[kind][word] += 1
    english, chemical = seen
    model = NgramModel.from_word_lists(
        (word for word in chemical if chemical[word] >= english[word]),
        (word for word in english if english[word] > chemical[word]),
    )
    model.words = {
        word: 8 + NGRAM_SCALE * math.log((chemical[word] + 0.2) / (english[word] + 0.2))
        for word, count in sorted((chemical + english).items())
        if count >= FREQUENT
    }
    context = log_ratios(following[1], following[0], smoothing=5)
    model.following = {word: ratio for word, ratio in context.items() if following[0][word] + following[1][word] >= 30}
    return model


def score(model, rows, log_gamma):
    right = found = wanted = 0
    for row in rows:
        text, spans = tokenised(row)
        gold = {(start, end) for start, end, _ in row["entities"]}
        mentions = {mention for sentence in spans for mention in find_by_ngrams(text, sentence, model, log_gamma)}
        right, found, wanted = right + len(gold & mentions), found + len(mentions), wanted + len(gold)
    return 100 * right / found, 100 * right / wanted


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds entities/chemdner-train.jsonl.gz and the rest")
    data = parser.parse_args().data
    model = train(read(data, "chemdner-train", "chemdner-dev", "weave-train", "weave-dev", "bc5cdr-traindev"))
    model.save(WEIGHTS)
    print("| log γ | Abstracts P | R | Patent examples P | R |\n|---|---|---|---|---|")
    for log_gamma in -2, -5, -8, -11, -14:
        figures = (f for name in ("chemdner-test", "weave-test") for f in score(model, read(data, name), log_gamma))
        print(f"| {log_gamma} | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |")
