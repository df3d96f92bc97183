"""Exercises whose answer is a function: one to write, or one to repair."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...lesson_files.verdicts import Mistake
from ...support.errors import InputError
from ...support.language import Message, tr
from . import learner_code, loops, symptoms
from .exercise import Exercise, you_gave
from .feedback import Result, in_lines
from .learner_code import UNDEFINED, CallResult, Case, Function, Trial, try_case
from .slips import Slip, independent_pairs
from .values import describe_error, quote

# Takes the function and a case, and names the fault, if there is one.
FindFault = Callable[[Function, Case], Mistake | str | None]

_TWO_SLIPS = Message("Two things differ from the right result. (1) {first} (2) {second}")
_PART_WRONG = Message(
    "Your `{whole}` counts as done: it works with our `{part}`. But it uses your `{part}`, which "
    "does not work yet. Repair `{part}` and run its cell."
)
_PART_UNDEFINED = Message(
    "Your `{whole}` counts as done: it works with our `{part}`. But it uses your `{part}`, which "
    "Python does not have yet. Run the cell with `def {part}`."
)


@dataclass(kw_only=True, eq=False, repr=False)
class WriteFunction(Exercise):
    """The answer must give what `answer` gives on every case, and leave its arguments alone."""

    answer: Function
    cases: Sequence[Case]  # smallest first; lists are passed as arrays
    slips: Sequence[Slip] = ()
    given: Function | None = None  # for a bug hunt: the code that the learner starts from
    ready_made: Sequence[Function] = ()  # the package's functions that would do the whole job
    # Where many results are right, `find_fault` judges: the `tied_cases`, or else every case.
    find_fault: FindFault | None = None
    tied_cases: Sequence[Case] = ()
    wrong_type: Callable[[Any], Mistake | None] | None = None  # for a task that names a type
    show_off: Callable[[Function], str] | None = None  # what a right answer can now do

    def __post_init__(self) -> None:
        if not self.cases or not all(isinstance(case, tuple | list) for case in self.cases):
            raise InputError(
                tr("Give {name!r} some cases, each a tuple of arguments.", name=self.name)
            )
        if not all(isinstance(slip, Slip) for slip in self.slips):
            raise InputError(
                tr(
                    "Give {name!r} its slips as a list of Slip(id, advice, function).",
                    name=self.name,
                )
            )

    def answer_code(self) -> str:
        return learner_code.source(self.name, self.answer)

    def cell(self, solved: bool = False) -> str:
        start = f"{learner_code.first_line(self.name, self.answer)}\n    return ..."
        start = learner_code.source(self.name, self.given) if self.given else start
        code = self.answer_code() if solved else start
        return f'{code}\n\n\nEXERCISES["{self.name}"].check({self.name})'

    def _judge(self, answer: Any, code: str) -> Result:
        if not callable(answer):
            advice = Message(
                "Give the function itself, with no brackets after it: `check({name})`.",
                name=self.name,
            )
            return Result.wrong(Mistake("not_a_function", advice), you_gave(answer))
        if self._is_left_over(answer, code):
            return Result.wrong(self._keep_first_line)
        if learner_code.is_blank(answer):
            return self._unattempted(Message("Replace the `...` with your code."))
        if self.given and learner_code.same_body(answer, self.given):
            return self._unattempted(
                Message("Find the bug, change the code, and run the cell again.")
            )
        parts = self._parts_of(answer)
        if any(part._interrupted is own for part, own in parts.items()):
            # It would loop here too, and hold up Run All a second time.
            return self._without_faulty_parts(answer, parts)
        if result := self._ready_made(answer):
            return result
        if fault := self._fault(answer):
            return self._traced_to_its_source(answer, parts, fault)
        shown = self.show_off(answer) if self.show_off else ""
        printed = _prints(try_case(answer, self.cases[0]))
        evidence = in_lines([shown, *printed] if shown else printed[1:])
        advice = Message("Our solution works like this. {why}", why=self.why)
        return Result("right", advice, evidence)

    def _is_left_over(self, answer: Function, code: str) -> bool:
        """After a misspelt `def`, the name still holds the function from an earlier run."""
        defined = set(re.findall(r"(?m)^def (\w+)", code))
        used = [self.name, *learner_code.borrowed(answer)]
        named = getattr(answer, "__name__", None) == self.name
        return named and bool(defined) and defined.isdisjoint(used)

    @property
    def _keep_first_line(self) -> Mistake:
        first_line = learner_code.first_line(self.name, self.answer)
        return Mistake(
            "first_line_changed",
            Message("Keep the first line as `{first_line}`.", first_line=first_line),
        )

    def _ready_made(self, answer: Function) -> Result | None:
        tool = learner_code.first_used(answer, self.cases[0], self.ready_made)
        return Result.wrong(symptoms.ready_made(tool)) if tool else None

    def _earlier(self) -> list["WriteFunction"]:
        return [part for part in self.earlier if isinstance(part, WriteFunction)]

    def _parts_of(self, answer: Function) -> "OwnVersions":
        """The earlier exercises that an answer uses, with the learner's version of each."""
        borrowed = learner_code.borrowed(answer)
        return {
            part: borrowed[part.name]
            for part in self._earlier()
            if (own := borrowed.get(part.name)) is UNDEFINED
            or (callable(own) and not learner_code.same_cell(answer, own))
        }

    def _traced_to_its_source(
        self, answer: Function, parts: "OwnVersions", fault: Result
    ) -> Result:
        if _faulty(parts):
            return self._without_faulty_parts(answer, parts)
        for part, own in parts.items():
            with learner_code.standing_in(answer, {part.name: _giving_an_array(own)}):
                if not self._fault(answer):
                    return Result.wrong(symptoms.does_not_fit(part.name), fault.evidence)
        return fault

    def _without_faulty_parts(self, answer: Function, parts: "OwnVersions") -> Result:
        """Put our solutions in place of the learner's wrong ones, and see what is left."""
        faulty = _faulty(parts)
        with learner_code.standing_in(answer, {part.name: part.answer for part in faulty}):
            if own_fault := self._ready_made(answer) or self._fault(answer):
                return own_fault
        name, undefined = faulty[0].name, parts[faulty[0]] is UNDEFINED
        advice = (_PART_UNDEFINED if undefined else _PART_WRONG).format(whole=self.name, part=name)
        return Result("right", advice, inherited_from=name, part_undefined=undefined)

    def _fault(self, answer: Function) -> Result | None:
        """The verdict on an answer that goes wrong on some case."""
        for case, expected in self._expectations:
            actual = try_case(answer, case)
            gave_something = actual.error is None and actual.value not in (None, ...)
            if gave_something and self.wrong_type and (fault := self.wrong_type(actual.returned)):
                return self._wrong([fault], answer, Trial(case, actual, expected))
            if expected is None and gave_something and self.find_fault:
                if finding := self.find_fault(answer, case):
                    fault = Mistake("fault", finding) if isinstance(finding, str) else finding
                    return self._wrong([fault], answer, Trial(case, actual, expected))
            elif expected is None or not actual.like(expected):
                return self._diagnose(answer, Trial(case, actual, expected))
            if actual.changed is not None:
                fault = symptoms.changed_argument(self._arguments[actual.changed])
                return self._wrong([fault], answer, Trial(case, actual, expected))
        return None

    @cached_property
    def _expectations(self) -> list[tuple[Case, CallResult | None]]:
        """Each case, with what it must give, or None where `find_fault` decides."""
        exact = self.tied_cases or not self.find_fault
        expectations = [
            (case, try_case(self.answer, case) if exact else None) for case in self.cases
        ]
        for case, outcome in expectations:
            if outcome and outcome.error:
                raise InputError(
                    tr(
                        "The solution of {name!r} fails on its case {case}: {error}",
                        name=self.name,
                        case=quote(case),
                        error=outcome.error,
                    )
                )
        return expectations + [(case, None) for case in self.tied_cases]

    def _diagnose(self, answer: Function, failure: Trial) -> Result:
        """What the code shows comes first, because it can give the same result as any slip."""
        if not learner_code.accepts(answer, self._arguments):
            return self._wrong([self._keep_first_line], answer, failure)
        in_code = symptoms.outside_variable(answer, [part.name for part in self._earlier()])
        if failure.actual.error is None:
            in_code = in_code or loops.plain_fault(answer)
        if in_code:
            return self._wrong([in_code], answer, failure)
        exact = [(case, expected) for case, expected in self._expectations if expected]
        trials = [Trial(case, try_case(answer, case), expected) for case, expected in exact]
        # Code that always fails, or that fails only on ties, would match slips it has not made.
        if failure.expected and (match := self._matching_slips(trials)):
            slips, example = match
            return self._wrong([slip.mistake for slip in slips], answer, example)
        return self._wrong([symptoms.general(answer, failure, trials)], answer, failure)

    def _matching_slips(self, trials: list[Trial]) -> tuple[list[Slip], Trial] | None:
        """The slip, or the two, that give all these outcomes, and a trial in which each shows."""

        def example_of(function: Function, *simpler: Function) -> Trial | None:
            if not all(try_case(function, trial.case).like(trial.actual) for trial in trials):
                return None
            for trial in trials:
                others = (try_case(other, trial.case) for other in (self.answer, *simpler))
                if trial.actual.error is None and not any(map(trial.actual.like, others)):
                    return trial
            return None

        for slip in self.slips:
            if example := example_of(slip.made_in(self.answer)):
                return [slip], example
        for first, second in independent_pairs(self.slips):
            alone = first.made_in(self.answer), second.made_in(self.answer)
            if example := example_of(second.made_in(alone[0]), *alone):
                return [first, second], example
        return None

    @cached_property
    def _arguments(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)

    def _wrong(self, mistakes: list[Mistake], answer: Function, example: Trial) -> Result:
        case, actual, expected = example
        lines = [f"{name} = {quote(value)}" for name, value in zip(self._arguments, case)]
        lines.append("")
        if expected:
            lines.append(Message("expected: {result}", result=quote(expected.returned)))
        if actual.error is None:
            lines.append(Message("you gave: {result}", result=quote(actual.returned)))
        else:
            lines.append(describe_error(actual.error, answer))
        advice = [mistake.advice for mistake in mistakes]
        return Result(
            "wrong",
            _TWO_SLIPS.format(first=advice[0], second=advice[1]) if len(advice) > 1 else advice[0],
            in_lines(lines + _prints(actual)),
            tuple(mistakes),
        )


OwnVersions = dict[WriteFunction, Function]


def _faulty(parts: OwnVersions) -> list[WriteFunction]:
    return [
        part
        for part, own in parts.items()
        if own is UNDEFINED or part._interrupted is own or part._fault(own)
    ]


def _giving_an_array(function: Function) -> Function:
    return lambda *arguments, **named: np.array(function(*arguments, **named))


def _prints(outcome: CallResult) -> list[str]:
    heading = Message("On one example, your function printed:")
    return ["", heading, outcome.printed] if outcome.printed else []
