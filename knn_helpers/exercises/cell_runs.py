"""One run of a cell, and the verdicts that it earns: the same in a notebook and on a web page."""

import linecache
import re
import textwrap
import time
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..lesson_files import verdicts
from ..lesson_files.exercise_cells import checked_in
from ..lesson_files.fingerprints import code_fingerprint
from .catalogue import EXERCISES
from .checker.audience import Audience
from .checker.exercise import Exercise
from .checker.feedback import Help, Mistake, Result

_MARKS = {"right": verdicts.RIGHT, "wrong": verdicts.WRONG, "unattempted": verdicts.NOT_TRIED}
_CHECK_INDENTED = Mistake(
    "check_indented", "The check did not run. Delete the spaces before `EXERCISES`."
)


@dataclass
class Check:
    result: Result  # what the learner is shown
    verdict: verdicts.Verdict  # what is saved
    cell: "CellRun" = field(repr=False)


latest: dict[str, Check] = {}  # for each exercise that has been checked since Python started


@dataclass(eq=False)
class CellRun(Audience):
    code: str = ""
    id: str | None = None
    started: float = field(default_factory=time.time)
    checks: dict[str, Check] = field(default_factory=dict)  # by the exercise's name
    shown: list[Result | Help] = field(default_factory=list)
    error: BaseException | None = None  # what stopped the cell

    @property
    def verdicts(self) -> list[verdicts.Verdict]:
        return [check.verdict for check in self.checks.values()]

    def code_around_check(self, name: str) -> str:
        return self.code if name in checked_in(self.code) else ""

    def record(self, exercise: Exercise, result: Result) -> None:
        verdict = verdicts.Verdict(
            exercise=exercise.name,
            lesson=str(exercise.lesson),
            title=exercise.title,
            mark=_saved_mark(result),
            code=code_fingerprint(self.code),
            mistakes=tuple(verdicts.SavedMistake(*each) for each in result.mistakes),
            evidence=result.evidence,
            inherited_from=result.inherited_from or "",
            teach_again=(exercise.teach_again or exercise.why) if result.mistakes else "",
        )
        self.checks[exercise.name] = latest[exercise.name] = Check(result, verdict, self)
        self.show(result)

    def show(self, box: Result | Help) -> None:
        self.shown.append(box)

    def finish(self, error: BaseException | None, expected: Iterable[str]) -> None:
        """Give a verdict for each check that the cell did not reach.

        A slip of the keyboard can spoil the check line itself, so the caller says which
        exercises it `expected` the cell to check.
        """
        self.error = error
        indented = checked_in("\n".join(re.findall(r"(?m)^[ \t]+EXERCISES.*", self.code)))
        for name in dict.fromkeys([*checked_in(self.code), *expected]):
            if name not in EXERCISES or name in self.checks:
                continue
            if error:
                self.record(EXERCISES[name], EXERCISES[name].stopped_by(error, self.code))
            elif name in indented:
                self.record(EXERCISES[name], Result.wrong(_CHECK_INDENTED, broken=True))
            elif name in expected:
                latest.pop(name, None)  # the check has been deleted


def _saved_mark(result: Result) -> str:
    if result.inherited_from:
        return verdicts.WRONG  # as version 1 of the format has it; it counts as right all the same
    return verdicts.ERROR if result.broken else _MARKS[result.status]


def run_cell(code: str, namespace: dict[str, Any], exercise: str | None = None) -> CellRun:
    """Run the text of a cell with no Jupyter. Name its `exercise`, if it is meant to check one.

    >>> run = run_cell('EXERCISES["odd_k"].check(b)', {"EXERCISES": EXERCISES})
    >>> run.checks["odd_k"].verdict.mark, type(run.error).__name__
    ('error', 'NameError')
    """
    run, outer, error = CellRun(code), Audience.current, None
    source = textwrap.dedent(code)  # as IPython does
    # The checker reads a function's lines, and tells cells apart by their file names.
    file = f"<cell {uuid.uuid4().hex[:8]}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    Audience.current = run
    try:
        exec(compile(source, file, "exec"), namespace)
    except BaseException as stopped:
        error = stopped
    finally:
        Audience.current = outer
    run.finish(error, [exercise] if exercise else [])
    return run
