"""A start and an upgrade, step by step, with a word to the learner on what each step found."""

import sys
from pathlib import Path

from ..lesson_files.course import notebook_paths
from . import messages
from .damage import damage_in
from .delivery import blank_copy, copy_missing, lesson_to_open, names_taken
from .late_work import late_work_in
from .saved_lessons import last_worked_on, lesson_folders, saved_lessons_in
from .upgrade import is_outdated, upgrade, with_lost_code


def deliver(home: Path, fresh: bool) -> Path:
    """Copy what is missing, and return the notebook to open."""
    folder = lesson_folders(home)[-1]
    print(messages.FOLDER.format(folder=folder))
    for path in copy_missing(folder):
        print(messages.COPIED.format(name=path.name))
    damaged, saved = _report_damage(folder), saved_lessons_in(folder)
    for path in sorted(names_taken(folder, saved) - damaged):
        print(messages.NAME_TAKEN.format(name=path.name))
    if is_outdated(saved):
        print(messages.OUTDATED)
    for path in with_lost_code(saved):
        print(messages.LOST_CODE.format(name=path.name))
    for late in late_work_in(home):
        print(messages.LATE_WORK.format(path=late.old.path))
    if not fresh:
        return lesson_to_open(home)
    blank = {lesson: blank_copy(lesson, folder, saved) for lesson in notebook_paths()}
    for lesson, path in blank.items():
        if path.name != lesson.name:
            print(messages.FRESH.format(lesson=lesson.name, name=path.name))
    latest = last_worked_on(saved)
    return blank[latest.lesson if latest else notebook_paths()[0]]


def upgrade_if_needed(home: Path) -> None:
    old = lesson_folders(home)[-1]
    if _report_damage(old):
        sys.exit(messages.NOT_UPGRADED)
    saved, late_work = saved_lessons_in(old), late_work_in(home)
    if not (is_outdated(saved) or with_lost_code(saved) or late_work):
        print(messages.UP_TO_DATE)
        return
    new, own_files, short_paths = upgrade(home, saved, late_work)
    print(messages.UPGRADED.format(new=new, old=old))
    if own_files.copied:
        print(messages.FILES_COPIED.format(names=", ".join(own_files.copied)))
    if own_files.left:
        print(messages.FOLDERS_LEFT.format(names=", ".join(own_files.left)))
    for error in own_files.unreadable:
        print(messages.NOT_COPIED.format(path=error.filename, cause=error.strerror))
    for name, path in short_paths:
        print(messages.PATH_IN_FILE.format(name=name, path=path))


def _report_damage(folder: Path) -> set[Path]:
    damaged = set()
    for path, error, backup in damage_in(folder):
        damaged.add(path)
        if isinstance(error, OSError):
            print(messages.UNREADABLE.format(name=path.name, cause=error.strerror))
        elif backup:
            print(messages.DAMAGED_WITH_BACKUP.format(name=path.name, **backup._asdict()))
        else:
            print(messages.DAMAGED.format(name=path.name))
    return damaged
