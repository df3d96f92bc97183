"""Mistakes that any function can make, whatever the exercise."""

from collections.abc import Iterator, MappingView, Set
from typing import Any

import numpy as np
import pandas as pd

from ..classifier import KNNClassifier
from ..dataset import Dataset
from ..scaling import Scaler
from . import learner_code
from .errors import meaning_of
from .feedback import Mistake
from .learner_code import Function, Outcome

_LOOK_INSIDE = "Put `print(...)` after each step of your function, and compare with the lesson."
NO_RETURN = Mistake(
    "no_return", "Your function returns nothing. End it with `return`: `print` only shows a value."
)
DOTS = Mistake(
    "returns_dots", "Your function still returns `...`. Delete that line, and return your result."
)
NOT_A_LIST = Mistake(
    "not_a_list", "The next step needs a list. Put `list(...)` round what you return."
)
OTHER = Mistake(
    "other", f"Your function goes wrong on the example below. Work it on paper. {_LOOK_INSIDE}"
)
_DATA = (np.ndarray, np.generic, list, dict, pd.DataFrame, Dataset, KNNClassifier, Scaler)


def general(answer: Function, actual: Outcome, expected: Outcome | None) -> Mistake:
    """The best that can be said of a failure that matches no known slip."""
    if actual.error is not None:
        advice = (
            "Your function stopped with an error, at the line below. "
            "Above that line, `print(...)` each thing that it uses: is it what you expect?"
        )
        unknown = Mistake(f"raised_{type(actual.error).__name__}", advice)
        return meaning_of(actual.error) or _unused_argument(answer) or unknown
    if actual.value is None:
        return NO_RETURN
    if actual.value is ...:
        return DOTS
    wanted = expected and expected.value
    if isinstance(wanted, list) and isinstance(actual.value, Iterator | MappingView | Set):
        return NOT_A_LIST
    return _unused_argument(answer) or _wrong_length(actual.value, wanted) or OTHER


def outside_variable(answer: Function) -> Mistake | None:
    for name, value in learner_code.borrowed(answer).items():
        if isinstance(value, _DATA):
            advice = (
                f"`{name}` is a variable from outside your function, so it still holds an old "
                "example. Work everything out inside your function, from its own arguments."
            )
            return Mistake("outside_variable", advice)
    return None


def ready_made(tool: Function) -> Mistake:
    advice = (
        f"This calls the package's `{tool.__qualname__}`, which does the whole job. "
        "That is fine elsewhere. Here, leave it out and write the steps yourself."
    )
    return Mistake("ready_made", advice)


def changed_argument(name: str) -> Mistake:
    advice = (
        f"The result is right, but your function changes `{name}`, which would spoil your data. "
        "`-=`, `.sort()` and `shuffle` change an array itself. Make a new array instead, "
        f"or start with `{name} = {name}.copy()`."
    )
    return Mistake("changes_argument", advice)


def does_not_fit(part: str) -> Mistake:
    advice = (
        f"Your `{part}` passed its own check, but this works only with ours in its place. "
        f"Does yours return a list where the next step needs an array? Try `np.array(...)`."
    )
    return Mistake("parts_do_not_fit", advice)


def _unused_argument(answer: Function) -> Mistake | None:
    for name in learner_code.unused_arguments(answer):
        advice = (
            f"Your function never uses `{name}`. It must work for whatever it is given, "
            "so use its own arguments, not the lesson's variables or fixed numbers."
        )
        return Mistake(f"never_uses_{name}", advice)
    return None


def _wrong_length(given: Any, wanted: Any) -> Mistake | None:
    if not isinstance(wanted, list) or not isinstance(given, list) or len(given) == len(wanted):
        return None
    advice = f"Your result has length {len(given)}, and it should be {len(wanted)}. {_LOOK_INSIDE}"
    return Mistake("wrong_length", advice)
