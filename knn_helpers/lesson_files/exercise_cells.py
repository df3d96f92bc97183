"""Which exercises a cell holds: by its tag, or by the checks that its code calls."""

import re

from .cells import Cell, tagged_exercise

EXERCISE_NAME = re.compile(r"[^\W\d]\w{0,59}")
_CHECK_CALL = re.compile(rf"""EXERCISES\[["']({EXERCISE_NAME.pattern})["']\]\.check\b""")


def checked_in(code: str) -> list[str]:
    """The names of the exercises that a cell checks. Its code need not be valid Python."""
    lines = (line for line in code.splitlines() if not line.lstrip().startswith("#"))
    return list(dict.fromkeys(name for line in lines for name in _CHECK_CALL.findall(line)))


def indented_checks(code: str) -> list[str]:
    """Those whose check has spaces before it, and so may never run."""
    return checked_in("\n".join(re.findall(r"(?m)^[ \t]+EXERCISES.*", code)))


def code_of(cell: Cell) -> str:
    return "".join(cell["source"]) if cell["cell_type"] == "code" else ""


def exercises_in(cell: Cell) -> list[str]:
    """A prompt holds its exercise too, so an exercise outlives a lost answer cell."""
    return list(filter(None, [tagged_exercise(cell), *checked_in(code_of(cell))]))
