"""One run of a cell, and the verdicts that it earns: the same in a notebook and on a web page."""

import linecache
import textwrap
import time
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..lesson_files.exercise_cells import checked_in, indented_checks
from ..lesson_files.fingerprints import code_fingerprint
from ..lesson_files.verdicts import ERROR, NOT_TRIED, RIGHT, WRONG, Mistake, Verdict
from ..support.language import Message, in_english
from ..support.saved_language import as_saved
from .catalogue import EXERCISES
from .checker.exercise import Exercise
from .checker.feedback import Help, Result
from .checker.listener import Listener

_MARKS = {"right": RIGHT, "wrong": WRONG, "unattempted": NOT_TRIED}
_CHECK_INDENTED = Mistake(
    "check_indented", Message("The check did not run. Delete the spaces before `EXERCISES`.")
)


@dataclass(eq=False)
class CellRun(Listener):
    code: str = ""
    id: str | None = None
    started: float = field(default_factory=time.time)
    verdicts: list[Verdict] = field(default_factory=list)  # to be saved with the cell
    shown: list[Result | Help] = field(default_factory=list)
    error: BaseException | None = None  # what stopped `execute`; a notebook shows its own

    @property
    def checked(self) -> list[str]:
        return [verdict.exercise for verdict in self.verdicts]

    def code_around_check(self, name: str) -> str:
        return self.code if name in checked_in(self.code) else ""

    def record(self, exercise: Exercise, result: Result) -> None:
        verdict = Verdict(
            exercise=exercise.name,
            lesson=str(exercise.lesson),
            title=in_english(exercise.title),
            mark=_saved_mark(result),
            code=code_fingerprint(self.code),
            mistakes=tuple(Mistake(each.id, in_english(each.advice)) for each in result.mistakes),
            evidence=in_english(result.evidence),
            inherited_from=result.inherited_from or "",
            teach_again=in_english(exercise.teach_again or exercise.why) if result.mistakes else "",
            advice_parts={
                each.id: as_saved(each.advice)
                for each in result.mistakes
                if isinstance(each.advice, Message)
            },
            evidence_parts=as_saved(result.evidence) if result.mistakes else None,
        )
        self.verdicts.append(verdict)
        self.show(result, verdict)

    def show(self, box: Result | Help, verdict: Verdict | None = None) -> None:
        self.shown.append(box)

    def execute(self, namespace: dict[str, Any], exercise: str | None = None) -> None:
        """Run the code with no Jupyter. Name its `exercise`, if it is meant to check one."""
        source = textwrap.dedent(self.code)  # as IPython does
        # The checker reads a function's lines, and tells cells apart by their file names.
        file = f"<cell {uuid.uuid4().hex[:8]}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        outer, Listener.current = Listener.current, self
        try:
            exec(compile(source, file, "exec"), namespace)
        except BaseException as error:
            self.error = error
        finally:
            Listener.current = outer
        self.finish(self.error, [exercise] if exercise else [])

    def finish(self, error: BaseException | None, expected: Iterable[str]) -> None:
        """Give a verdict for each check that the cell did not reach.

        A slip of the keyboard can spoil the check line itself, so the caller says which
        exercises it `expected` the cell to check.
        """
        for name in dict.fromkeys([*checked_in(self.code), *expected]):
            if name not in EXERCISES or name in self.checked:
                continue
            if error:
                self.record(EXERCISES[name], EXERCISES[name].stopped_by(error, self.code))
            elif name in indented_checks(self.code):
                self.record(EXERCISES[name], Result.wrong(_CHECK_INDENTED, broken=True))


def _saved_mark(result: Result) -> str:
    if result.inherited_from:
        return WRONG  # as version 1 of the format has it; it counts as right all the same
    return ERROR if result.broken else _MARKS[result.status]


def run_cell(code: str, namespace: dict[str, Any], exercise: str | None = None) -> CellRun:
    """Run the text of a cell with no Jupyter.

    >>> run = run_cell('EXERCISES["odd_k"].check(b)', {"EXERCISES": EXERCISES})
    >>> run.verdicts[0].mark, type(run.error).__name__
    ('error', 'NameError')
    """
    run = CellRun(code)
    run.execute(namespace, exercise)
    return run
