"""How far a learner is with a lesson."""

import json
import os
from pathlib import Path
from typing import Any

from ...lesson_files.fingerprints import code_fingerprint
from ...lesson_files.verdicts import Verdict, stored_in
from ...support.display import say
from ...support.errors import InputError
from ..catalogue import LESSONS, Lesson
from .hooks import Check, latest

_SIGNS = {
    "right": "✓ done   ",
    "wrong": "✗ not yet",
    "unattempted": "· to do  ",
    "broken": "! broken ",
    "changed": "! changed",
    "not run": "? not run",
}
_NEXT_STEPS = {
    "broken": "A broken answer stopped before it was checked. Go to its cell, and read why.",
    "changed": "A changed answer has not been checked since you edited it. Run its cell again.",
}


def show_progress(lesson: Lesson) -> None:
    """Print how the latest check of each of a lesson's exercises went."""
    if lesson not in LESSONS:
        raise InputError(f"There is no lesson {lesson!r}. Choose from {list(LESSONS)}.")
    exercises = LESSONS[lesson]
    saved_at, saved_cells = _last_save()
    states = [_state(latest.get(exercise.name), saved_at, saved_cells) for exercise in exercises]
    if set(states) == {"not run"}:
        say("Run the lesson first, so that your answers are checked: Run > Run All Cells.")
        return
    for exercise, state in zip(exercises, states):
        say(f"{_SIGNS[state]}  {exercise.title}")
    if "not run" in states:
        say("\nRun the lesson first, for a count of all your answers: Run > Run All Cells.")
    else:
        say(f"\n{states.count('right')} of {len(exercises)} done.")
    for state, next_step in _NEXT_STEPS.items():
        if state in states:
            say(next_step)


def _state(check: Check | None, saved_at: float, saved_cells: dict[str | None, Any]) -> str:
    if check is None:
        return "not run"
    cell = saved_cells.get(check.cell.id) if saved_at > check.cell.started else None
    if cell and _edited_since(code_fingerprint(check.cell.code), cell):
        return "changed"
    return "broken" if check.result.broken else check.result.status


def _edited_since(checked: str, cell: Any) -> bool:
    # A save takes time, so it can end after the check and still hold the run before it.
    verdicts = filter(None, map(Verdict.from_saved, stored_in(cell)))
    is_older = any(verdict.code != checked for verdict in verdicts)
    return not is_older and code_fingerprint("".join(cell["source"])) != checked


def _last_save() -> tuple[float, dict[str | None, Any]]:
    """When the notebook was saved, and its cells: the only sign of an edit not yet run."""
    try:
        path = Path(os.environ["JPY_SESSION_NAME"])
        cells = json.loads(path.read_bytes())["cells"]
        return path.stat().st_mtime, {cell["id"]: cell for cell in cells}
    except (OSError, ValueError, LookupError, TypeError):
        return 0.0, {}
