"""scores.csv: a row for each learner, for Excel or a gradebook."""

import csv
import io

from .learners import Class, Learner
from .tallies import ClassLesson, lessons_of


def scores_table(cohort: Class) -> str:
    lessons = lessons_of(cohort)
    # What was handed in comes first, so that it is on the screen when the file opens.
    blocks = [[each for each in lessons if each.is_begun == begun] for begun in (True, False)]
    text = io.StringIO()
    text.write("\ufeff")  # without this mark, Excel does not read the file as UTF-8
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(["learner", *(heading for block in blocks for heading in _headings(block))])
    for learner in cohort.learners:
        marks = (mark for block in blocks for mark in _marks(learner, block))
        table.writerow([_not_a_formula(learner.name), *marks])
    return text.getvalue()


def _headings(lessons: list[ClassLesson]) -> list[str]:
    totals = [f"lesson {lesson.name} total" for lesson in lessons]  # not translated: a format
    return totals + [name for lesson in lessons for name in lesson.exercises]


def _marks(learner: Learner, lessons: list[ClassLesson]) -> list[int | str]:
    totals = ["" if lesson.excuses(learner) else lesson.total(learner) for lesson in lessons]
    marks = [
        "" if lesson.excuses(learner) else learner.mark(name)
        for lesson in lessons
        for name in lesson.exercises
    ]
    return [*totals, *marks]


def _not_a_formula(text: str) -> str:
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text
