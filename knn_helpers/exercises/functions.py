"""Exercises whose answer is a function: one to write, or one to repair."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..classifier import KNNClassifier
from ..dataset import Dataset
from . import learner_code
from .errors import meaning_of
from .exercise import Exercise
from .feedback import Result
from .learner_code import Case, Function, Outcome, run
from .values import describe_error, plain, show


@dataclass(kw_only=True, eq=False, repr=False)
class WriteFunction(Exercise):
    """The answer must give what `answer` gives on every case.

    A slip is a wrong function, and what to tell someone whose answer behaves just like it.
    """

    answer: Function
    cases: Sequence[Case]  # smallest first; lists are passed as arrays
    slips: Mapping[str, Function] = field(default_factory=dict)
    given: Function | None = None  # for a bug hunt: the code that the learner starts from
    read: Function = plain  # turns what the function returns into plain values
    # Where many results are right: takes the function and a case, and names the fault, if any.
    find_fault: Callable[[Function, Case], str | None] | None = None
    show_off: Callable[[Function], str] | None = None  # what a right answer can now do

    def answer_code(self) -> str:
        return learner_code.source(self.name, self.answer)

    def cell(self, solved: bool = False) -> str:
        start = f"{learner_code.first_line(self.name, self.answer)}\n    return ..."
        start = learner_code.source(self.name, self.given) if self.given else start
        code = self.answer_code() if solved else start
        return f'{code}\n\n\nEXERCISES["{self.name}"].check({self.name})'

    def _judge(self, answer: Any) -> Result:
        if not callable(answer):
            advice = f"Give the function itself, with no brackets after it: `check({self.name})`."
            return Result("wrong", advice, f"You gave: {show(answer)}")
        if learner_code.is_blank(answer):
            return self._unattempted("Replace the `...` with your code.")
        outcomes = self._outcomes(answer)
        unchanged = self.given and learner_code.same_words(answer, self.given)
        if self.given and unchanged and self._behaves_like(self.given, outcomes):
            return self._unattempted("Find the bug, change the code, and run the cell again.")

        for case, actual, expected in zip(self.cases, outcomes, self._outcomes(self.answer)):
            if self.find_fault and actual.error is None and actual.value not in (None, ...):
                if fault := self.find_fault(answer, case):
                    return Result("wrong", fault, self._evidence(answer, case, actual, None))
            elif not actual.like(expected):
                advice = self._diagnose(answer, outcomes, actual)
                shown = None if self.find_fault else expected
                return Result("wrong", advice, self._evidence(answer, case, actual, shown))
        advice = f"Our solution works like this. {self.why}"
        return Result("right", advice, self.show_off(answer) if self.show_off else "")

    def _outcomes(self, function: Function) -> list[Outcome]:
        return [run(function, case, self.read) for case in self.cases]

    def _behaves_like(self, slip: Function, outcomes: list[Outcome]) -> bool:
        return all(map(Outcome.like, self._outcomes(slip), outcomes))

    def _diagnose(self, answer: Function, outcomes: list[Outcome], failure: Outcome) -> str:
        if advice := _borrowing_fault(answer):  # it can look like any slip, so it comes first
            return advice
        for advice, slip in self.slips.items():
            if self._behaves_like(slip, outcomes):
                return advice
        if isinstance(failure.error, TypeError) and not self._takes_case(answer):
            return f"Keep the first line as `{learner_code.first_line(self.name, self.answer)}`."
        if failure.error is not None:
            reason = meaning_of(failure.error) or _unused(answer)
            return f"Your function stopped with an error. {reason}".strip()
        if failure.value is None:
            return (
                "Your function returns nothing. End it with `return`: `print` only shows a value."
            )
        if failure.value is ...:
            return "Your function still returns `...`. Delete that line, and return your result."
        return _unused(answer) or "Here is the smallest example on which your function goes wrong."

    def _takes_case(self, answer: Function) -> bool:
        try:
            inspect.signature(answer).bind(*self.cases[0])
        except TypeError:
            return False
        return True

    def _evidence(
        self, answer: Function, case: Case, actual: Outcome, expected: Outcome | None
    ) -> str:
        names = inspect.signature(self.answer).parameters
        lines = [f"{name} = {show(value)}" for name, value in zip(names, case)]
        lines += ["", f"expected: {show(expected.value)}"] if expected else [""]
        if actual.error is None:
            return "\n".join([*lines, f"you gave: {show(actual.value)}"])
        own_file = getattr(getattr(answer, "__code__", None), "co_filename", None)
        return "\n".join([*lines, describe_error(actual.error, own_file)])


def _borrowing_fault(answer: Function) -> str:
    for name, value in learner_code.borrowed(answer).items():
        if learner_code.is_blank(value):
            return f"Your `{name}` is not written yet. Finish it first, or use `knn.{name}`."
        if isinstance(value, np.ndarray | list | dict | pd.DataFrame | Dataset | KNNClassifier):
            return (
                f"`{name}` is one of the lesson's variables, so it holds the lesson's example. "
                "Work everything out inside your function, from its own arguments."
            )
    return ""


def _unused(answer: Function) -> str:
    unused = " or ".join(f"`{name}`" for name in learner_code.unused_arguments(answer))
    return unused and (
        f"Your function never uses {unused}. It must work for whatever it is given, "
        "so use its own arguments, not the lesson's variables or fixed numbers."
    )
