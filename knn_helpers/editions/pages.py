"""The pages for a teacher, as Markdown in any language."""

from ..exercises import LESSONS
from ..exercises.checker.exercise import Exercise, Question
from ..lesson_files.course import course_exercises
from ..support.files import HOME
from ..support.language import speaking, tr, translation
from .passages import in_markdown

PAGES = [HOME / "docs" / f"{name}.md" for name in ("teaching", "paper-activities", "glossary")]


def page_editions(language: str) -> dict[str, str]:
    """Each page's file name, and its text."""
    with speaking(language):
        pages = {page.name: in_markdown(page.read_text("utf-8"), translation) for page in PAGES}
        return pages | {"answer-key.md": answer_key()}


def answer_key() -> str:
    parts = [
        tr("# Answer key"),
        tr("`python -m tools.refresh` writes this page from the exercises."),
    ]
    for lesson, exercises in LESSONS.items():
        in_use = [exercise for exercise in exercises if exercise.name in course_exercises()]
        if isinstance(lesson, int):
            parts.append(tr("## Lesson {number}", number=lesson))
        else:
            parts.append(tr("## Extra: {name}", name=lesson))
        parts += map(_answer, in_use)
    return "\n\n".join(parts) + "\n"


def _answer(exercise: Exercise) -> str:
    heading = tr("### `{name}`: {title}", name=exercise.name, title=exercise.title)
    _, task = exercise.prompt().split("\n\n", 1)
    text = f"{heading}\n\n{task}\n\n```text\n{exercise.answer_code()}\n```\n\n{exercise.why}"
    if isinstance(exercise, Question):
        reasons = [
            tr("- Why not {letter}: {fault}", letter=letter, fault=fault)
            for letter, (_, fault) in exercise.by_letter.items()
            if fault
        ]
        text += "\n\n" + "\n".join(reasons)
    return text
