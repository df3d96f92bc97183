"""The lessons' exercises: `EXERCISES[name]` has `check(answer)`, `hint()` and `solution()`.

A teacher adds their own with `add_lesson`.
"""

from .catalogue import EXERCISES, LESSONS, add_lesson
from .checker.exercise import FindValue, Question
from .checker.functions import WriteFunction
from .checker.slips import Slip
from .jupyter.hooks import follow_cells
from .jupyter.progress import show_progress
from .lessons import dating, digits, iris, movies, numbers

__all__ = [
    "EXERCISES",
    "LESSONS",
    "FindValue",
    "Question",
    "Slip",
    "WriteFunction",
    "add_lesson",
    "show_progress",
]

add_lesson(1, movies.ALL)
add_lesson(2, dating.ALL)
add_lesson(3, iris.ALL)
add_lesson("numbers", numbers.ALL)
add_lesson("digits", digits.ALL)
follow_cells()
