"""The lessons and pages in another language, made from the English when they are handed out.

An edition has the English cell ids and code. An exercise's code cell is the same to the letter, so
an answer, its verdict and its mark hold in every edition.
"""

import re
from copy import deepcopy
from functools import cache
from pathlib import Path

from nbformat import NotebookNode

from ..exercises import EXERCISES
from ..lesson_files import origins
from ..lesson_files.blank import learner_copy
from ..lesson_files.cells import Cell, tagged_exercise
from ..lesson_files.course import notebook_paths
from ..lesson_files.fingerprints import text_fingerprint
from ..lesson_files.names import name_in, name_line
from ..lesson_files.origins import Origin
from ..lesson_files.stamps import stamp_origin, stamped_lesson
from ..support.language import (
    ENGLISH,
    LANGUAGE_KEY,
    LANGUAGES,
    language_code,
    speaking,
    translation,
)
from .passages import Replace, in_code, in_markdown

DISPLAY_TEXT = "display_text"  # in a code cell's metadata: strings that are shown, but not printed
_IMPORT = re.compile(r"(?m)^import knn_helpers as knn\b")
_LANGUAGE_LINE = re.compile(r'(?m)\n*^knn\.set_language\("([\w-]+)"\)$')


def edition(english: NotebookNode, language: str) -> NotebookNode:
    """A copy of the notebook in that language. A translated one has yet to be run."""
    notebook, language = deepcopy(english), language_code(language)
    if language == ENGLISH:
        return notebook
    with speaking(language):
        for cell in notebook.cells:
            cell.source = _prompt(cell) or with_passages(cell, translation)
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
                cell.source += _language_line(cell, language)
    notebook.metadata[LANGUAGE_KEY] = language
    return notebook


def learner_edition(lesson: Path, language: str) -> NotebookNode:
    """A blank copy. Its origin is the edition, so that no translation is taken for typing."""
    notebook = edition(learner_copy(lesson), language)
    stamp_origin(notebook.metadata, lesson.name, shipped_edition(lesson, language).cells)
    return notebook


@cache
def shipped_edition(lesson: Path, language: str) -> Origin:
    cells = edition(origins.read_shipped(lesson), language).cells
    return Origin(lesson.name, {cell.id: text_fingerprint(cell) for cell in cells})


def origin_of_edition(notebook: NotebookNode) -> Origin | None:
    """As `origin_of`, and right too for a translated copy whose editor dropped its metadata."""
    origin, language = origins.origin_of(notebook), language_of(notebook)
    if origin is None or language == ENGLISH or stamped_lesson(notebook.metadata):
        return origin
    lessons = (lesson for lesson in notebook_paths() if lesson.name == origin.lesson)
    return next((shipped_edition(lesson, language) for lesson in lessons), origin)


def language_of(notebook: NotebookNode) -> str:
    """The language that a notebook states, in its metadata or else in its code."""
    stated = [str(notebook.metadata.get(LANGUAGE_KEY))]
    if not stamped_lesson(notebook.metadata):  # otherwise the line is the learner's own
        code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
        stated += _LANGUAGE_LINE.findall(code)
    return next((language for language in stated if language in LANGUAGES), ENGLISH)


def without_language_line(code: str) -> str:
    """For a cell that is carried into another edition, where it would bring its language back."""
    return _LANGUAGE_LINE.sub("", code)


def in_other_edition(typed: Cell, english: Cell, before: str, after: str) -> str:
    """A learner's cell, with what is left of the lesson's own words put in another language."""
    if before == after or tagged_exercise(english):
        return typed.source
    name = name_in([typed])
    words = dict(zip(_wording(english, name, before), _wording(english, name, after)))
    source = with_passages(typed, lambda passage: words.get(passage, passage))
    return without_language_line(source) + _language_line(english, after)


def with_passages(cell: Cell, replace: Replace) -> str:
    """A cell's text, with each passage replaced. An exercise's text belongs to the package."""
    if tagged_exercise(cell) or cell.cell_type == "raw":
        return cell.source
    if cell.cell_type == "code":
        return in_code(cell.source, replace, cell.metadata.get(DISPLAY_TEXT, ()))
    return in_markdown(cell.source, replace)


def _wording(english: Cell, name: str, language: str) -> list[str]:
    """Each passage of a cell in that language, and the Name line."""

    def keep(passage: str) -> str:
        passages.append(translation(passage))
        return passage

    with speaking(language):
        passages = [name_line(name)]
        with_passages(english, keep)
    return passages


def _language_line(cell: Cell, language: str) -> str:
    """A kernel cannot read a notebook's metadata everywhere, but it does run the import cell."""
    is_needed = language != ENGLISH and cell.cell_type == "code" and _IMPORT.search(cell.source)
    return f'\n\nknn.set_language("{language}")' if is_needed else ""


def _prompt(cell: Cell) -> str | None:
    """The package's translation, unless the cell sets another task than the package does."""
    exercise = EXERCISES.get(tagged_exercise(cell) or "")
    with speaking(ENGLISH):
        if exercise is None or cell.source != exercise.prompt():
            return None
    return exercise.prompt()
