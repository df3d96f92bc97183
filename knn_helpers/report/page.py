"""report.html: one page, with no script and nothing to fetch."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from ..exercises import EXERCISES, Question
from ..exercises.checker.feedback import with_code
from ..lesson_files.course import course_exercises
from ..lesson_files.verdicts import ERROR, NOT_RUN, NOT_TRIED, RIGHT, WRONG
from .learners import Class
from .notices import Caution, Note
from .tallies import lessons_of, tally_class


def report_page(group: Class) -> str:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters["with_code"] = with_code
    template = jinja.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    page = template.render(
        group=group,
        warnings=group.worded(Caution),
        notes=group.worded(Note),
        tallies=tally_class(group),
        lessons=[lesson for lesson in lessons_of(group) if lesson.is_begun],
        marks=[RIGHT, WRONG, ERROR, NOT_RUN, NOT_TRIED],
        questions={
            name: each.task for name, each in EXERCISES.items() if isinstance(each, Question)
        },
        todays=course_exercises(),
    )
    return page.encode(errors="replace").decode()  # JSON can hold half a character
