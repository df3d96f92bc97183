"""A blank copy of a lesson, made safe for a learner to work in."""

import platform
from dataclasses import asdict
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .origins import shipped


def learner_copy(lesson: Path) -> NotebookNode:
    """The shipped notebook, as a learner should get it."""
    notebook = nbformat.read(lesson, as_version=4)
    for cell in notebook.cells:
        cell.metadata["deletable"] = False
        if exercise_in(cell):
            let_it_fail(cell)
    # Without the version, JupyterLab adds it on opening the notebook, and calls that a change.
    notebook.metadata.setdefault("language_info", {"name": "python"})
    notebook.metadata["language_info"]["version"] = platform.python_version()
    notebook.metadata["knn_origin"] = nbformat.from_dict(asdict(shipped(lesson)))
    return notebook


def as_bytes(notebook: NotebookNode) -> bytes:
    # Half an emoji can be typed, but not encoded. Its backslash form is the same thing in JSON.
    return f"{nbformat.v4.writes(notebook)}\n".encode(errors="backslashreplace")


def let_it_fail(cell: NotebookNode) -> None:
    """Make Run All go on past an error in this cell."""
    if cell.cell_type == "code" and "raises-exception" not in tags(cell):
        cell.metadata["tags"] = [*tags(cell), "raises-exception"]


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def exercise_in(cell: NotebookNode) -> str | None:
    """The tag of the exercise that this cell answers. Its prompt is not an answer."""
    found = (tag for tag in tags(cell) if tag.startswith("exercise:"))
    return next(found, None) if cell.cell_type == "code" else None


def is_for_the_learner(cell: NotebookNode) -> bool:
    """Whether the lesson asks the learner to type in this cell."""
    return bool(exercise_in(cell)) or any(tag.startswith("learner-") for tag in tags(cell))
