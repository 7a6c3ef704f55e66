"""Shows how the time to read repetitive text grows, and what refusing oversized input costs.

python benchmarks/speed/repetition.py
"""

import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import chemlore

UNITS = ["a", "1", "(", "[", "()", "1,", "1-", "\n", ". ", "a-", "CH2", "C11", "°C ", "methyl", "2-methyl-"]
UNITS += ["benzene, ", "phenol (PhOH) ", "ethanol (1 g) ", "3a, ", "[1] ", "not ", "of the ", "was added and "]
UNITS += ["to give ", "mp 120 °C, ", "IR 1700, ", "δ 7.2 (d, ", "1H NMR ", "HRMS calcd for ", "C, 5.1; ", "5% and "]
CAPPED = """import resource, chemlore.cli
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
chemlore.cli.main()"""


def seconds(unit, length):
    start = time.process_time()
    chemlore.extract_text(unit * (length // len(unit)))
    return time.process_time() - start


def oversized(folder):
    with (folder / "large.pdf").open("wb") as file:
        file.truncate(600_000_000)
    with zipfile.ZipFile(folder / "swollen.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", b"a" * 300_000_000)
    (folder / "deep.xml").write_text("<article>" + "<p>" * 100_000 + "</p>" * 100_000 + "</article>")
    (folder / "deep.html").write_text("<div>" * 100_000 + "text")
    (folder / "long.txt").write_text("a " * 11_000_000)
    yield from (["extract", file, "--jobs", "1"] for file in sorted(folder.iterdir()))
    yield ["name", "methyl" * 10_000]


for unit in UNITS:
    short = min(seconds(unit, 20_000), seconds(unit, 20_000))
    print(f"{unit!r:24} four times as long takes {seconds(unit, 80_000) / short:4.1f} times as long", flush=True)
with tempfile.TemporaryDirectory() as scratch:
    for arguments in oversized(Path(scratch)):
        start = time.perf_counter()
        done = subprocess.run([sys.executable, "-c", CAPPED, *arguments], capture_output=True, text=True, timeout=20)
        said = (done.stderr or done.stdout).strip()[-90:]
        print(f"status {done.returncode} in {time.perf_counter() - start:.1f} s, within 1 GB: {said}")
