"""Every exercise by name, and the lessons that they belong to."""

from collections.abc import Sequence

from ..lesson_files.exercise_cells import EXERCISE_NAME
from ..support.errors import InputError
from ..support.language import tr
from .checker.exercise import Exercise, Lesson


class UnknownExercise(InputError, KeyError):
    __str__ = InputError.__str__  # a KeyError would put the sentence in quotes


class _ByName(dict[str, Exercise]):
    def __missing__(self, name: str) -> Exercise:
        raise UnknownExercise(
            tr(
                "There is no exercise called {name!r}. Check its spelling, and run the notebook's "
                "first code cell.",
                name=name,
            )
        )


EXERCISES: dict[str, Exercise] = _ByName()
LESSONS: dict[Lesson, list[Exercise]] = {}


def add_lesson(lesson: Lesson, exercises: Sequence[Exercise]) -> None:
    """Make exercises known to `EXERCISES` and `show_progress`. A named lesson can be replaced."""
    if str(lesson) in [str(number) for number in LESSONS if isinstance(number, int)]:
        raise InputError(
            tr(
                "The course already has a lesson {lesson}. Give yours a name in quotes.",
                lesson=lesson,
            )
        )
    names = [exercise.name for exercise in exercises]
    for name in names:
        if not EXERCISE_NAME.fullmatch(name):
            raise InputError(
                tr("The exercise name {name!r} must be one word, as a variable's is.", name=name)
            )
        if names.count(name) > 1 or name in EXERCISES and EXERCISES[name].lesson != lesson:
            raise InputError(
                tr("Two exercises are called {name!r}. Give yours another name.", name=name)
            )
    for replaced in LESSONS.get(lesson, []):
        del EXERCISES[replaced.name]
    LESSONS[lesson] = list(exercises)
    for place, exercise in enumerate(exercises):
        exercise.lesson, exercise.earlier = lesson, exercises[:place]
        EXERCISES[exercise.name] = exercise
