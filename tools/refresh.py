"""Bring the notebooks and the answer key up to date. Run: python -m tools.refresh"""

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from knn_helpers.exercises import EXERCISES, LESSONS
from knn_helpers.exercises.exercise import Exercise, Question
from knn_helpers.files import lesson_paths

from .environments import ROOT

ANSWER_KEY = ROOT / "docs" / "answer-key.md"
WIDGET = "application/vnd.jupyter.widget-view+json"


def fill_exercises(notebook: NotebookNode, solved: bool = False) -> NotebookNode:
    """Write each exercise into the Markdown cell and the code cell tagged `exercise:NAME`."""
    for cell in notebook.cells:
        if name := exercise_in(cell):
            exercise = EXERCISES[name]
            cell.source = exercise.cell(solved) if cell.cell_type == "code" else exercise.prompt()
    return notebook


def exercise_in(cell: NotebookNode) -> str | None:
    tags = cell.metadata.get("tags", [])
    return next((tag.split(":")[1] for tag in tags if tag.startswith("exercise:")), None)


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run every cell, and keep only what is the same on every run."""
    client = NotebookClient(
        notebook, timeout=120, store_widget_state=False, record_timing=False, coalesce_streams=True
    )
    client.execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info.pop("version", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # The widget dies with its kernel. Without it, every viewer shows the still picture.
            output.get("data", {}).pop(WIDGET, None)
    return notebook


def answer_key() -> str:
    parts = ["# Answer key", "`python -m tools.refresh` writes this page from the exercises."]
    for number, exercises in LESSONS.items():
        parts += [f"## Lesson {number}", *map(_answer, exercises)]
    return "\n\n".join(parts) + "\n"


def _answer(exercise: Exercise) -> str:
    prompt = exercise.prompt().replace("Your turn", f"`{exercise.name}`", 1)
    text = f"{prompt}\n\n```text\n{exercise.answer_code()}\n```\n\n{exercise.why}"
    if isinstance(exercise, Question):
        faults = [(letter, fault) for letter, (_, fault) in exercise.by_letter.items() if fault]
        text += "\n" + "".join(f"\n- Why not {letter}: {fault}" for letter, fault in faults)
    return text


if __name__ == "__main__":
    for path in lesson_paths():
        nbformat.write(execute(fill_exercises(nbformat.read(path, as_version=4))), path)
        print(f"Refreshed {path.name}")
    ANSWER_KEY.write_text(answer_key(), encoding="utf-8", newline="\n")
