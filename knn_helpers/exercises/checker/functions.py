"""Exercises whose answer is a function: one to write, or one to repair."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import takewhile
from typing import Any

import numpy as np

from ...support.errors import InputError
from ..catalogue import LESSONS
from ..jupyter.hooks import defined_beside_check
from . import learner_code, symptoms
from .exercise import Exercise
from .feedback import Mistake, Result
from .learner_code import Case, Function, Outcome, run
from .slips import Slip, pairs
from .values import describe_error, show

# Takes the function and a case, and names the fault, if there is one.
FindFault = Callable[[Function, Case], Mistake | str | None]


@dataclass(kw_only=True, eq=False, repr=False)
class WriteFunction(Exercise):
    """The answer must give what `answer` gives on every case, and leave its arguments alone."""

    answer: Function
    cases: Sequence[Case]  # smallest first; lists are passed as arrays
    slips: Sequence[Slip] | Mapping[str, Function] = ()  # or {advice: function}, with no ids
    given: Function | None = None  # for a bug hunt: the code that the learner starts from
    ready_made: Sequence[Function] = ()  # the package's functions that would do the whole job
    # Where many results are right, `find_fault` judges: the `tied_cases`, or else every case.
    find_fault: FindFault | None = None
    tied_cases: Sequence[Case] = ()
    wrong_type: Callable[[Any], Mistake | None] | None = None  # for a task that names a type
    show_off: Callable[[Function], str] | None = None  # what a right answer can now do

    def __post_init__(self) -> None:
        if not self.cases or not all(isinstance(case, tuple | list) for case in self.cases):
            raise InputError(f"Give {self.name!r} some cases, each a tuple of arguments.")

    @cached_property
    def known_slips(self) -> list[Slip]:
        if not isinstance(self.slips, Mapping):
            return list(self.slips)
        return [Slip(f"slip_{n}", *slip) for n, slip in enumerate(self.slips.items(), start=1)]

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
            return Result.wrong(Mistake("not_a_function", advice), f"You gave: {show(answer)}")
        if self._is_left_over(answer):
            return Result.wrong(self._keep_first_line)
        if learner_code.is_blank(answer):
            return self._unattempted("Replace the `...` with your code.")
        if self.given and learner_code.same_body(answer, self.given):
            return self._unattempted("Find the bug, change the code, and run the cell again.")
        parts = self._parts_of(answer)
        if any(part._interrupted is own for part, own in parts.items()):
            # It would loop here too, and hold up Run All a second time.
            return self._without_faulty_parts(answer, parts)
        if result := self._ready_made(answer):
            return result
        if fault := self._fault(answer):
            return self._traced_to_its_source(answer, parts, fault)
        shown = self.show_off(answer) if self.show_off else ""
        printed = _prints(run(answer, self.cases[0]))
        evidence = "\n".join([shown, *printed]).strip()
        return Result("right", f"Our solution works like this. {self.why}", evidence)

    def _is_left_over(self, answer: Function) -> bool:
        """After a misspelt `def`, the name still holds the function from an earlier run."""
        defined = set(defined_beside_check(self.name))
        used = [self.name, *learner_code.borrowed(answer)]
        named = getattr(answer, "__name__", None) == self.name
        return named and bool(defined) and defined.isdisjoint(used)

    @property
    def _keep_first_line(self) -> Mistake:
        first_line = learner_code.first_line(self.name, self.answer)
        return Mistake("first_line_changed", f"Keep the first line as `{first_line}`.")

    def _ready_made(self, answer: Function) -> Result | None:
        tool = learner_code.first_used(answer, self.cases[0], self.ready_made)
        return Result.wrong(symptoms.ready_made(tool)) if tool else None

    def _earlier(self) -> list["WriteFunction"]:
        before = takewhile(lambda other: other is not self, LESSONS.get(self.lesson, []))
        return [part for part in before if isinstance(part, WriteFunction)]

    def _parts_of(self, answer: Function) -> "Parts":
        """The earlier exercises that an answer uses, with the learner's version of each."""
        borrowed = learner_code.borrowed(answer)
        return {
            part: borrowed[part.name]
            for part in self._earlier()
            if callable(borrowed.get(part.name))
            and not learner_code.same_cell(answer, borrowed[part.name])
        }

    def _traced_to_its_source(self, answer: Function, parts: "Parts", fault: Result) -> Result:
        if _faulty(parts):
            return self._without_faulty_parts(answer, parts)
        for part, own in parts.items():
            with learner_code.standing_in(answer, {part.name: _giving_an_array(own)}):
                if not self._fault(answer):
                    return Result.wrong(symptoms.does_not_fit(part.name), fault.evidence)
        return fault

    def _without_faulty_parts(self, answer: Function, parts: "Parts") -> Result:
        """Put our solutions in place of the learner's wrong ones, and see what is left."""
        faulty = _faulty(parts)
        with learner_code.standing_in(answer, {part.name: part.answer for part in faulty}):
            if own_fault := self._ready_made(answer) or self._fault(answer):
                return own_fault
        name = faulty[0].name
        advice = (
            f"Your `{self.name}` is right, but it uses your `{name}`, which does not work yet. "
            f"Repair `{name}` and run its cell. Then run this cell again."
        )
        return Result("wrong", advice, inherited_from=name)

    def _fault(self, answer: Function) -> Result | None:
        """The verdict on the first case that goes wrong."""
        for case, expected in self._expectations:
            actual = run(answer, case)
            if not (mistakes := self._mistakes(answer, case, actual, expected)):
                continue
            result = Result.wrong(mistakes[0], self._evidence(answer, case, actual, expected))
            if len(mistakes) > 1:
                first, second = (mistake.advice for mistake in mistakes)
                advice = f"This looks like two slips at once. (1) {first} (2) {second}"
                return replace(result, advice=advice, mistakes=tuple(mistakes))
            return result
        return None

    @cached_property
    def _expectations(self) -> list[tuple[Case, Outcome | None]]:
        """Each case, with what it must give, or None where `find_fault` decides."""
        exact = self.tied_cases or not self.find_fault
        found = [(case, run(self.answer, case) if exact else None) for case in self.cases]
        for case, outcome in found:
            if outcome and outcome.error:
                raise InputError(
                    f"The solution of {self.name!r} fails on its case {show(case)}: {outcome.error}"
                )
        return found + [(case, None) for case in self.tied_cases]

    def _mistakes(
        self, answer: Function, case: Case, actual: Outcome, expected: Outcome | None
    ) -> list[Mistake]:
        gave_something = actual.error is None and actual.value not in (None, ...)
        if gave_something and self.wrong_type and (mistake := self.wrong_type(actual.returned)):
            return [mistake]
        if expected is None and gave_something and self.find_fault:
            if fault := self.find_fault(answer, case):
                return [Mistake("fault", fault) if isinstance(fault, str) else fault]
        elif expected is None or not actual.like(expected):
            return self._diagnose(answer, case, actual, expected)
        if actual.changed is not None:
            return [symptoms.changed_argument(self._arguments[actual.changed])]
        return []

    def _diagnose(
        self, answer: Function, case: Case, actual: Outcome, expected: Outcome | None
    ) -> list[Mistake]:
        if not learner_code.accepts(answer, self._arguments):
            return [self._keep_first_line]
        if mistake := symptoms.outside_variable(answer, [part.name for part in self._earlier()]):
            return [mistake]  # it can look like any slip
        seen = cache(lambda place: run(answer, self.cases[place]))
        places = range(len(self.cases))

        def behaves_like(function: Function) -> bool:
            return all(run(function, self.cases[place]).like(seen(place)) for place in places)

        # Code that always fails, or that fails only on ties, would match slips it has not made.
        if expected is not None and any(seen(place).error is None for place in places):
            for slip in self.known_slips:
                if behaves_like(slip.made_in(self.answer)):
                    return [slip.mistake]
            for first, second, both in pairs(self.known_slips, self.answer):
                if actual.error is None and behaves_like(both):
                    return [first.mistake, second.mistake]
        return [symptoms.general(answer, actual, expected)]

    @cached_property
    def _arguments(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)

    def _evidence(
        self, answer: Function, case: Case, actual: Outcome, expected: Outcome | None
    ) -> str:
        lines = [f"{name} = {show(value)}" for name, value in zip(self._arguments, case)]
        lines += ["", f"expected: {show(expected.returned)}"] if expected else [""]
        if actual.error is None:
            lines.append(f"you gave: {show(actual.returned)}")
        else:
            lines.append(describe_error(actual.error, answer))
        return "\n".join(lines + _prints(actual))


Parts = dict[WriteFunction, Function]


def _faulty(parts: Parts) -> list[WriteFunction]:
    return [part for part, own in parts.items() if part._interrupted is own or part._fault(own)]


def _giving_an_array(function: Function) -> Function:
    return lambda *arguments, **named: np.array(function(*arguments, **named))


def _prints(outcome: Outcome) -> list[str]:
    return (
        ["", "On one example, your function printed:", outcome.printed] if outcome.printed else []
    )
