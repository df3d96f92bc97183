"""Carry everything that a learner typed in an old copy into today's lesson."""

import re
import uuid
from collections import defaultdict
from copy import deepcopy

import nbformat
from nbformat import NotebookNode

from ..lesson_files.blank import learner_copy
from ..lesson_files.cells import answered_exercise, is_for_the_learner, let_it_fail
from ..lesson_files.course import notebook_paths
from ..lesson_files.fingerprints import text_fingerprint
from ..lesson_files.origins import shipped
from .workbooks import Copy

BOTH_CHANGED = "*The cell above has changed in the course. Here is your earlier version of it.*"
REMOVED = "*The lesson no longer has the next part. It is kept here because you worked on it.*"
MOVED = (
    "*The next part has moved to [{name}]({name}). "
    "Your version is kept here because you worked on it.*"
)
TYPED_ELSEWHERE = (
    "*The cell above used to be in [{name}]({name}), where you typed this:*\n\n````\n{text}\n````"
)


def carry_over(old: Copy) -> NotebookNode:
    """Today's lesson, with the answers in place, and added cells after the cells they followed."""
    new = learner_copy(old.lesson)
    partners = _partners(old, new.cells)
    typed = {id(cell) for cell in old.typed()}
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

    new.cells = after[None] + [each for cell in new.cells for each in [cell, *after[cell.id]]]
    return new


def recall_moved_cells(new: NotebookNode, others: list[Copy]) -> None:
    """Below each cell that came from another notebook, show what the learner typed in it there."""
    for old in others:
        for cell in old.typed():
            ids = [each.id for each in new.cells]
            if cell.get("id") in ids and _moved_to(cell, old):
                note = TYPED_ELSEWHERE.format(name=old.path.name, text=cell.source)
                new.cells.insert(ids.index(cell.id) + 1, nbformat.v4.new_markdown_cell(note))


def _partners(old: Copy, new_cells: list[NotebookNode]) -> dict[int, NotebookNode]:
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


def _merge(mine: NotebookNode, new: NotebookNode, old: Copy) -> list[NotebookNode]:
    """Put the learner's text in the new cell. If both have changed, return cells to go after it."""
    if text_fingerprint(mine) == text_fingerprint(new):
        return []
    if not is_for_the_learner(new) and text_fingerprint(new) != old.origin.cells[new.id]:
        return [nbformat.v4.new_markdown_cell(BOTH_CHANGED), _extra(mine)]
    new.source = mine.source
    if new.cell_type == "code":
        new.update(outputs=_outputs(mine), execution_count=mine.get("execution_count"))
    elif "attachments" in mine:
        new.attachments = mine.attachments
    return []


def _worth_keeping(cells: list[NotebookNode], typed: set[int], old: Copy) -> list[NotebookNode]:
    """Of a run of cells that are not in the new lesson, the learner's, and the code they need."""
    mine = [cell for cell in cells if id(cell) in typed]
    removed = [cell for cell in cells if cell.get("id") in old.origin.cells]
    removed_code = [
        cell for cell in removed if cell.cell_type == "code" and not answered_exercise(cell)
    ]
    assigned = {name for cell in removed_code for name in _assigned(cell.source)}
    used = {word for c in mine if c.cell_type == "code" for word in re.findall(r"\w+", c.source)}
    if not (used & assigned or any(id(cell) in typed for cell in removed)):
        return [_extra(cell) for cell in mine]
    home = next(filter(None, (_moved_to(cell, old) for cell in removed)), None)
    note = nbformat.v4.new_markdown_cell(MOVED.format(name=home) if home else REMOVED)
    return [note, *(_extra(cell) for cell in cells if cell in mine or cell in removed_code)]


def _assigned(code: str) -> list[str]:
    return re.findall(r"\w+", " ".join(re.findall(r"^([\w, ]+)=(?!=)", code, re.MULTILINE)))


def _moved_to(cell: NotebookNode, old: Copy) -> str | None:
    if cell.get("id") not in old.origin.cells or cell.id in shipped(old.lesson).cells:
        return None
    return next((path.name for path in notebook_paths() if cell.id in shipped(path).cells), None)


def _extra(cell: NotebookNode) -> NotebookNode:
    """The cell as one of the learner's own, which they may delete, and which stops nothing."""
    cell = deepcopy(cell)
    cell.id = uuid.uuid4().hex[:8]
    cell.metadata.pop("deletable", None)
    if cell.cell_type == "code":
        cell.outputs = _outputs(cell)
        let_it_fail(cell)
    return cell


def _outputs(cell: NotebookNode) -> list[NotebookNode]:
    """A check's verdict is saved in its output. A widget's state stays in the old notebook."""
    outputs = deepcopy(cell.get("outputs", []))
    for output in outputs:
        output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return outputs
