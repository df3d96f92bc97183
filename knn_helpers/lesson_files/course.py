"""Which notebooks the course has."""

from pathlib import Path

from ..support.files import HOME


def notebook_paths() -> list[Path]:
    """Every notebook that a learner gets, in the order that they are taught."""
    return sorted((HOME / "notebooks").glob("*.ipynb"))


def lesson_paths() -> list[Path]:
    """Those that are numbered lessons."""
    return [path for path in notebook_paths() if path.name[0].isdigit()]
