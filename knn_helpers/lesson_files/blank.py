"""A blank copy of a lesson, made safe for a learner to work in."""

import platform
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .cells import is_for_the_learner, let_it_fail
from .origins import read_shipped, shipped
from .stamps import stamp_origin


def learner_copy(lesson: Path) -> NotebookNode:
    """The shipped notebook, as a learner should get it."""
    notebook = read_shipped(lesson)
    for cell in notebook.cells:
        cell.metadata["deletable"] = False
        if is_for_the_learner(cell):
            let_it_fail(cell)
        # An output would answer a Predict question, and make the cell look as if it had run.
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    # Without the version, JupyterLab adds it on opening the notebook, and calls that a change.
    notebook.metadata.setdefault("language_info", {"name": "python"})
    notebook.metadata["language_info"]["version"] = platform.python_version()
    stamp_origin(notebook.metadata, lesson.name, shipped(lesson).cells)
    return notebook


def as_bytes(notebook: NotebookNode) -> bytes:
    # Half an emoji can be typed, but not encoded. Its backslash form is the same thing in JSON.
    return f"{nbformat.v4.writes(notebook)}\n".encode(errors="backslashreplace")
