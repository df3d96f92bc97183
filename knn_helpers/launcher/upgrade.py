"""Write today's lessons, with a learner's work in them, to a new folder beside the old ones."""

import os
import shutil
from itertools import count
from pathlib import Path

from nbformat import NotebookNode

from ..editions import learner_edition
from ..lesson_files.blank import as_bytes
from ..lesson_files.course import notebook_paths
from ..lesson_files.folders import upgrade_name, upgrade_number
from ..support.language import current_language
from ..support.safe_writing import draft_beside, shared_mode, write_if_missing
from .carrying import carry_over, recall_moved_cells
from .late_work import LateWork, add_late_work, record
from .messages import PATH_IN_CELL, note
from .own_files import OwnFiles, code_in, copy_own_files, paths_upwards
from .saved_lessons import SavedLesson, checkpoint_of, lesson_folders


def is_outdated(saved: list[SavedLesson]) -> bool:
    return any(each.is_outdated() for each in _worth_carrying(saved))


def has_other_language(saved: list[SavedLesson]) -> bool:
    return any(each.language != current_language() for each in _worth_carrying(saved))


def with_lost_code(saved: list[SavedLesson]) -> list[Path]:
    current = [each for each in saved if not each.is_spare() and not each.is_outdated()]
    return [each.path for each in current if each.has_lost_code()]


def _worth_carrying(saved: list[SavedLesson]) -> list[SavedLesson]:
    return [each for each in saved if not each.is_spare() or each.typed()]


def upgrade(
    home: Path, saved: list[SavedLesson], late_work: list[LateWork]
) -> tuple[Path, OwnFiles, list[tuple[str, str]]]:
    """Make home/upgrade-N, whole or not at all. Also return the paths that may now fall short."""
    old = lesson_folders(home)[-1]
    folders = (home / upgrade_name(n) for n in count(1 if old == home else upgrade_number(old) + 1))
    new = next(folder for folder in folders if not os.path.lexists(folder))
    carried = _worth_carrying(saved)
    lessons = {lesson.name: lesson for lesson in notebook_paths()}
    lessons |= {each.path.name: each.lesson for each in [late.old for late in late_work] + carried}
    # Only the first upgrade's folder lies deeper than the one before it.
    moved_down = [(each, each.typed()) for each in carried if old == home]
    moved_down += [(late.old, late.cells) for late in late_work if late.old.path.parent == home]
    short_paths = []

    draft = draft_beside(new)
    try:
        draft.mkdir()
        draft.chmod(0o700)  # until each file has its own permissions
        for name, lesson in sorted(lessons.items()):
            sources = [each for each in carried if each.path.name == name]
            notebook = (
                carry_over(sources[0], sources[0].typed())
                if sources
                else learner_edition(lesson, current_language())
            )
            for late in (late for late in late_work if late.old.path.name == name):
                add_late_work(notebook, late)
                sources.append(late.old)
            cells = [cell for each, work in moved_down if each.path.name == name for cell in work]
            short_paths += [(name, path) for path in _note_short_paths(notebook, cells)]
            quoted = [each for each in carried if recall_moved_cells(notebook, each)]
            if sources:
                record(notebook, sources, new)
            write_if_missing(as_bytes(notebook), draft / name)
            if sources or quoted:
                _inherit(draft / name, [each.path for each in sources + quoted])
        own = copy_own_files(old, draft, {each.path for each in saved})
        for name in own.copied if old == home else []:
            short_paths += [(name, path) for path in paths_upwards(code_in(draft / name))]
        draft.chmod(shared_mode(home, old, *(late.old.path.parent for late in late_work)))
        draft.rename(new)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return new, own, short_paths


def _note_short_paths(notebook: NotebookNode, moved_down: list[NotebookNode]) -> list[str]:
    """On a hub, the learner never sees what the launcher prints, so the lesson says it too."""
    paths = {path for cell in moved_down for path in paths_upwards(cell.source)}
    # A carried cell keeps its text, or else its id, if its comments are now in another language.
    texts, ids = {cell.source for cell in moved_down}, {cell.get("id") for cell in moved_down}
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        if cell.source in texts or cell.id in ids:
            short = filter(paths.__contains__, paths_upwards(cell.source))
            cells += [note(PATH_IN_CELL, path=path) for path in short]
    notebook.cells = cells
    return sorted(paths)


def _inherit(target: Path, sources: list[Path]) -> None:
    """Permissions, and the checkpoint and date that tell which lesson was last worked on."""
    target.chmod(shared_mode(target.parent, *sources))
    namesakes = [path for path in sources if path.name == target.name]
    if any(checkpoint_of(path).exists() for path in namesakes):
        checkpoint_of(target).parent.mkdir(exist_ok=True)
        shutil.copy(target, checkpoint_of(target))
    # A lesson that only quotes another has not been worked on, so it must be the older.
    saved = max((p.stat().st_mtime for p in namesakes), default=sources[0].stat().st_mtime - 2)
    os.utime(target, (saved, saved))
