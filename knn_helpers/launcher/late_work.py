"""Work that was saved in an old copy after its upgrade, as when the old lesson was still open."""

import os
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from ..editions import shipped_edition
from ..lesson_files.fingerprints import text_fingerprint
from ..lesson_files.folders import upgrade_number
from ..lesson_files.stamps import Source, stamp_upgrade, stamped_sources, stamped_upgrades
from ..support.language import current_language
from .carrying import carry_over
from .messages import TYPED_IN_BOTH, note
from .saved_lessons import SavedLesson, lesson_folders, saved_lessons_in


@dataclass
class LateWork:
    old: SavedLesson
    cells: list[NotebookNode]
    carried: set[str]  # the fingerprints of the cells that upgrades have taken from that copy


def record(new: NotebookNode, old_copies: list[SavedLesson], folder: Path) -> None:
    """Note what an upgrade took from each old copy, so that later work can be told from it."""
    sources = [
        Source(
            Path(os.path.relpath(each.path, folder)).as_posix(),
            [text_fingerprint(cell) for cell in each.typed()],
        )
        for each in old_copies
    ]
    earlier = stamped_upgrades(old_copies[0].notebook.metadata)
    number = max(earlier + 1, upgrade_number(folder))  # knn-report counts the newest
    stamp_upgrade(new.metadata, number, sources)


def late_work_in(home: Path) -> list[LateWork]:
    *earlier, current = (saved_lessons_in(folder) for folder in lesson_folders(home))
    old_copies = [each for folder in earlier for each in folder]
    carried: defaultdict[Path, set[str]] = defaultdict(set)
    for each in old_copies + current:
        for source in stamped_sources(each.notebook.metadata):
            carried[(each.path.parent / source.path).resolve()].update(source.typed)
    in_use = {each.path.name: set(map(text_fingerprint, each.notebook.cells)) for each in current}
    late_work = []
    for old in old_copies:
        # With no record of a lesson, the learner has thrown its upgrade away, to begin again.
        if old.is_spare() or old.path.resolve() in carried:
            taken = carried[old.path.resolve()]
            known = taken | in_use.get(old.path.name, set())
            if cells := [cell for cell in old.typed() if text_fingerprint(cell) not in known]:
                late_work.append(LateWork(old, cells, taken))
    return late_work


def add_late_work(new: NotebookNode, late: LateWork) -> None:
    """A cell that changed only in the old copy is replaced. One that changed in both is quoted."""
    blank = shipped_edition(late.old.lesson, current_language()).cells
    place = 0
    for cell in carry_over(late.old, late.cells).cells:
        ids, text = [each.id for each in new.cells], text_fingerprint(cell)
        if cell.id not in ids:
            while place < len(ids) and ids[place] not in blank:  # after those added earlier
                place += 1
            new.cells.insert(place, cell)
            continue
        place = ids.index(cell.id) + 1
        present = text_fingerprint(new.cells[place - 1])
        if text in (present, blank.get(cell.id)):
            continue
        if present == blank.get(cell.id) or present in late.carried:
            new.cells[place - 1] = cell
        else:
            new.cells.insert(place, note(TYPED_IN_BOTH, text=cell.source))
