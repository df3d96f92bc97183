"""Do long work a little at a time: on every core, in little memory, and easy to stop."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..support.checks import Floats
from ..support.display import Progress

Result = TypeVar("Result")

BATCH_SECONDS = 0.4  # the progress line moves on after each batch
MOST_GROWTH = 16  # a very short batch says little about a long one

_this_thread = threading.local()


class Sizes(NamedTuple):
    """Numbers of queries in a batch."""

    least: int  # fewer would take no less time
    safe: int  # so many cannot take long
    most: int  # what memory allows


def run(
    work: Callable[[Floats], Result], queries: Floats, cores: int, sizes: Sizes
) -> list[Result]:
    """The work done on one batch of queries after another, each sized by the last one's time.

    Other threads do the work while this one waits, so it is always free to hear an interrupt.
    """
    if cores == 1 and len(queries) <= min(sizes.safe, sizes.most):
        return [work(queries)]
    results: list[Result] = []
    # Start with a small share of the queries, so that the rest can learn from how that went.
    done, size = 0, min(sizes.safe, 16 + len(queries) // (MOST_GROWTH * cores))
    stop = threading.Event()
    pool = ThreadPoolExecutor(cores, initializer=lambda: setattr(_this_thread, "stop", stop))
    try:
        with Progress("Finding neighbours") as progress:
            while done < len(queries):
                size = max(1, min(max(size, sizes.least), sizes.most))
                some, began = queries[done : done + cores * size], time.perf_counter()
                batches = np.array_split(some, min(cores, len(some)))
                if cores == 1:
                    results.append(work(some))
                else:
                    running = [pool.submit(work, batch) for batch in batches]
                    while wait(running, timeout=0.25).not_done:
                        progress.show(done / len(queries))
                    results += [batch.result() for batch in running]
                done += len(some)
                progress.show(done / len(queries))
                size = int(
                    size * min(MOST_GROWTH, BATCH_SECONDS / (time.perf_counter() - began + 1e-9))
                )
    finally:
        stop.set()
        pool.shutdown(wait=False)
    return results


def pieces(array: NDArray[Any], step: int) -> Iterator[NDArray[Any]]:
    """The array, `step` rows at a time. A thread whose job was interrupted stops here."""
    step, stop = max(1, step), getattr(_this_thread, "stop", None)
    for start in range(0, len(array), step):
        if stop and stop.is_set():
            raise CancelledError
        yield array[start : start + step]


def in_pieces(work: Callable[..., NDArray[Any]], step: int, *arrays: NDArray[Any]) -> NDArray[Any]:
    """The work done on `step` rows of the arrays at a time, and put together again."""
    results = list(map(work, *(pieces(array, step) for array in arrays)))
    return results[0] if len(results) == 1 else np.concatenate(results)
