"""Read, compare and quote what a learner's code gave, in whatever style it was written."""

import math
import reprlib
import traceback
from collections.abc import Iterator, MappingView
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

_short = reprlib.Repr()
_short.maxlist = _short.maxtuple = _short.maxdict = 12
_short.maxstring = _short.maxother = 200


def plain(value: Any) -> Any:
    """NumPy and pandas things as ordinary lists and numbers."""
    if isinstance(value, pd.DataFrame | pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        value = np.asarray(value)
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Iterator | MappingView | range):
        value = list(islice(value, 10_000))  # type: ignore[arg-type]  # it may never end
    if isinstance(value, list | tuple):
        return (tuple if isinstance(value, tuple) else list)(map(plain, value))
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    return value


def same(first: Any, second: Any) -> bool:
    """Whether two plain values agree, but for rounding, and for lists against tuples."""
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(same, first, second))
    if isinstance(first, int | float) and isinstance(second, int | float):
        both_nan = first != first and second != second
        return both_nan or math.isclose(first, second, rel_tol=1e-6, abs_tol=1e-7)
    return type(first) is type(second) and (first == second) is True


def show(value: Any) -> str:
    """A short quotation of a value."""
    return _short.repr(_rounded(plain(value)))


def _rounded(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_rounded, value))
    if isinstance(value, float) and math.isfinite(value):
        return int(value) if value.is_integer() else float(f"{value:.5g}")
    return value


def describe_error(error: BaseException, own_file: str | None = None) -> str:
    """The error, after the lines of the learner's own code that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    # Each cell is a "file" of its own, named like the one that holds the checked function.
    lines = [
        f"In {frame.name}, line {frame.lineno} of its cell:  {frame.line}"
        for frame in frames
        if own_file and Path(frame.filename).parent == Path(own_file).parent
    ]
    summary = traceback.format_exception_only(error)[-1].strip()
    return "\n".join([*dict.fromkeys(lines), summary[:400]])
