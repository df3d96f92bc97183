"""Do long work a little at a time: on every core, in little memory, and easy to stop."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..support.checks import Floats
from ..support.display import Progress

Result = TypeVar("Result")

BATCH_SECONDS = 0.2  # progress is shown, and an interrupt is noticed, between batches
MOST_GROWTH = 16  # a very short batch says little about a long one


def run(
    work: Callable[[Floats], Result], queries: Floats, cores: int, safe_size: int, largest_size: int
) -> list[Result]:
    """The work done on one batch of queries after another, each sized by the last one's time.

    `safe_size` is a batch that cannot take long, and `largest_size` is what memory allows.
    """
    if cores == 1 and len(queries) <= min(safe_size, largest_size):
        return [work(queries)]
    results: list[Result] = []
    done, size = 0, min(safe_size, 16 + len(queries) // (MOST_GROWTH * cores))
    pool = ThreadPoolExecutor(cores)
    try:
        with Progress("Finding neighbours") as progress:
            while done < len(queries):
                size = max(1, min(size, largest_size))
                this_round, began = queries[done : done + cores * size], time.perf_counter()
                results += pool.map(work, np.array_split(this_round, min(cores, len(this_round))))
                done += len(this_round)
                progress.show(done / len(queries))
                size = int(size * min(MOST_GROWTH, BATCH_SECONDS / (time.perf_counter() - began)))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # an interrupt waits for no batch
    return results


def in_pieces(work: Callable[..., NDArray[Any]], step: int, *arrays: NDArray[Any]) -> NDArray[Any]:
    """The work done on `step` rows of the arrays at a time, and put together again."""
    step = max(1, step)
    if len(arrays[0]) <= step:
        return work(*arrays)
    starts = range(0, len(arrays[0]), step)
    return np.concatenate([work(*(each[i : i + step] for each in arrays)) for i in starts])
