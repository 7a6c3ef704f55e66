"""Runs one function over many documents, in this process or several."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from itertools import islice
from pathlib import Path
from typing import TypeVar

from chemlore.documents.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

_BYTES_A_PROCESS = 3_000_000  # less work than this does not repay starting a process and its JVM
_MOST_PROCESSES = 8  # each takes about a gigabyte
_AHEAD = 32  # items for each process
PATIENCE = 1800  # seconds for one item


def processes_for(files: Sequence[Path]) -> int:
    work = sum(file.stat().st_size for file in files if file.is_file())
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, _MOST_PROCESSES, work // _BYTES_A_PROCESS))


def in_order(function: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result | InputError]:
    """Like `map`, reading only a little ahead. An item on which a worker dies or hangs gives an error, and no more."""
    if jobs == 1:
        yield from map(function, items)
        return
    from pebble import ProcessExpired, ProcessPool

    # Forking after the JVM has started hangs. Pebble's workers leave Ctrl-C to the parent.
    pool, remaining = ProcessPool(jobs, context=multiprocessing.get_context("spawn")), iter(items)
    pending: deque[tuple[Item, Future[Result]]] = deque()
    try:
        while True:
            ahead = islice(remaining, _AHEAD * jobs - len(pending))
            pending += ((item, pool.schedule(function, [item], timeout=PATIENCE)) for item in ahead)
            if not pending:
                return
            item, future = pending.popleft()
            try:
                yield future.result()
            except TimeoutError:
                yield InputError(item, f"still not read after {PATIENCE} s, so it was left out")
            except ProcessExpired as error:
                yield InputError(
                    item, f"the process reading it died (status {error.exitcode}), perhaps for lack of memory"
                )
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()
