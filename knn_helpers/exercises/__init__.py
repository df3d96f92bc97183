"""The lessons' exercises: `EXERCISES[name]` has `check(answer)`, `hint()` and `solution()`."""

from ..support.display import say
from ..support.errors import InputError
from . import dating, iris, movies
from .exercise import Exercise

LESSONS: dict[int, list[Exercise]] = {1: movies.ALL, 2: dating.ALL, 3: iris.ALL}
EXERCISES = {exercise.name: exercise for lesson in LESSONS.values() for exercise in lesson}

_MARKS = {"right": "✓ done   ", "wrong": "✗ not yet", "unattempted": "· to do  "}


def show_progress(lesson: int) -> None:
    """Print how the latest check of each of a lesson's exercises went."""
    if lesson not in LESSONS:
        raise InputError(f"There is no lesson {lesson!r}. Choose from {list(LESSONS)}.")
    exercises = LESSONS[lesson]
    for exercise in exercises:
        say(f"{_MARKS[exercise.status]}  {exercise.title}")
    done = sum(exercise.status == "right" for exercise in exercises)
    say(f"\n{done} of {len(exercises)} done.")
