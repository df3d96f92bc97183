"""Run a learner's function safely, and look at how it is written."""

import copy
import dis
import inspect
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .values import plain, same

Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments of one call


@dataclass
class Outcome:
    """What one call returned, or else the error that stopped it."""

    value: Any = None
    error: BaseException | None = None

    def like(self, other: "Outcome") -> bool:
        return type(self.error) is type(other.error) and same(self.value, other.value)


def run(function: Function, case: Case, read: Function = plain) -> Outcome:
    """Call with NumPy arrays. A function written for lists or for pandas gets those instead."""
    first = _call(function, [_as_array(value) for value in case], read)
    # pandas lines up almost any shapes, so it would hide an error that was not about style.
    for style, signs in (copy.deepcopy, Exception), (_as_pandas, AttributeError):
        if isinstance(first.error, signs):
            outcome = _call(function, [style(value) for value in case], read)
            if outcome.error is None:
                return outcome
    return first


def _call(function: Function, arguments: list[Any], read: Function) -> Outcome:
    try:
        with warnings.catch_warnings(action="ignore"):
            return Outcome(read(function(*arguments)))
    except KeyboardInterrupt:  # the way out of an endless loop
        raise
    except BaseException as error:
        return Outcome(error=error)


def _as_array(value: Any) -> Any:
    """Always a new array, so a function that changes its arguments spoils nothing."""
    return np.array(value) if isinstance(value, list) else value


def _as_pandas(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    return pd.DataFrame(value) if np.ndim(value) == 2 else pd.Series(value)


def is_blank(function: Function) -> bool:
    """Whether the body is nothing but `...`, `pass` or `return ...`."""
    if not inspect.isfunction(function) or function.__code__.co_names:
        return False
    if function.__code__.co_nlocals > len(inspect.signature(function).parameters):
        return False  # there is more code below the `return ...`
    steps = [
        step for step in dis.get_instructions(function) if step.opname not in ("RESUME", "NOP")
    ]
    return len(steps) <= 2 and all(step.argval in (None, ...) for step in steps)


def unused_arguments(function: Function) -> list[str]:
    """Arguments that are never read: the sign of a variable from the lesson used instead."""
    if not inspect.isfunction(function):
        return []
    code = function.__code__
    read = set(code.co_cellvars)
    for step in dis.get_instructions(function):
        if "LOAD_FAST" in step.opname:
            read.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return [name for name in code.co_varnames[: code.co_argcount] if name not in read]


def borrowed(function: Function) -> dict[str, Any]:
    """What the function takes from the notebook around it, by name."""
    if not inspect.isfunction(function):
        return {}
    code, around = function.__code__, function.__globals__
    codes = [code, *filter(inspect.iscode, code.co_consts)]  # a comprehension has its own code
    steps = (step for code in codes for step in dis.get_instructions(code))
    names = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
    return {name: around[name] for name in names if name in around}


def same_words(first: Function, second: Function) -> bool:
    """Whether two functions use the same names, as a cell that nobody has edited does."""
    codes = [getattr(function, "__code__", None) for function in (first, second)]
    return len({code and (code.co_names, code.co_varnames) for code in codes}) == 1


def first_line(name: str, function: Function) -> str:
    """A def line as a beginner would write it, with no type annotations."""
    return f"def {name}({', '.join(inspect.signature(function).parameters)}):"


def source(name: str, function: Function) -> str:
    """The function's real code under that plain def line."""
    lines = inspect.getsource(function).rstrip().splitlines()
    body_starts = 1 + next(row for row, line in enumerate(lines) if line.endswith(":"))
    body = [line.split("  # type:")[0] for line in lines[body_starts:]]
    return "\n".join([first_line(name, function), *body])
