"""Follow the cells as they run, so that a verdict always belongs to its cell's present code."""

import re
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ...lesson_files import verdicts
from ...lesson_files.fingerprints import code_fingerprint
from ..catalogue import EXERCISES, checked_in
from ..checker.feedback import Mistake, Result
from .endless import Watch
from .showing import shell, show_once, shown_by_this_cell

if TYPE_CHECKING:
    from ..checker.exercise import Exercise

_MARKS = {"right": verdicts.RIGHT, "wrong": verdicts.WRONG, "unattempted": verdicts.NOT_TRIED}
_CHECK_INDENTED = Mistake(
    "check_indented", "The check did not run. Delete the spaces before `EXERCISES`."
)


@dataclass
class CellRun:
    code: str = ""
    id: str | None = None
    started: float = field(default_factory=time.time)
    watch: Watch | None = None


@dataclass
class Check:
    result: Result
    cell: CellRun


latest: dict[str, Check] = {}  # for each exercise that has run since the kernel started
_running = CellRun()


def announce(exercise: "Exercise", result: Result) -> Result:
    """Remember a result, show it, and save it with the cell's output."""
    latest[exercise.name] = Check(result, _running)
    verdict = verdicts.Verdict(
        exercise=exercise.name,
        lesson=str(exercise.lesson),
        title=exercise.title,
        mark=verdicts.ERROR if result.broken else _MARKS[result.status],
        code=code_fingerprint(_running.code),
        mistakes=tuple(verdicts.SavedMistake(*each) for each in result.mistakes),
        evidence=result.evidence,
        inherited_from=result.inherited_from or "",
        teach_again=(exercise.teach_again or exercise.why) if result.mistakes else "",
    )
    show_once(result, verdict.as_metadata())
    return result


def defined_beside_check(name: str) -> list[str]:
    """The functions that the running cell defines, if it checks this exercise."""
    return re.findall(r"(?m)^def (\w+)", _running.code) if name in checked_in(_running.code) else []


def follow_cells() -> None:
    if shell():
        shell().events.register("pre_run_cell", _before_cell)
        shell().events.register("post_run_cell", _after_cell)


def _before_cell(about: Any) -> None:
    global _running
    _stop_watching()
    shown_by_this_cell.clear()
    _running = CellRun(about.raw_cell, getattr(about, "cell_id", None))
    _running.watch = Watch(in_exercise=bool(checked_in(_running.code)))


def _after_cell(outcome: Any) -> None:
    """A cell that did not reach its check no longer has the verdict that it had."""
    _stop_watching()
    error = outcome and (outcome.error_before_exec or outcome.error_in_exec)
    # A slip of the keyboard can spoil the check line itself, so a cell is also known by its id.
    before = [
        name for name, check in latest.items() if _running.id and check.cell.id == _running.id
    ]
    for name in dict.fromkeys([*checked_in(_running.code), *before]):
        if name not in EXERCISES or name in latest and latest[name].cell is _running:
            continue
        if error:
            announce(EXERCISES[name], EXERCISES[name].stopped_by(error))
        elif name in checked_in("\n".join(re.findall(r"(?m)^[ \t]+EXERCISES.*", _running.code))):
            announce(EXERCISES[name], Result.wrong(_CHECK_INDENTED, broken=True))
        elif name in before:
            del latest[name]


def _stop_watching() -> None:
    if _running.watch:
        _running.watch.stop()
        _running.watch = None
