"""The lessons' exercises: `EXERCISES[name]` has `check(answer)`, `hint()` and `solution()`.

A teacher adds their own with `add_lesson`.
"""

from .catalogue import EXERCISES, LESSONS, add_lesson
from .checker.exercise import FindValue, Question
from .checker.functions import WriteFunction
from .checker.slips import Slip
from .jupyter.hooks import follow_cells
from .jupyter.progress import show_progress
from .lessons import dating, iris, movies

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
