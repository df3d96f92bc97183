"""A made-up class, whose notebooks are really run: for the report's benchmark and its picture."""

import asyncio
import json
import random
import textwrap
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbformat import NotebookNode

from knn_helpers.exercises import EXERCISES, WriteFunction
from knn_helpers.lesson_files.cells import answered_exercise

from .environments import ROOT
from .lesson_text import fill_exercises, read_text

COUNTING = "counts = {}\nfor label in labels:\n    counts[label] = counts.get(label, 0) + 1\n"
SQUARES = "squares = (features - query) ** 2\n"
WRONG_AXIS = SQUARES + "return np.sqrt(squares.sum(axis=0))"
UNRANKED = COUNTING + "return list(counts.items())"
BLANK = "..."
# What each kind of learner types in lesson 1, where it is not the solution.
KINDS: list[dict[str, str]] = [
    {},
    {"distances": WRONG_AXIS, "argsort": '"a"', "manhattan": BLANK},
    {"distances": WRONG_AXIS, "vote": UNRANKED, "one_row_one_vote": '"b"', "border": "50"},
    {"distances": SQUARES + "return squares.sum(axis=0)", "argsort": '"a"', "tie_breaking": '"a"'},
    {"argsort": '"b"', "nearest": "return np.sort(distances)[:k]", "manhattan": BLANK},
    {
        "vote": "for label in labels\n    pass",
        "classify": BLANK,
        "border": BLANK,
        "manhattan": BLANK,
    },
    {"distances": "return knn.distances(query, features)", "vote": UNRANKED, "argsort": "c"},
    {
        "vote": "row = 0\nwhile row < len(labels):\n    label = labels[row]",
        "classify": "return vote(labels[nearest(distances(query, features), 3)])",
    },
]


def typed(name: str, answer: str) -> str:
    """The exercise's cell, with an answer in place of the dots."""
    blank = EXERCISES[name].cell()
    if answer == BLANK:
        return blank
    if not isinstance(EXERCISES[name], WriteFunction):
        return f'EXERCISES["{name}"].check({answer})'
    first, *_, last = blank.splitlines()
    return f"{first}\n{textwrap.indent(answer, '    ')}\n\n\n{last}"


def answered(answers: dict[str, str]) -> NotebookNode:
    notebook = fill_exercises(read_text(ROOT / "notebooks/text/01_movies.md"), solved=True)
    for cell in notebook.cells:
        if (name := answered_exercise(cell)) in answers:
            cell.source = typed(name, answers[name])
    return notebook


class Learner(NotebookClient):
    """Runs every cell, and presses the stop button when told to."""

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
        if "endless loop" in str(msg["content"].get("data", {}).get("text/plain")):
            manager: Any = self.km
            self._stopping = asyncio.ensure_future(manager.interrupt_kernel())
        return super().output(outs, msg, display_id, cell_index)


def run(notebook: NotebookNode, folder: Path | None = None) -> NotebookNode:
    place = {"metadata": {"path": str(folder or ".")}}
    return Learner(notebook, timeout=300, allow_errors=True, resources=place).execute()


def hand_in(notebooks: list[NotebookNode], size: int, folder: Path) -> None:
    """Copies of the notebooks, laid out as a hub's home folders are."""
    for number, notebook in enumerate(random.Random(3).choices(notebooks, k=size), start=1):
        home = folder / f"Learner {number:02}" / "my-lessons"
        home.mkdir(parents=True)
        (home / "01_movies.ipynb").write_text(json.dumps(notebook, indent=1), encoding="utf-8")
