"""report.html: one page, with no script and nothing to fetch."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from ..exercises import EXERCISES, Question
from ..exercises.checker.feedback import with_code
from ..lesson_files.course import course_exercises
from ..lesson_files.verdicts import ERROR, NOT_RUN, NOT_TRIED, RIGHT, WRONG
from ..support.language import Message
from ..support.page_language import TEMPLATE_GLOBALS
from .learners import Class
from .notices import Caution, Remark
from .tallies import lessons_of, tally_class

# For each stored mark, in the page's order: its name, and how a count of it reads.
_MARKS = {
    RIGHT: (Message("right"), Message("{count} right")),
    WRONG: (Message("wrong"), Message("{count} wrong")),
    ERROR: (Message("error"), Message("{count} error")),
    NOT_RUN: (Message("not run"), Message("{count} not run")),
    NOT_TRIED: (Message("not tried"), Message("{count} not tried")),
}


def report_page(cohort: Class) -> str:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters["with_code"] = with_code
    jinja.globals.update(TEMPLATE_GLOBALS)
    template = jinja.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    page = template.render(
        cohort=cohort,
        warnings=cohort.worded(Caution),
        notes=cohort.worded(Remark),
        tallies=tally_class(cohort),
        lessons=[lesson for lesson in lessons_of(cohort) if lesson.is_begun],
        marks=list(_MARKS),
        marks_to_look_at=[WRONG, ERROR, NOT_RUN],
        mark_names={mark: str(name) for mark, (name, _) in _MARKS.items()},
        mark_count=lambda mark, count: _MARKS[mark][1].format(count=count),
        questions={
            name: str(each.task) for name, each in EXERCISES.items() if isinstance(each, Question)
        },
        todays=course_exercises(),
    )
    return page.encode(errors="replace").decode()  # JSON can hold half a character
