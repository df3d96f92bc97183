"""Which notebooks the course has, in teaching order, and which exercises each has.

Both are read from notebooks/, so adding a notebook or dropping an exercise needs no change here.
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..support.files import HOME
from .exercise_cells import code_of, exercises_in

_AFTER_THE_LESSONS = {"project": 1, "extra_numbers": 2, "extra_digits": 3}  # then any others


@dataclass(frozen=True)
class Placement:
    """Where the course sets an exercise."""

    notebook: Path
    section: str  # the heading above it
    code: str  # its cell, as it is handed out


def notebook_paths() -> list[Path]:
    """Every notebook that a learner gets, in the order that they are taught."""
    return sorted((HOME / "notebooks").glob("[!.]*.ipynb"), key=_teaching_order)


def data_files() -> list[Path]:
    """What a teacher has put beside the lessons. Excel's lock files begin with ~."""
    beside = sorted(notebook_paths()[0].parent.glob("[!.~]*"))
    return [path for path in beside if path.is_file() and path.suffix != ".ipynb"]


def lesson_paths() -> list[Path]:
    """Those that are numbered lessons."""
    return [path for path in notebook_paths() if lesson_number(path) is not None]


def lesson_number(notebook: Path) -> int | None:
    number = re.match("[0-9]+", notebook.name)
    return int(number[0]) if number else None


def is_optional(notebook: Path) -> bool:
    return notebook.name.startswith("extra_")


def course_exercises() -> dict[str, Placement]:
    """Every exercise, in teaching order. One that is set twice belongs where it comes first."""
    return _placements(*notebook_paths())


def _teaching_order(notebook: Path) -> tuple[int, int, str]:
    if (number := lesson_number(notebook)) is not None:
        return 0, number, notebook.name
    return _AFTER_THE_LESSONS.get(notebook.stem, len(_AFTER_THE_LESSONS) + 1), 0, notebook.name


@cache
def _placements(*notebooks: Path) -> dict[str, Placement]:
    placements: dict[str, Placement] = {}
    for notebook in notebooks:
        section = ""
        for cell in json.loads(notebook.read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                for name in exercises_in(cell):
                    placements.setdefault(name, Placement(notebook, section, code_of(cell)))
            else:
                section = [section, *re.findall("(?m)^## (.+)", "".join(cell["source"]))][-1]
    return placements
