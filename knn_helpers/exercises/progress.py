"""How far a learner is with a lesson."""

import json
import os
from pathlib import Path

from ..support.display import say
from ..support.errors import InputError
from .catalogue import LESSONS, Lesson
from .notebook import Check, latest
from .saved import fingerprint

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
    saved_at, saved_code = _last_save()
    states = [_state(latest.get(exercise.name), saved_at, saved_code) for exercise in exercises]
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


def _state(check: Check | None, saved_at: float, saved_code: dict[str | None, str]) -> str:
    if check is None:
        return "not run"
    code_now = saved_code.get(check.cell.id) if saved_at > check.cell.started else None
    if code_now is not None and fingerprint(code_now) != fingerprint(check.cell.code):
        return "changed"
    return "broken" if check.result.broken else check.result.status


def _last_save() -> tuple[float, dict[str | None, str]]:
    """When the notebook was saved, and each cell's code: the only sign of an edit not yet run."""
    try:
        path = Path(os.environ["JPY_SESSION_NAME"])
        cells = json.loads(path.read_bytes())["cells"]
        return path.stat().st_mtime, {cell["id"]: "".join(cell["source"]) for cell in cells}
    except (OSError, ValueError, LookupError, TypeError):
        return 0.0, {}
