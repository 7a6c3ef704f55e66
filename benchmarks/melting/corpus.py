"""The melting-point tables, and the options that every script here takes."""

import argparse
import csv
import gzip
import zlib
from pathlib import Path
from typing import NamedTuple

SOURCES = ("ons", "ochem_enamine", "patents")


class Measurement(NamedTuple):
    smiles: str
    tm_c: float


def read(data, *names):
    rows = []
    for name in names:
        with gzip.open(data / "melting" / f"{name}.csv.gz", "rt", encoding="utf-8") as table:
            rows += [Measurement(row["smiles"], float(row["tm_c"])) for row in csv.DictReader(table)]
    return rows


def hold_out(rows, one_in):
    """(kept, held out), by a hash of the SMILES: a molecule falls on the same side in every experiment."""
    held = [zlib.crc32(row.smiles.encode()) % one_in == 0 for row in rows]
    return tuple([row for row, out in zip(rows, held, strict=True) if out == side] for side in (False, True))


def options(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds melting/ons_train.csv.gz and the rest")
    parser.add_argument("--runs", type=Path, default=Path("benchmarks/runs"), help="checkpoints and finished runs")
    return parser
