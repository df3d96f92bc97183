"""What a learner's copy was made from: the way to tell their typing from a lesson's own text."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .course import notebook_paths
from .fingerprints import text_fingerprint
from .stamps import stamped_cells, stamped_lesson

# The first release's copies do not record their origin, so this file does it for them.
FIRST_RELEASE = Path(__file__).with_name("first_release.json")


@dataclass
class Origin:
    """One version of one lesson."""

    lesson: str  # its file name
    cells: dict[str, str]  # each cell's id, and the fingerprint of its text

    def typed_in(self, cells: list[NotebookNode]) -> list[NotebookNode]:
        """The cells that were added or changed."""
        ids = {cell.get("id") for cell in cells}
        # Some editors drop ids. Then the lesson's cells are known by their text alone.
        nameless = {text for name, text in self.cells.items() if name not in ids}
        return [
            cell
            for cell in cells
            if cell.source.strip()
            and text_fingerprint(cell) != self.cells.get(cell.get("id", ""))
            and (cell.get("id") in self.cells or text_fingerprint(cell) not in nameless)
        ]


def read_shipped(lesson: Path) -> NotebookNode:
    """One of the course's notebooks. A teacher's may lack ids, and gets the same ones each time."""
    notebook = nbformat.convert(nbformat.reader.reads(lesson.read_text("utf-8")), 4)
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    repeats: Counter[str] = Counter()
    for cell in notebook.cells:
        text = text_fingerprint(cell)
        repeats[text] += 1
        cell.setdefault("id", f"{text}-{repeats[text]}")
    return notebook


@cache
def shipped(lesson: Path) -> Origin:
    cells = read_shipped(lesson).cells
    return Origin(lesson.name, {cell.id: text_fingerprint(cell) for cell in cells})


def origin_of(notebook: NotebookNode) -> Origin | None:
    """The origin that the notebook records, or else the one that it is most like, if any."""
    if (cells := stamped_cells(notebook.metadata)) is not None:
        return Origin(stamped_lesson(notebook.metadata), cells)
    known = [shipped(lesson) for lesson in notebook_paths()]
    known += [Origin(*entry) for entry in json.loads(FIRST_RELEASE.read_bytes()).items()]
    texts = {text_fingerprint(cell) for cell in notebook.cells}

    def likeness(origin: Origin) -> float:
        own = set(origin.cells.values())
        return len(texts & own) / len(texts | own)

    best = max(known, key=likeness)
    # A notebook of the learner's own may borrow a few cells.
    return best if len(texts & set(best.cells.values())) > len(best.cells) / 4 else None
