"""Share a large job among the processor's cores. NumPy and SciPy let threads run side by side."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from threading import Lock
from typing import Any

MOST_THREADS = min(8, os.cpu_count() or 1)  # each holds a batch in memory
_taken = Lock()
HAS_THREADS = find_spec("threadpoolctl") is not None  # Python in a browser has neither


def available() -> int:
    """As many as NumPy's matrix products may use, so a server's OMP_NUM_THREADS limits us too."""
    if not HAS_THREADS:
        return 1
    try:
        allowed = [library.num_threads for library in _matrix_libraries().lib_controllers]
    except UnicodeError:  # threadpoolctl cannot read a Chinese folder name in an ASCII locale
        return 1
    return min([MOST_THREADS, *allowed])


@contextmanager
def take_cores() -> Iterator[int]:
    """Keep NumPy's own threads idle for a while, or they would fight ours. Gives how many cores."""
    # The limit is the whole program's. If another search holds it, the cores are busy anyway.
    if (cores := available()) == 1 or not _taken.acquire(blocking=False):
        yield 1
        return
    try:
        with _matrix_libraries().limit(limits=1):
            yield cores
    finally:
        _taken.release()


@cache
def _matrix_libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
