"""Read, compare and quote what a learner's code gave, in whatever style it was written."""

import linecache
import math
import reprlib
import traceback
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...support.checks import is_pandas
from ...support.errors import InputError
from ...support.language import Message
from .feedback import in_lines

_short = reprlib.Repr()
_short.maxlist = _short.maxtuple = _short.maxdict = 12
_short.maxstring = _short.maxother = 200


def plain(value: Any) -> Any:
    """NumPy and pandas things as ordinary lists and numbers."""
    if hasattr(type(value), "__array__") and not isinstance(value, np.generic):
        value = np.asarray(value)
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist()) if value.dtype == object else value.tolist()
    if isinstance(value, range):
        value = list(value[:10_000])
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
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(same(first[key], second[key]) for key in first)
    return type(first) is type(second) and (first == second) is True


def quote(value: Any) -> str:
    """A short quotation of a value."""
    if is_pandas(value, "Series"):  # not translated: a class
        return f"Series({quote(value.to_dict())})"
    if isinstance(value, Iterator):
        return f"<{type(value).__name__}>"
    if isinstance(value, dict):  # reprlib would sort it, and its order may be the point
        items = [f"{quote(key)}: {quote(item)}" for key, item in list(value.items())[:12]]
        return "{" + ", ".join(items + ["..."] * (len(value) > 12)) + "}"
    return _short.repr(rounded(plain(value), _to_seven_digits))


def rounded(value: Any, rounding: Callable[[float], float]) -> Any:
    """A plain value, with each of its decimals rounded."""
    if isinstance(value, list | tuple):
        return type(value)(rounded(item, rounding) for item in value)
    return rounding(value) if isinstance(value, float) and math.isfinite(value) else value


def _to_seven_digits(number: float) -> float:
    return int(number) if number.is_integer() else float(f"{number:.7g}")


def describe_error(error: BaseException, function: Any = None) -> str:
    """The error, after the lines of the learner's own code that led to it from `function`."""
    namespace = getattr(function, "__globals__", None)
    lines: list[str] = [
        Message(
            "In {function}, line {number} of its cell:  {code}",
            function=frame.f_code.co_name,
            number=number,
            code=linecache.getline(frame.f_code.co_filename, number).strip(),
        )
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is namespace and number
    ]
    if isinstance(error, InputError):
        lines += error._render_traceback_()
    elif not isinstance(error, KeyboardInterrupt):
        lines.append(traceback.format_exception_only(error)[-1].strip()[:400])
    return in_lines(dict.fromkeys(lines))
