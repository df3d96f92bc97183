"""Write today's lessons, with a learner's work in them, to a new folder beside the old ones."""

import os
import shutil
from itertools import count
from pathlib import Path

from nbformat import NotebookNode

from ..support.files import notebook_paths
from .blank import as_bytes, learner_copy
from .carrying import carry_over, recall_moved_cells
from .copies import Copy, checkpoint_of, upgrade_number
from .copying import draft_beside, write_if_missing
from .own_files import copy_own_files, one_folder_deeper


def upgrade(home: Path, old: Path, copies: list[Copy]) -> None:
    """Make home/upgrade-N from the copies in the old folder. It appears whole or not at all."""
    first = upgrade_number(old) + 1 if old != home else 1
    names = (home / f"upgrade-{number}" for number in count(first))
    new = next(folder for folder in names if not os.path.lexists(folder))
    typed = "\n".join(cell.source for copy in copies for cell in copy.typed())
    lessons = {lesson.name: lesson for lesson in notebook_paths()}
    # A copy under another name, such as a fresh one, comes too if there is work in it.
    carried = {c.path.name: c for c in copies if c.path.name in lessons or c.typed()}
    for copy in carried.values() if old == home else []:
        for cell in copy.typed():
            one_folder_deeper(cell, old)
    oldest = min(copy.path.stat().st_mtime_ns for copy in copies)

    draft = draft_beside(new)
    try:
        draft.mkdir()
        for name in sorted({*lessons, *carried}):
            before = carried.get(name)
            notebook = _upgraded(before, new) if before else learner_copy(lessons[name])
            recall_moved_cells(notebook, list(carried.values()))
            write_if_missing(as_bytes(notebook), draft / name)
            # Checkpoints and dates tell the next start which lesson was last worked on.
            if before and checkpoint_of(before.path).exists():
                checkpoint_of(draft / name).parent.mkdir(exist_ok=True)
                shutil.copy(draft / name, checkpoint_of(draft / name))
            saved = before.path.stat().st_mtime_ns if before else oldest
            os.utime(draft / name, ns=(saved, saved))
        files = copy_own_files(old, draft, typed, skip={copy.path for copy in copies})
        draft.rename(new)
    finally:
        shutil.rmtree(draft, ignore_errors=True)

    print(f"Upgraded. The new lessons, with everything that you typed, are in {new}")
    if files:
        print(f"These files of yours were copied there too: {', '.join(files)}")
    print(f"Your old lessons and files are unchanged, in {old}")


def _upgraded(old: Copy, folder: Path) -> NotebookNode:
    notebook = carry_over(old)
    # knn-report reads this, to count a learner's newest copy only.
    earlier = old.notebook.metadata.get("knn_upgrade", {}).get("number", 0)
    notebook.metadata["knn_upgrade"] = {
        "number": max(earlier + 1, upgrade_number(folder)),
        "from": Path(os.path.relpath(old.path, folder)).as_posix(),
    }
    return notebook
