"""Times ingestion beside its peers, on one and two processes, and as the library or a document grows.

python benchmarks/speed/ingesting.py DATA WORK [peers start jobs growth thesis]

WORK is left with the libraries `tenth` and `whole`, for asking.py. The peers need a JDK, and Debian's
liboscar4-java and libchemicaltagger-java.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

CHEMLORE = [sys.executable, "-m", "chemlore"]
_PEERS = "chemicalTagger oscar4-*[a-z] opsin-core opennlp-tools maxent antlr4-runtime xom jaxen automaton jregex guava"
_THEIR_NEEDS = "commons-io commons-lang commons-math "
_THEIR_NEEDS += "log4j-api log4j-core log4j-over-slf4j slf4j-api slf4j-nop stax2-api woodstox-core"
JARS = os.pathsep.join(
    str(jar) for name in f"{_PEERS} {_THEIR_NEEDS}".split() for jar in Path("/usr/share/java").glob(f"{name}.jar")
)
DATA, WORK = (Path(folder).resolve() for folder in sys.argv[1:3])


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # of the largest process


def cost(*command):
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024)


def least(*command):
    return min(cost(*command) for _ in range(5))


def texts(*files):
    return [
        json.loads(line)["text"] for file in files for line in gzip.decompress((DATA / file).read_bytes()).splitlines()
    ]


def corpus(name, rows):
    (path := WORK / f"{name}.jsonl").write_text(
        "".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(rows))
    )
    return path


def ingest(name, *paths, jobs=1):
    shutil.rmtree(WORK / name, ignore_errors=True)
    return cost(*CHEMLORE, "ingest", *paths, "--jobs", jobs, "--library", WORK / name)


def peer(name, rows):
    (path := WORK / "lines.txt").write_text("".join(" ".join(text.split()) + "\n" for text in rows))
    subprocess.run(
        ["javac", "-cp", JARS, "-proc:none", "-d", WORK, Path(__file__).with_name("Peers.java")],
        check=True,
        capture_output=True,
    )
    return cost("java", "-cp", f"{WORK}{os.pathsep}{JARS}", "Peers", name, path)


def papers():
    return sorted(file for folder in (DATA / "papers").iterdir() if folder.is_dir() for file in folder.iterdir())


def paragraphs():
    return texts("recipes/uspto-structures.jsonl.gz", "recipes/uspto-names-train.jsonl.gz")


def peers():
    rows = paragraphs()[5000:6500]
    yield (
        "ingest: times faster than ChemicalTagger",
        peer("tagger", rows).cpu / ingest("scratch", corpus("some", rows)).cpu,
    )
    rows = texts("entities/chemdner-test.jsonl.gz")
    ours = cost(*CHEMLORE, "extract", corpus("some", rows), "--only", "mentions", "--jobs", 1)
    yield "mentions: times faster than OSCAR4", peer("oscar", rows).cpu / ours.cpu


def start():
    paper = Path(__file__).parents[2] / "examples/chalcones.xml"
    yield (
        "one paper: CPU time over ChemicalTagger's start",
        ingest("scratch", paper).cpu / peer("tagger", ["Water was added."]).cpu,
    )
    bare = least(sys.executable, "-c", "import rdflib, pyoxigraph").wall
    yield "--help: time over importing rdflib and pyoxigraph", least(*CHEMLORE, "--help").wall / bare
    yield "query: the same", least(*CHEMLORE, "query", "papers", "--library", WORK / "scratch").wall / bare


def jobs():
    yield (
        "two processes: times faster than one",
        ingest("scratch", *papers()).wall / ingest("scratch", *papers(), jobs=2).wall,
    )


def growth():
    rows, paper = paragraphs(), Path(__file__).parents[2] / "examples/chalcones.xml"
    small = ingest("tenth", corpus("tenth", rows[::10]), *papers()[::10], jobs=2)
    large = ingest("whole", corpus("whole", rows), *papers(), jobs=2)
    yield "ten times the input: CPU time", large.cpu / small.cpu
    yield "ten times the input: memory", large.megabytes / small.megabytes
    yield "the largest process, MB", large.megabytes
    added = cost(*CHEMLORE, "ingest", paper, "--library", WORK / "whole")
    yield "one more paper: time over that in an empty library", added.wall / ingest("scratch", paper).wall


def thesis():
    rows = paragraphs()
    for count in 2, 300, 3000:
        (WORK / f"{count}.txt").write_text("\n\n".join(rows[:count]))
    empty, usual, long = (ingest("scratch", WORK / f"{count}.txt").cpu for count in (2, 300, 3000))
    yield "a document ten times as long: CPU time, less start-up", (long - empty) / (usual - empty)


WORK.mkdir(parents=True, exist_ok=True)
for part in sys.argv[3:] or ["peers", "start", "jobs", "growth", "thesis"]:
    for what, figure in globals()[part]():
        print(f"{what:60} {figure:8.2f}", flush=True)
