"""Carry everything that a learner typed in an old copy into today's lesson."""

import re
import uuid
from collections import defaultdict
from copy import deepcopy
from itertools import chain

from nbformat import NotebookNode

from ..editions import in_other_edition, learner_edition, shipped_edition, without_language_line
from ..lesson_files.cells import (
    LEARNER_NAME,
    answered_exercise,
    is_for_the_learner,
    let_it_fail,
    tags,
)
from ..lesson_files.course import notebook_paths
from ..lesson_files.fingerprints import text_fingerprint
from ..lesson_files.names import name_in, name_line, with_blank_name
from ..lesson_files.origins import read_shipped, shipped
from ..support.language import current_language
from .messages import BOTH_CHANGED, MOVED, OLD_NAME_LINE, REMOVED, TYPED_ELSEWHERE, note
from .saved_lessons import SavedLesson


def carry_over(old: SavedLesson, work: list[NotebookNode]) -> NotebookNode:
    """Today's lesson, with the work in place, and added cells after the cells they followed."""
    new = learner_edition(old.lesson, current_language())
    partners = _partners(old, new.cells)
    typed = {id(cell) for cell in work}
    after: defaultdict[str | None, list[NotebookNode]] = defaultdict(list)
    between: defaultdict[str | None, list[NotebookNode]] = defaultdict(list)
    previous = None
    for cell in old.notebook.cells:
        if partner := partners.get(id(cell)):
            previous = partner.id
            if id(cell) in typed:
                after[previous] += _merge(cell, partner, old)
        else:
            between[previous].append(cell)
    for previous, cells in between.items():
        after[previous] += _worth_keeping(cells, typed, old)

    taken = {None, *old.origin.cells, *shipped(old.lesson).cells}
    for cell in chain(*after.values()):
        if cell.get("id") in taken:
            cell.id = uuid.uuid4().hex[:8]
        taken.add(cell.id)
    new.cells = after[None] + [each for cell in new.cells for each in [cell, *after[cell.id]]]
    return new


def recall_moved_cells(new: NotebookNode, old: SavedLesson) -> bool:
    """Below each cell that came from the old notebook, quote what was typed there. Whether any."""
    ids = {cell.id for cell in new.cells}
    moved = [cell for cell in old.typed() if cell.get("id") in ids and _moved_to(cell, old)]
    for cell in moved:
        place = [each.id for each in new.cells].index(cell.id) + 1
        new.cells.insert(place, note(TYPED_ELSEWHERE, name=old.path.name, text=cell.source))
    return bool(moved)


def _partners(old: SavedLesson, new_cells: list[NotebookNode]) -> dict[int, NotebookNode]:
    """For each old cell that is still in the lesson, the cell that it has become."""
    by_id = {cell.id: cell for cell in new_cells if cell.id in old.origin.cells}
    by_exercise = {answered_exercise(cell): cell for cell in new_cells if answered_exercise(cell)}
    by_old_text = {old.origin.cells[name]: cell for name, cell in by_id.items()}
    partners: dict[int, NotebookNode] = {}
    taken = set()
    # Merging two cells loses their ids, and so do some editors.
    for known, mark in [
        (by_id, lambda cell: cell.get("id")),
        (by_exercise, answered_exercise),
        (by_old_text, text_fingerprint),
    ]:
        for cell in old.notebook.cells:
            partner = known.get(mark(cell))  # type: ignore[no-untyped-call]
            if not partner or id(cell) in partners or partner.id in taken:
                continue
            # An answer belongs to one exercise, even if another has taken its cell.
            if answered_exercise(partner) == answered_exercise(cell):
                partners[id(cell)] = partner
                taken.add(partner.id)
    return partners


def _merge(mine: NotebookNode, new: NotebookNode, old: SavedLesson) -> list[NotebookNode]:
    """Put the learner's text in the new cell. If both have changed, return cells to go after it."""
    if text_fingerprint(mine) == text_fingerprint(new):
        return []
    if LEARNER_NAME in tags(new) and (mine.cell_type, new.cell_type) == ("markdown", "code"):
        return _carry_name(mine, new, old)
    # Another language gives code other comments, but it changes the whole of a text.
    language = old.language if new.cell_type == "code" else current_language()
    todays = shipped_edition(old.lesson, language).cells[new.id]
    if not is_for_the_learner(new) and todays != old.origin.cells[new.id]:
        return [note(BOTH_CHANGED), _extra(mine, old)]
    english = next(cell for cell in read_shipped(old.lesson).cells if cell.id == new.id)
    new.source = in_other_edition(mine, english, old.language, current_language())
    if new.cell_type == "code":
        new.update(outputs=_outputs(mine), execution_count=mine.get("execution_count"))
    elif "attachments" in mine:
        new.attachments = mine.attachments
    return []


def _carry_name(mine: NotebookNode, new: NotebookNode, old: SavedLesson) -> list[NotebookNode]:
    """The Name line was Markdown in version 0.2.0. If it holds more than a name, it is kept too."""
    if name := name_in([mine]):
        new.source = "\n".join([name_line(name), *new.source.splitlines()[1:]])
    if text_fingerprint({"source": with_blank_name(mine)}) == old.origin.cells[new.id]:
        return []
    return [note(OLD_NAME_LINE, text=mine.source)]


def _worth_keeping(
    cells: list[NotebookNode], typed: set[int], old: SavedLesson
) -> list[NotebookNode]:
    """Of a run of cells that are not in the new lesson, the learner's, and the code they need."""
    mine = [cell for cell in cells if id(cell) in typed]
    removed = [cell for cell in cells if cell.get("id") in old.origin.cells]
    removed_code = [
        cell for cell in removed if cell.cell_type == "code" and not answered_exercise(cell)
    ]
    assigned = {name for cell in removed_code for name in _assigned(cell.source)}
    used = {word for c in mine if c.cell_type == "code" for word in re.findall(r"\w+", c.source)}
    if not (used & assigned or any(id(cell) in typed for cell in removed)):
        return [_extra(cell, old) for cell in mine]
    home = next(filter(None, (_moved_to(cell, old) for cell in removed)), None)
    heading = note(MOVED, name=home) if home else note(REMOVED)
    return [heading, *(_extra(cell, old) for cell in cells if cell in mine or cell in removed_code)]


def _assigned(code: str) -> list[str]:
    return re.findall(r"\w+", " ".join(re.findall(r"^([\w, ]+)=(?!=)", code, re.MULTILINE)))


def _moved_to(cell: NotebookNode, old: SavedLesson) -> str | None:
    if cell.get("id") not in old.origin.cells or cell.id in shipped(old.lesson).cells:
        return None
    return next((path.name for path in notebook_paths() if cell.id in shipped(path).cells), None)


def _extra(cell: NotebookNode, old: SavedLesson) -> NotebookNode:
    """The cell as one of the learner's own, which they may delete, and which stops nothing."""
    cell = deepcopy(cell)
    cell.metadata.pop("deletable", None)
    if cell.cell_type == "code":
        cell.outputs = _outputs(cell)
        let_it_fail(cell)
        if old.language != current_language():
            cell.source = without_language_line(cell.source)
    return cell


def _outputs(cell: NotebookNode) -> list[NotebookNode]:
    """A check's verdict is saved in its output. A widget's state stays in the old notebook."""
    outputs = deepcopy(cell.get("outputs", []))
    for output in outputs:
        output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return outputs
