"""Runs one function over many documents, in this process or several."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_BYTES_A_PROCESS = 3_000_000  # less work than this does not repay starting a process and its JVM
_MOST_PROCESSES = 8  # each takes about half a gigabyte
_CHUNK = 8


def processes_for(files: Sequence[Path]) -> int:
    work = sum(file.stat().st_size for file in files if file.is_file())
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, _MOST_PROCESSES, work // _BYTES_A_PROCESS))


def in_order(function: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    """Like `map`, reading only a little ahead."""
    if jobs == 1:
        yield from map(function, items)
        return
    # Forking after the JVM has started hangs. Ctrl-C is for the parent alone to answer.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    pending: deque[Future[list[Result]]] = deque()
    remaining = iter(items)
    try:
        while True:
            while len(pending) < 4 * jobs and (chunk := list(islice(remaining, _CHUNK))):
                pending.append(pool.submit(_apply, function, chunk))
            if not pending:
                return
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _apply(function: Callable[[Item], Result], chunk: list[Item]) -> list[Result]:
    return [function(item) for item in chunk]
