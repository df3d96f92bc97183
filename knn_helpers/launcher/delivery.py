"""See that a learner's folder has the lessons, and tell them what they need to know about it."""

from itertools import count
from pathlib import Path

from ..lesson_files.blank import as_bytes, learner_copy
from ..lesson_files.course import notebook_paths
from ..support.safe_writing import write_if_missing
from .damage import report_damage
from .upgrade import upgrade, work_left_behind
from .workbooks import Copy, copies_in, current_folder, last_worked_on


def deliver(home: Path, fresh: bool) -> Path:
    """Copy what is missing, and return the notebook to open."""
    folder = current_folder(home)
    print(f"Your lessons are in {folder}")
    for lesson in notebook_paths():
        copy = folder / lesson.name
        if not copy.exists() and write_if_missing(as_bytes(learner_copy(lesson)), copy):
            print(f"  {lesson.name}: copied.")
    damaged, copies = report_damage(folder), copies_in(folder)
    for path in (folder / lesson.name for lesson in notebook_paths()):
        if path not in [*damaged, *(copy.path for copy in copies)]:
            print(f"  {path.name} is not the course's. To get the course's too, rename yours.")
    if advice := _reasons_to_upgrade(copies):
        print(*advice, sep="\n")
    for old in dict.fromkeys(work_left_behind(home, copies)):
        print(
            f"  You typed in the old copy {old} after the upgrade, and that is not in the new "
            "lessons. Copy those cells across. If you do not want them, move the old copy away."
        )
    latest = last_worked_on(copies)
    if not fresh:
        return lesson_to_open(home)
    blank = {lesson: _blank_copy(lesson, folder, copies) for lesson in notebook_paths()}
    return blank[latest.lesson if latest else notebook_paths()[0]]


def lesson_to_open(home: Path) -> Path:
    folder = current_folder(home)
    copies = copies_in(folder)
    if not copies:
        return folder / notebook_paths()[0].name
    return (last_worked_on(copies) or copies[0]).path


def upgrade_if_needed(home: Path) -> bool:
    """False if a notebook stands in the way, since the work in it could not be carried over."""
    folder = current_folder(home)
    if report_damage(folder):
        return False
    copies = copies_in(folder)
    if _reasons_to_upgrade(copies):
        upgrade(home, folder, copies)
    else:
        print("There is nothing to upgrade.")
    return True


def _reasons_to_upgrade(copies: list[Copy]) -> list[str]:
    # An old spare that nobody typed in, such as a fresh copy, is no reason.
    copies = [copy for copy in copies if copy.path.name == copy.lesson.name or copy.typed()]
    if any(copy.is_outdated() for copy in copies):
        return [
            "The course has changed since you got your lessons. To get the new ones, with your "
            "answers in them, run this command again with --upgrade."
        ]
    return [
        f"  {copy.path.name} has lost one of the lesson's code cells. To get it back, and keep "
        "your answers, run this command again with --upgrade."
        for copy in copies
        if copy.path.name == copy.lesson.name and copy.has_lost_code()
    ]


def _blank_copy(lesson: Path, folder: Path, copies: list[Copy]) -> Path:
    """A copy with nothing typed in it. It gets a spare name, unless there is one already."""
    blank = {copy.path for copy in copies if copy.lesson == lesson and copy.is_blank()}
    if folder / lesson.name in blank:
        return folder / lesson.name
    content = as_bytes(learner_copy(lesson))
    spares = (folder / f"{lesson.stem}_fresh{number}.ipynb" for number in count(1))
    spare = next(path for path in spares if path in blank or write_if_missing(content, path))
    print(f"  {lesson.name}: yours is kept. A blank copy is beside it: {spare.name}")
    return spare
