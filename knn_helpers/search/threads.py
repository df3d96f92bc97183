"""Share a large job among the processor's cores. NumPy and SciPy let threads run side by side."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Share = TypeVar("Share")
Result = TypeVar("Result")
MOST_THREADS = 8  # each holds a chunk in memory


def available() -> int:
    """As many as NumPy's matrix products may use, so a server's OMP_NUM_THREADS limits us too."""
    try:
        allowed = [library.num_threads for library in _matrix_libraries().lib_controllers]
    except UnicodeError:  # threadpoolctl cannot read a Chinese folder name in an ASCII locale
        return 1
    return min(MOST_THREADS, os.cpu_count() or 1, *allowed)


def side_by_side(work: Callable[[Share], Result], shares: Sequence[Share]) -> list[Result]:
    """The work done on every share, each in a thread of its own."""
    if len(shares) == 1:
        return [work(shares[0])]
    # Our threads take the place of NumPy's own, or the two would fight over the cores.
    with _matrix_libraries().limit(limits=1), ThreadPoolExecutor(len(shares)) as pool:
        return list(pool.map(work, shares))


@cache
def _matrix_libraries() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
