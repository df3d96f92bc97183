"""Mistakes that any function can make, whatever the exercise."""

from collections.abc import Iterator, MappingView, Set
from typing import Any

import numpy as np
import pandas as pd

from ...classifier import KNNClassifier
from ...dataset import Dataset
from ...scaling import Scaler
from . import learner_code
from .errors import meaning_of
from .feedback import Mistake
from .learner_code import Function, Outcome
from .values import same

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
FUNCTION = Mistake(
    "returns_function",
    "You returned a function, not a result. Check the name after `return`, "
    "and look for a missing `()`.",
)
TEXT = Mistake("text", "That is text. Return the number itself.")
ROUNDED = Mistake("rounded", "You rounded. Return all the digits, and round only to print.")
REORDERED = Mistake("reordered", "You have the right items, but in the wrong order.")
OTHER = Mistake(
    "other", f"Your function goes wrong on the example below. Work it on paper. {_LOOK_INSIDE}"
)
_DATA = (np.ndarray, np.generic, str, list, dict, pd.DataFrame, Dataset, KNNClassifier, Scaler)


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
    if callable(actual.value):
        return FUNCTION
    wanted = expected and expected.value
    if isinstance(wanted, list) and isinstance(actual.value, Iterator | MappingView | Set):
        return NOT_A_LIST
    return _unused_argument(answer) or _difference(actual.value, wanted) or OTHER


def outside_variable(answer: Function, earlier_functions: list[str]) -> Mistake | None:
    for name, value in learner_code.borrowed(answer).items():
        if isinstance(value, _DATA) and name in earlier_functions:
            advice = (
                f"`{name}` is no longer your function: a line such as `{name} = ...` has stored a "
                f"result under its name. Rename that result, and run the cell with `def {name}` "
                "again. Then run this cell."
            )
            return Mistake("function_replaced", advice)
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
        f"Your `{part}` gives the right numbers, but the next step needs them as an array. "
        f"In `{part}`, put `np.array(...)` round what you return."
    )
    return Mistake("parts_do_not_fit", advice)


def _unused_argument(answer: Function) -> Mistake | None:
    for name in learner_code.unused_arguments(answer):
        advice = (
            f"Your function never uses the `{name}` that it is given. It must work for any "
            "example, so use its own arguments, not the lesson's variables or fixed numbers."
        )
        return Mistake(f"never_uses_{name}", advice)
    return None


def _difference(given: Any, wanted: Any) -> Mistake | None:
    if isinstance(wanted, float) and isinstance(given, str):
        return TEXT
    if any(same(given, _rounded(wanted, places)) for places in range(1, 7)):
        return ROUNDED
    if not isinstance(wanted, list) or not isinstance(given, list):
        return None
    if len(given) == len(wanted):
        return REORDERED if same(sorted(given, key=repr), sorted(wanted, key=repr)) else None
    advice = f"Your result has length {len(given)}, and it should be {len(wanted)}. {_LOOK_INSIDE}"
    return Mistake("wrong_length", advice)


def _rounded(value: Any, places: int) -> Any:
    if isinstance(value, list | tuple):
        return [_rounded(item, places) for item in value]
    return round(value, places) if isinstance(value, float) else value
