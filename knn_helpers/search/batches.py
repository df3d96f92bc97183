"""Do long work a little at a time: on every core, in little memory, and easy to stop."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..support.checks import Floats
from ..support.display import Progress
from ..support.language import tr

T = TypeVar("T")

BATCH_SECONDS = 0.4  # the progress line moves on after each batch
MOST_GROWTH = 16  # a very short batch says little about a long one

_this_thread = threading.local()


def run(
    work: Callable[[Floats], T], queries: Floats, cores: int, safe: int, least: int, most: int
) -> list[T]:
    """The work done on one batch of queries after another, each sized by the last one's time.

    `safe` queries cannot take long, fewer than `least` take no less time, and memory allows `most`.
    With several cores, other threads do the work, and this one is free to hear an interrupt.
    """
    if cores == 1 and len(queries) <= min(safe, most):
        return [work(queries)]
    outcomes: list[T] = []
    done, size = 0, min(safe, len(queries))
    stop = threading.Event()
    pool = ThreadPoolExecutor(cores, initializer=lambda: setattr(_this_thread, "stop", stop))
    try:
        with Progress(tr("Finding neighbours")) as progress:
            while done < len(queries):
                size = max(1, min(max(size, least), most))
                some, began = queries[done : done + cores * size], time.perf_counter()
                if cores == 1:
                    outcomes.append(work(some))
                else:
                    batches = np.array_split(some, min(cores, len(some)))
                    running = [pool.submit(work, batch) for batch in batches]
                    while wait(running, timeout=0.25).not_done:
                        progress.show(done / len(queries))
                    outcomes += [batch.result() for batch in running]
                done += len(some)
                progress.show(done / len(queries))
                seconds = max(time.perf_counter() - began, BATCH_SECONDS / MOST_GROWTH)
                size = int(size * BATCH_SECONDS / seconds)
    finally:
        stop.set()
        pool.shutdown(wait=False)
    return outcomes


def pieces(array: NDArray[Any], step: int) -> Iterator[NDArray[Any]]:
    """The array, `step` rows at a time. A thread whose job was interrupted stops here."""
    step, stop = max(1, step), getattr(_this_thread, "stop", None)
    for start in range(0, len(array), step):
        if stop and stop.is_set():
            raise CancelledError
        yield array[start : start + step]


def in_pieces(work: Callable[..., NDArray[Any]], step: int, *arrays: NDArray[Any]) -> NDArray[Any]:
    """The work done on `step` rows of the arrays at a time, and put together again."""
    outcomes = list(map(work, *(pieces(array, step) for array in arrays)))
    return outcomes[0] if len(outcomes) == 1 else np.concatenate(outcomes)
