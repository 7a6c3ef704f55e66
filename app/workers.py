"""Runs one function over many documents, in this process, in several, or on a cluster."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from functools import partial
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any
from uuid import uuid4

lazy from pebble import ProcessExpired, ProcessPool

from chemlore.documents.errors import InputError
from chemlore.process import for_reading

_BYTES_A_PROCESS = 3_000_000  # less work than this does not repay starting a process and its JVM
_MOST_PROCESSES = 8  # each takes about a gigabyte
_AHEAD = 32  # items for each process
PATIENCE = 1800  # seconds for one item
_ONE_THREAD = Lock()  # a Dask worker may have several, and PDFium is not thread-safe


def processes_for(files: Sequence[Path]) -> int:
    work = sum(file.stat().st_size for file in files if file.is_file())
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, _MOST_PROCESSES, work // _BYTES_A_PROCESS))


def in_order[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[Result | InputError]:
    """Like `map`, reading only a little ahead. An item on which a worker dies or hangs gives an error, and no more."""
    if jobs == 1:
        yield from map(function, items)
        return
    # Forking after the JVM has started hangs. Pebble's workers leave Ctrl-C to the parent.
    pool = ProcessPool(jobs, initializer=for_reading, context=multiprocessing.get_context("spawn"))
    try:
        for item, future in _ahead(lambda item: pool.schedule(function, [item], timeout=PATIENCE), items, lambda: jobs):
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


def on_cluster[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], address: str
) -> Iterator[Result | InputError]:
    """`in_order` on a Dask scheduler's workers. What a lost worker held is done again by another."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(address, "a scheduler needs Dask: pip install 'chemlore[cluster]'") from None
    try:
        client: Any = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(address, f"no Dask scheduler answers here: {error}") from None
    with client:
        # Wrapped, since Dask would rebuild a named tuple's parts as if they were tasks.
        def submit(item: Item) -> Any:
            return client.submit(partial(_alone, function, item), key=f"chemlore-{uuid4().hex}")

        for item, future in _ahead(submit, items, lambda: len(client.nthreads()) or 1):
            try:
                yield future.result(timeout=PATIENCE)
            except TimeoutError:
                future.cancel()
                yield InputError(item, f"still not read after {PATIENCE} s, so it was left out")
            except KilledWorker:
                yield InputError(item, "every worker that tried to read it died, perhaps for lack of memory")
            except CancelledError:
                raise InputError(
                    address, "the scheduler was lost; what was read is stored, so run this again"
                ) from None


def _alone[Item, Result](function: Callable[[Item], Result], item: Item) -> Result:
    with _ONE_THREAD:
        return function(item)


def _ahead[Item](
    submit: Callable[[Item], Any], items: Iterable[Item], workers: Callable[[], int]
) -> Iterator[tuple[Item, Any]]:
    """Each item with its future, in order, with enough more submitted to keep the workers busy."""
    remaining, pending = iter(items), deque[tuple[Item, Any]]()
    while True:
        pending += ((item, submit(item)) for item in islice(remaining, max(0, _AHEAD * workers() - len(pending))))
        if not pending:
            return
        yield pending.popleft()
