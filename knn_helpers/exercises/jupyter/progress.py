"""How far a learner is with a lesson: the marks that the notebook would get, if saved now."""

import unicodedata
from typing import Any

from ...lesson_files.cells import Cell
from ...lesson_files.course import course_exercises
from ...lesson_files.exercise_cells import code_of, exercises_in
from ...lesson_files.fingerprints import code_fingerprint
from ...lesson_files.marks import Answer, answers_in, counted
from ...lesson_files.verdicts import ERROR, NOT_RUN, NOT_TRIED, RIGHT, WRONG, verdicts_in
from ...support.display import say
from ...support.errors import InputError
from ...support.language import Message, tr
from ..catalogue import LESSONS
from ..cell_runs import CellRun
from ..checker.exercise import Lesson
from .hooks import runs
from .saved_notebook import last_save

_CHANGED = "changed"  # the report calls it not run
_SIGNS = {
    RIGHT: Message("✓ done"),
    WRONG: Message("✗ not yet"),
    NOT_TRIED: Message("· to do"),
    ERROR: Message("! broken"),
    _CHANGED: Message("! changed"),
    NOT_RUN: Message("? not run"),
}
_NEXT_STEPS = {
    ERROR: Message("A broken answer stopped before it was checked. Go to its cell, and read why."),
    _CHANGED: Message(
        "A changed answer has not been checked since you edited it. Run its cell again."
    ),
}


def show_progress(lesson: Lesson) -> None:
    """Print the mark of each of a lesson's exercises, as a teacher's report would give it."""
    if lesson not in LESSONS:
        raise InputError(
            tr(
                "There is no lesson {lesson!r}. Choose from {lessons}.",
                lesson=lesson,
                lessons=list(LESSONS),
            )
        )
    titles = {exercise.name: exercise.title for exercise in LESSONS[lesson]}
    if not any(verdict.exercise in titles for run in runs for verdict in run.verdicts):
        say(tr("Run the lesson first, so that your answers are checked: Run > Run All Cells."))
        return
    saved_at, notebook = last_save()  # the only sign of an edit not yet run
    saved = notebook.get("cells", [])
    tries = answers_in(_with_runs(saved, saved_at))
    answers = counted(tries)
    held = {*_exercises_set(list(titles), saved), *answers}
    states = {name: _state(answers.get(name)) for name in titles if name in held}
    failing = {answer.verdict.exercise for answer in tries if answer.mark in (WRONG, ERROR)}

    for name, state in states.items():
        say(f"{_sign(state)}  {titles[name]}")
    say("")
    if NOT_RUN in states.values():
        say(tr("Run the lesson first, for a count of all your answers: Run > Run All Cells."))
    else:
        say(
            tr(
                "{done} of {total} done.",
                done=list(states.values()).count(RIGHT),
                total=len(states),
            )
        )
    for name, state in states.items():
        if state == RIGHT and name in failing:
            say(
                tr(
                    "One cell has {name} right and another does not. The right one counts.",
                    name=name,
                )
            )
    for state, next_step in _NEXT_STEPS.items():
        if state in states.values():
            say(str(next_step))


def _sign(state: str) -> str:
    """As wide as the widest, so that the titles line up."""
    sign = str(_SIGNS[state])
    return sign + " " * (max(_width(str(each)) for each in _SIGNS.values()) - _width(sign))


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in text)


def _state(answer: Answer | None) -> str:
    if answer is None:
        return NOT_RUN
    return _CHANGED if answer.edited else answer.mark


def _exercises_set(names: list[str], saved: list[Cell]) -> set[str]:
    """Those that this notebook holds. If it cannot be read, the course's notebook stands in."""
    in_notebook = {name for cell in saved for name in exercises_in(cell)}
    return in_notebook.intersection(names) or course_exercises().keys() & names or set(names)


def _with_runs(saved: list[Cell], saved_at: float) -> list[Cell]:
    """The saved cells, brought up to date with what has run since the kernel started."""
    cells = {cell.get("id", place): cell for place, cell in enumerate(saved)}
    by_code = {code_fingerprint(code_of(cell)): key for key, cell in cells.items()}
    latest: dict[Any, CellRun] = {}
    for run in runs:
        # Some editors do not say which cell they run. Its code tells, or else what it checks.
        checks = tuple(verdict.exercise for verdict in run.verdicts)
        latest[run.id or by_code.get(code_fingerprint(run.code), checks)] = run
    for key, run in latest.items():
        if saved_at > run.started and _is_overtaken(run, cells.get(key)):
            continue
        outputs = [{"output_type": "", "metadata": each.as_metadata()} for each in run.verdicts]
        ran = {"cell_type": "code", "source": run.code, "outputs": outputs}
        cells[key] = cells.get(key, {}) | ran
    return list(cells.values())


def _is_overtaken(run: CellRun, saved: Cell | None) -> bool:
    """Whether a save that ended after a run shows its cell as deleted or edited since."""
    if saved is None:
        return True
    # A save takes time, so it can end after the run and still hold the cell from before it.
    checked = code_fingerprint(run.code)
    holds_the_run = any(verdict.code == checked for verdict in verdicts_in(saved))
    is_edited = holds_the_run and code_fingerprint(code_of(saved)) != checked
    return is_edited or saved["cell_type"] != "code"
