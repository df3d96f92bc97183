"""A lesson's two forms: the Markdown in notebooks/text, and the notebook that is built from it."""

import copy
import hashlib
import json
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat import NotebookNode

from knn_helpers.exercises import EXERCISES
from knn_helpers.lesson_files.cells import tagged_exercise

PLACEHOLDER = "(filled in from the exercise)"
VIEW = {"collapsed", "scrolled", "jupyter", "execution", "trusted"}  # set by using a cell
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


class EditAtRisk(Exception):
    """Going on would lose something that an author wrote."""


def fill_exercises(notebook: NotebookNode, solved: bool = False) -> NotebookNode:
    """Write each exercise into the Markdown cell and the code cell tagged `exercise:NAME`."""
    for cell in notebook.cells:
        if name := tagged_exercise(cell):
            exercise = EXERCISES[name]
            cell.source = exercise.cell(solved) if cell.cell_type == "code" else exercise.prompt()
    return notebook


def read_text(path: Path) -> NotebookNode:
    """The cells of a text, not yet run. A cell that has no id gets a new one."""
    cells = jupytext.reads(path.read_text(encoding="utf-8"), "md:myst").cells
    for cell in cells:
        cell.id = str(cell.metadata.pop("id", cell.id))
    ids = [cell.id for cell in cells]
    if twice := {name for name in ids if ids.count(name) > 1}:
        raise EditAtRisk(f"In {path.name}, cells share the ids {twice}. Remove each copy's id.")
    _refuse_edited_exercises(cells, path, written=[])
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def as_text(notebook: NotebookNode) -> str:
    """The Markdown of a notebook: no outputs, and a placeholder for each exercise."""
    cells = copy.deepcopy(notebook.cells)
    for cell in cells:
        # jupytext drops ids, and learners' copies are matched to the lesson by them.
        cell.metadata = {"id": cell.id, **cell.metadata}
        if tagged_exercise(cell):
            cell.source = PLACEHOLDER
    settings = {"notebook_metadata_filter": "kernelspec,-jupytext"}
    metadata = {"kernelspec": KERNEL, "jupytext": settings}
    bare = nbformat.v4.new_notebook(cells=cells, metadata=metadata)
    return jupytext.writes(bare, "md:myst")


def stamp(notebook: NotebookNode) -> None:
    """Note what the notebook was built from, so that a later edit of either form shows."""
    exercises = [_fingerprint(cell.source) for cell in notebook.cells if tagged_exercise(cell)]
    notebook.metadata["built_from"] = {"text": _cells(notebook), "exercises": " ".join(exercises)}


def edited_form(text: Path, built: Path) -> Path:
    """Which of the two to build from. It is the text, unless only the notebook was edited."""
    if not built.exists():
        return text
    notebook = nbformat.read(built, as_version=4)
    stamped = notebook.metadata.get("built_from", {})
    _refuse_edited_exercises(notebook.cells, built, stamped.get("exercises", "").split())
    if not text.exists():
        return built
    in_text = _cells(read_text(text))
    if _cells(notebook) in (stamped.get("text"), in_text):
        return text
    if in_text == stamped.get("text"):
        return built
    raise EditAtRisk(
        f"Both {built.name} and text/{text.name} were edited. Copy what you want to keep into the "
        "text, delete the notebook, and run this again."
    )


def _refuse_edited_exercises(cells: list[NotebookNode], path: Path, written: list[str]) -> None:
    for cell in cells:
        name, source = tagged_exercise(cell), cell.source
        if name and source.strip() not in ("", PLACEHOLDER) and _fingerprint(source) not in written:
            raise EditAtRisk(
                f"In {path.name}, the exercise {name} was edited, but exercises are filled in from "
                f"knn_helpers/exercises. Make the change there, and put {PLACEHOLDER} in the cell."
            )


def _cells(notebook: NotebookNode) -> str:
    """A fingerprint of what an author writes. Running a notebook can add an empty cell."""
    return _fingerprint(
        [
            (
                cell.cell_type,
                {key: value for key, value in cell.metadata.items() if key not in VIEW},
                tagged_exercise(cell) or cell.source.strip(),
            )
            for cell in notebook.cells
            if tagged_exercise(cell) or cell.source.strip()
        ]
    )


def _fingerprint(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:8]
