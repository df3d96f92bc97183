"""The lessons' exercises: `EXERCISES[name]` has `check(answer)`, `hint()` and `solution()`.

A teacher adds their own with `add_lesson`.
"""

from . import dating, iris, movies
from .catalogue import EXERCISES, LESSONS, add_lesson
from .exercise import FindValue, Question
from .functions import WriteFunction
from .notebook import follow_cells
from .progress import show_progress
from .slips import Slip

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

for _number, _module in enumerate([movies, dating, iris], start=1):
    add_lesson(_number, _module.ALL)
follow_cells()
