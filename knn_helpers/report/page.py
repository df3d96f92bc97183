"""report.html: one page, with no script and nothing to fetch."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from ..exercises import EXERCISES, Question
from ..exercises.checker.feedback import with_code
from ..lesson_files.verdicts import ERROR, NOT_RUN, NOT_TRIED, RIGHT, WRONG
from .learners import Class
from .scores import total
from .tallies import exercises_by_lesson, tally_class


def report_page(group: Class) -> str:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters["with_code"] = with_code
    template = jinja.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    tallies = tally_class(group)
    begun = {tally.lesson for tally in tallies}
    page = template.render(
        group=group,
        tallies=tallies,
        lessons={name: own for name, own in exercises_by_lesson(group).items() if name in begun},
        marks=[RIGHT, WRONG, ERROR, NOT_RUN, NOT_TRIED],
        questions={
            name: each.task for name, each in EXERCISES.items() if isinstance(each, Question)
        },
        total=total,
    )
    return page.encode(errors="replace").decode()  # JSON can hold half a character
