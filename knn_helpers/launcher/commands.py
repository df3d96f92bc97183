"""A start and an upgrade, step by step, with a word to the learner on what each step found."""

import sys
from pathlib import Path

from ..lesson_files.course import notebook_paths
from ..support.language import LANGUAGES, speaking
from . import messages
from .damage import damage_in
from .delivery import blank_copy, copy_missing, lesson_to_open, names_taken
from .languages import system_language
from .late_work import late_work_in
from .saved_lessons import last_worked_on, lesson_folders, saved_lessons_in
from .upgrade import has_other_language, is_outdated, upgrade, with_lost_code


def deliver(home: Path, fresh: bool) -> Path:
    """Copy what is missing, and return the notebook to open."""
    folder = lesson_folders(home)[-1]
    print(messages.FOLDER.format(folder=folder))
    for path in copy_missing(folder):
        _list(messages.COPIED.format(name=path.name))
    damaged, saved = _report_damage(folder), saved_lessons_in(folder)
    for path in sorted(names_taken(folder, saved) - damaged):
        _list(messages.NAME_TAKEN.format(name=path.name))
    if is_outdated(saved):
        print(messages.OUTDATED)
    elif has_other_language(saved):
        print(messages.OTHER_LANGUAGE)
    for path in with_lost_code(saved):
        _list(messages.LOST_CODE.format(name=path.name))
    for late in late_work_in(home):
        _list(messages.LATE_WORK.format(path=late.old.path))
    if not fresh:
        return lesson_to_open(home)
    blank = {lesson: blank_copy(lesson, folder, saved) for lesson in notebook_paths()}
    for lesson, path in blank.items():
        if path.name != lesson.name:
            _list(messages.FRESH.format(lesson=lesson.name, name=path.name))
    latest = last_worked_on(saved)
    return blank[latest.lesson if latest else notebook_paths()[0]]


def upgrade_if_needed(home: Path) -> None:
    old = lesson_folders(home)[-1]
    if _report_damage(old):
        sys.exit(str(messages.NOT_UPGRADED))
    saved, late_work = saved_lessons_in(old), late_work_in(home)
    if not (is_outdated(saved) or has_other_language(saved) or with_lost_code(saved) or late_work):
        print(messages.UP_TO_DATE)
        return
    new, own_files, short_paths = upgrade(home, saved, late_work)
    print(messages.UPGRADED.format(new=new, old=old))
    if own_files.copied:
        print(messages.FILES_COPIED.format(names=", ".join(own_files.copied)))
    if own_files.left:
        print(messages.FOLDERS_LEFT.format(names=", ".join(own_files.left)))
    for error in own_files.unreadable:
        _list(messages.NOT_COPIED.format(path=error.filename, cause=error.strerror))
    for name, path in short_paths:
        _list(messages.PATH_IN_FILE.format(name=name, path=path))


def _report_damage(folder: Path) -> set[Path]:
    damaged = set()
    for path, error, backup in damage_in(folder):
        damaged.add(path)
        if isinstance(error, OSError):
            _list(messages.UNREADABLE.format(name=path.name, cause=error.strerror))
        elif backup:
            when = {"date": f"{backup.saved:%Y-%m-%d}", "time": f"{backup.saved:%H:%M}"}
            _list(messages.DAMAGED_WITH_BACKUP.format(name=path.name, **backup._asdict(), **when))
        else:
            _list(messages.DAMAGED.format(name=path.name))
    return damaged


def mention_system_language() -> None:
    """In that language, since its reader may not read this one."""
    if language := system_language():
        with speaking(language):
            print(messages.ALSO_IN.format(name=LANGUAGES[language], code=language))


def _list(message: str) -> None:
    print(f"  {message}")
