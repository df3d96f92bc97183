"""Write today's lessons, with a learner's work in them, to a new folder beside the old ones."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from ..lesson_files.blank import as_bytes, learner_copy
from ..lesson_files.course import notebook_paths
from ..lesson_files.fingerprints import text_fingerprint
from ..support.safe_writing import draft_beside, write_if_missing
from .carrying import carry_over, recall_moved_cells
from .own_files import copy_own_files, one_folder_deeper
from .workbooks import Copy, Damaged, checkpoint_of, copies_in, read_copy, upgrade_number


def upgrade(home: Path, old: Path, copies: list[Copy]) -> None:
    """Make home/upgrade-N from the copies in the old folder. It appears whole or not at all."""
    first = upgrade_number(old) + 1 if old != home else 1
    names = (home / f"upgrade-{number}" for number in count(first))
    new = next(folder for folder in names if not os.path.lexists(folder))
    typed = "\n".join(cell.source for copy in copies for cell in copy.typed())
    lessons = {lesson.name: lesson for lesson in notebook_paths()}
    # A copy under another name, such as a fresh one, comes too if there is work in it.
    carried = {c.path.name: c for c in copies if c.path.name in lessons or c.typed()}
    records = {name: _record(copy, new) for name, copy in carried.items()}
    for copy in carried.values() if old == home else []:
        for cell in copy.typed():
            cell.source = one_folder_deeper(cell.source, old)
    oldest = min(copy.path.stat().st_mtime_ns for copy in copies)

    draft = draft_beside(new)
    try:
        draft.mkdir()
        for name in sorted({*lessons, *carried}):
            before = carried.get(name)
            notebook = carry_over(before) if before else learner_copy(lessons[name])
            notebook.metadata.update(records.get(name, {}))
            recall_moved_cells(notebook, list(carried.values()))
            write_if_missing(as_bytes(notebook), draft / name)
            # Checkpoints and dates tell the next start which lesson was last worked on.
            if before and checkpoint_of(before.path).exists():
                checkpoint_of(draft / name).parent.mkdir(exist_ok=True)
                shutil.copy(draft / name, checkpoint_of(draft / name))
            saved = before.path.stat().st_mtime_ns if before else oldest
            os.utime(draft / name, ns=(saved, saved))
        copied, left = copy_own_files(old, draft, typed, skip={copy.path for copy in copies})
        draft.rename(new)
    finally:
        shutil.rmtree(draft, ignore_errors=True)

    print(f"Upgraded. The new lessons, with everything that you typed in them, are in {new}")
    if copied:
        print(f"These files of yours were copied there too: {', '.join(copied)}")
    if left:
        print(f"These were not copied. If you need one, copy it yourself: {', '.join(left)}")
    print(f"Your old lessons and files are unchanged, in {old}")


def _record(old: Copy, folder: Path) -> dict[str, Any]:
    earlier = old.notebook.metadata.get("knn_upgrade", {}).get("number", 0)
    return {
        "knn_upgrade": {
            "number": max(earlier + 1, upgrade_number(folder)),  # knn-report counts the newest
            "from": Path(os.path.relpath(old.path, folder)).as_posix(),
            "typed": [text_fingerprint(cell) for cell in old.typed()],
        }
    }


def work_left_behind(home: Path, current: list[Copy]) -> Iterator[Path]:
    """The old copies with cells that were typed after their upgrade, and are in no current copy."""
    in_use = {text_fingerprint(cell) for copy in current for cell in copy.notebook.cells}
    for folder in sorted(filter(upgrade_number, home.glob("upgrade-*"))):
        for copy in copies_in(folder):
            record = copy.notebook.metadata.get("knn_upgrade", {})
            with suppress(KeyError, Damaged, OSError):
                known = {*in_use, *record["typed"]}
                old = read_copy(Path(os.path.normpath(folder / record["from"])))
                if old and not known.issuperset(map(text_fingerprint, old.typed())):
                    yield old.path
