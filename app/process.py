"""Settings for a process that is chemlore's own. A program that imports chemlore keeps its own."""

import gc
import os


def spare_the_collector() -> None:
    """We make few cycles, and a full collection walks all of JAX. JPype asks for one whenever Java collects."""
    gc.set_threshold(200_000, 10, 10)
    if _freeze not in gc.callbacks:
        gc.callbacks.append(_freeze)


def _freeze(phase: str, info: dict[str, int]) -> None:
    if phase == "stop" and info["generation"] == 2:
        gc.freeze()


def for_reading() -> None:
    """Before JAX starts. A document's arrays are too small for its threads, which would only wait on each other."""
    spare_the_collector()
    os.environ.setdefault("PJRT_NPROC", "1")
