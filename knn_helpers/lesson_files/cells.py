"""What a cell's tags say about it. A cell is a dict, as in a notebook's JSON."""

from typing import Any

Cell = Any

EXERCISE = "exercise:"  # and its name, on both the prompt and the answer
LEARNER_NAME = "learner-name"
LEARNER_INPUT = "learner-input"
JUPYTER_ONLY = "jupyter-only"
JUPYTER_ONLY_COMMENTS = "jupyter-only-comments"
MAY_FAIL = "raises-exception"  # Jupyter's own: Run All goes on past an error in this cell


def tags(cell: Cell) -> list[str]:
    return cell.get("metadata", {}).get("tags", [])


def tagged_exercise(cell: Cell) -> str | None:
    """The name of the exercise that this cell sets or answers."""
    names = (tag.removeprefix(EXERCISE) for tag in tags(cell) if tag.startswith(EXERCISE))
    return next(names, None)


def answered_exercise(cell: Cell) -> str | None:
    """The name of the exercise that this cell answers. Its prompt is not an answer."""
    return tagged_exercise(cell) if cell["cell_type"] == "code" else None


def is_for_the_learner(cell: Cell) -> bool:
    """Whether the lesson asks the learner to type in this cell."""
    return bool(answered_exercise(cell)) or not {LEARNER_NAME, LEARNER_INPUT}.isdisjoint(tags(cell))


def let_it_fail(cell: Cell) -> None:
    """Make Run All go on past an error in this cell."""
    if cell["cell_type"] == "code" and MAY_FAIL not in tags(cell):
        cell["metadata"]["tags"] = [*tags(cell), MAY_FAIL]
