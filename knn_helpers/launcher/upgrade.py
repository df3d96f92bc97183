"""Write today's lessons, with a learner's work in them, to a new folder beside the old ones."""

import os
import shutil
from itertools import count
from pathlib import Path

from nbformat import NotebookNode

from ..lesson_files.blank import as_bytes, learner_copy
from ..lesson_files.course import notebook_paths
from ..support.safe_writing import draft_beside, shared_mode, write_if_missing
from .carrying import carry_over, recall_moved_cells
from .late_work import LateWork, add_late_work, record
from .messages import PATH_IN_CELL, note
from .own_files import OwnFiles, code_in, copy_own_files, paths_upwards
from .saved_lessons import SavedLesson, checkpoint_of, lesson_folders, upgrade_number


def is_outdated(saved: list[SavedLesson]) -> bool:
    return any(each.is_outdated() for each in _worth_carrying(saved))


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
    folders = (home / f"upgrade-{n}" for n in count(1 if old == home else upgrade_number(old) + 1))
    new = next(folder for folder in folders if not os.path.lexists(folder))
    carried = _worth_carrying(saved)
    lessons = {lesson.name: lesson for lesson in notebook_paths()}
    lessons |= {each.path.name: each.lesson for each in [late.old for late in late_work] + carried}
    short_paths = []

    draft = draft_beside(new)
    try:
        draft.mkdir(mode=0o700)
        for name, lesson in sorted(lessons.items()):
            sources = [each for each in carried if each.path.name == name]
            work = [(each, each.typed()) for each in sources]
            notebook = carry_over(*work[0]) if work else learner_copy(lesson)
            for late in late_work:
                if (late.old.path.name, late.old.lesson) == (name, lesson):
                    add_late_work(notebook, late)
                    sources.append(late.old)
                    work.append((late.old, late.cells))
            moved_down = [
                cell for each, cells in work if each.path.parent == home for cell in cells
            ]
            short_paths += [(name, path) for path in _note_short_paths(notebook, moved_down)]
            if sources:
                notebook.metadata["knn_upgrade"] = record(sources, new)
            quoted = [each for each in carried if recall_moved_cells(notebook, each)]
            _write(notebook, draft / name, sources, quoted)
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
    paths = {cell.source: paths_upwards(cell.source) for cell in moved_down}
    notebook.cells = [
        each
        for cell in notebook.cells
        for each in [cell, *(note(PATH_IN_CELL, path=path) for path in paths.get(cell.source, []))]
    ]
    return sorted({path for in_cell in paths.values() for path in in_cell})


def _write(
    notebook: NotebookNode, target: Path, sources: list[SavedLesson], quoted: list[SavedLesson]
) -> None:
    write_if_missing(as_bytes(notebook), target)
    if not sources + quoted:
        return
    target.chmod(shared_mode(target.parent, *(each.path for each in sources + quoted)))
    # Checkpoints and dates tell the next start which lesson was last worked on.
    if sources and checkpoint_of(sources[0].path).exists():
        checkpoint_of(target).parent.mkdir(exist_ok=True)
        shutil.copy(target, checkpoint_of(target))
    dates = [each.path.stat().st_mtime for each in sources]
    saved = max(dates) if dates else min(each.path.stat().st_mtime for each in quoted) - 1
    os.utime(target, (saved, saved))
