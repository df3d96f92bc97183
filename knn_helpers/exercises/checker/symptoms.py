"""Mistakes that any function can make, whatever the exercise."""

import inspect
from collections.abc import Iterator, MappingView, Set
from functools import partial
from numbers import Number
from typing import Any

from ...lesson_files.verdicts import Mistake
from ...support.language import Message
from . import learner_code, loops
from .errors import meaning_of
from .learner_code import UNDEFINED, Function, Trial
from .values import quote, rounded, same

NO_RETURN = Mistake(
    "no_return",
    Message(
        "Your function gave back nothing: `None`. Does it reach a `return` with your result? "
        "`print` only shows a value, and `.sort()` and `.append()` give `None`."
    ),
)
DOTS = Mistake(
    "returns_dots",
    Message("Your function still returns `...`. Delete that line, and return your result."),
)
NOT_A_LIST = Mistake(
    "not_a_list", Message("The next step needs a list. Put `list(...)` round what you return.")
)
FUNCTION = Mistake(
    "returns_function",
    Message(
        "You returned a function, not a result. Check the name after `return`, and look for a "
        "missing `()`."
    ),
)
TEXT = Mistake("text", Message("That is text, and the task asks for a number."))
ROUNDED = Mistake("rounded", Message("That is the right result, rounded. Keep all the digits."))
REORDERED = Mistake(
    "reordered", Message("On the example below, you have the right items, but in the wrong order.")
)
OTHER = Mistake(
    "other",
    Message(
        "Your function goes wrong on the example below. Work it on paper. Then put `print(...)` "
        "after each step of your function, and compare."
    ),
)


def general(answer: Function, failure: Trial, trials: list[Trial]) -> Mistake:
    """The best that can be said of a failure that matches no known slip."""
    _, actual, expected = failure
    if actual.error is not None:
        advice = Message(
            "Your function stopped with an error, at the line below. Above that line, "
            "`print(...)` each thing that it uses: is it what you expect?"
        )
        unknown = Mistake(f"raised_{type(actual.error).__name__}", advice)
        return meaning_of(actual.error) or _unread_argument(answer) or unknown
    if actual.value is None:
        return NO_RETURN
    if actual.value is ...:
        return DOTS
    if callable(actual.value):
        return FUNCTION
    wanted = expected and expected.value
    if isinstance(wanted, list) and isinstance(actual.value, Iterator | MappingView | Set):
        return NOT_A_LIST
    return (
        _unread_argument(answer)
        or _on_every_case(trials)
        or loops.likely_fault(answer)
        or _wrong_form(actual.value, wanted)
        or OTHER
    )


def outside_variable(answer: Function, earlier_functions: list[str]) -> Mistake | None:
    for name, value in learner_code.borrowed(answer).items():
        if value is UNDEFINED or callable(value) or inspect.ismodule(value):
            continue
        if name in earlier_functions:
            advice = Message(
                "`{name}` holds data now, not your function. Is there a line such as "
                "`{name} = ...`? Rename that result, and run the cell with `def {name}` again. "
                "Then run this cell.",
                name=name,
            )
            return Mistake("function_replaced", advice)
        if not isinstance(value, Number):  # a number may well be a constant
            advice = Message(
                "`{name}` is a variable from outside your function. Does it hold an old example? "
                "Work everything out inside your function, from its own arguments.",
                name=name,
            )
            return Mistake("outside_variable", advice)
    return None


def ready_made(tool: Function) -> Mistake:
    advice = Message(
        "This calls the package's `{name}`, itself or through another function. That is fine "
        "elsewhere, but here it does the work for you. Write the steps yourself.",
        name=tool.__qualname__,
    )
    return Mistake("ready_made", advice)


def changed_argument(name: str) -> Mistake:
    advice = Message(
        "This result is right, but your function changes `{name}`, which would spoil your data. "
        "`-=`, `.sort()` and `shuffle` change an array itself. Make a new array instead, or start "
        "with `{name} = {name}.copy()`.",
        name=name,
    )
    return Mistake("changes_argument", advice)


def does_not_fit(part: str) -> Mistake:
    advice = Message(
        "Your `{part}` gives the right numbers, but the next step needs them as an array. In "
        "`{part}`, put `np.array(...)` round what you return.",
        part=part,
    )
    return Mistake("parts_do_not_fit", advice)


def _unread_argument(answer: Function) -> Mistake | None:
    for name, is_replaced in learner_code.unread_arguments(answer).items():
        if is_replaced:
            advice = Message(
                "Your function stores something else in `{name}` before it reads the `{name}` "
                "that it is given. It must work for any example, so keep its arguments.",
                name=name,
            )
        else:
            advice = Message(
                "Your function never uses the `{name}` that it is given. It must work for any "
                "example. Which step needs `{name}`?",
                name=name,
            )
        return Mistake(f"never_uses_{name}", advice)
    return None


def _on_every_case(trials: list[Trial]) -> Mistake | None:
    """What one case could show by chance."""
    given = [trial.actual.value for trial in trials]
    wanted = [trial.expected.value for trial in trials if trial.expected]
    if same(given, wanted):
        return None
    if len(given) > 1 and all(same(value, given[0]) for value in given):
        advice = Message(
            "This gives {result} on every example that we tried. Put `print(...)` after each step "
            "of your function: which step is always the same?",
            result=quote(given[0]),
        )
        return Mistake("always_the_same", advice)
    roundings = (rounded(wanted, partial(round, ndigits=places)) for places in range(7))
    return ROUNDED if any(same(given, each) for each in roundings) else None


def _wrong_form(given: Any, wanted: Any) -> Mistake | None:
    if isinstance(wanted, float) and isinstance(given, str):
        return TEXT
    if isinstance(wanted, float) and isinstance(given, list | tuple):
        advice = Message(
            "The task asks for one number, and this is a list. Is a last step missing?"
        )
        return Mistake("not_one_number", advice)
    if isinstance(wanted, list) and isinstance(given, Number):
        advice = Message(
            "That is one number, and the result should be a list or array of length {wanted}. Put "
            "`print(...)` after each step: where does only one number remain?",
            wanted=len(wanted),
        )
        return Mistake("only_one_number", advice)
    if not isinstance(wanted, list) or not isinstance(given, list):
        return None
    if len(given) == len(wanted):
        return REORDERED if same(sorted(given, key=repr), sorted(wanted, key=repr)) else None
    advice = Message(
        "Your result has length {given}, and it should be {wanted}. Put `print(...)` after each "
        "step of your function: where does the length go wrong?",
        given=len(given),
        wanted=len(wanted),
    )
    return Mistake("wrong_length", advice)
