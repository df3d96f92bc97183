"""scores.csv: a row for each learner, for Excel or a gradebook."""

import csv
import io

from ..lesson_files.verdicts import RIGHT
from .learners import Class, Learner
from .tallies import exercises_by_lesson


def total(learner: Learner, exercises: list[str]) -> int:
    return sum(learner.mark(name) == RIGHT for name in exercises)


def scores_table(group: Class) -> str:
    lessons = exercises_by_lesson(group)
    exercises = [name for names in lessons.values() for name in names]
    text = io.StringIO()
    text.write("\ufeff")  # without this mark, Excel does not read the file as UTF-8
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(["learner", *(f"lesson {lesson} total" for lesson in lessons), *exercises])
    for learner in group.learners:
        totals = [total(learner, names) for names in lessons.values()]
        table.writerow([_not_a_formula(learner.name), *totals, *map(learner.mark, exercises)])
    return text.getvalue()


def _not_a_formula(text: str) -> str:
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text
