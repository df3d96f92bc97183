"""See that a learner's folder has the lessons and their data, and never replace what is there."""

import filecmp
from itertools import count
from pathlib import Path

from ..editions import learner_edition
from ..lesson_files.blank import as_bytes
from ..lesson_files.course import data_files, notebook_paths
from ..lesson_files.folders import fresh_name
from ..support.language import current_language
from ..support.safe_writing import write_if_missing
from .saved_lessons import SavedLesson, last_worked_on, lesson_folders, saved_lessons_in


def copy_missing(folder: Path) -> list[Path]:
    def content(path: Path) -> bytes:
        return _blank(path) if path.suffix == ".ipynb" else path.read_bytes()

    missing = [
        path for path in notebook_paths() + data_files() if not (folder / path.name).exists()
    ]
    return [path for path in missing if write_if_missing(content(path), folder / path.name)]


def names_taken(folder: Path, saved: list[SavedLesson]) -> set[Path]:
    """The learner's files that stand where one of the course's would."""
    _, different, _ = filecmp.cmpfiles(
        notebook_paths()[0].parent, folder, [path.name for path in data_files()], shallow=False
    )
    names = [*different, *(lesson.name for lesson in notebook_paths())]
    return {folder / name for name in names} - {each.path for each in saved}


def lesson_to_open(home: Path) -> Path:
    folder = lesson_folders(home)[-1]
    saved = saved_lessons_in(folder)
    return (last_worked_on(saved) or saved[0]).path if saved else folder / notebook_paths()[0].name


def blank_copy(lesson: Path, folder: Path, saved: list[SavedLesson]) -> Path:
    """A copy with nothing typed in it. It gets a spare name, unless there is one already."""
    copies = (
        each for each in saved if (each.lesson, each.language) == (lesson, current_language())
    )
    blank = {each.path for each in copies if each.is_blank()}
    if folder / lesson.name in blank:
        return folder / lesson.name
    content = _blank(lesson)
    spares = (folder / fresh_name(lesson, number) for number in count(1))
    return next(path for path in spares if path in blank or write_if_missing(content, path))


def _blank(lesson: Path) -> bytes:
    return as_bytes(learner_edition(lesson, current_language()))
