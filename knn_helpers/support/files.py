"""Find the lessons and the data that ship with the package."""

from pathlib import Path

from .errors import InputError

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds these folders inside the package. A checkout holds them beside it.
_HOME = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent


def data_path(name: str) -> Path:
    """The full path of a bundled table, such as "wine.csv"."""
    path = _HOME / "data" / name
    if not path.is_file():
        tables = sorted(file.name for file in (_HOME / "data").iterdir() if file.suffix != ".md")
        raise InputError(f"There is no bundled table called {name!r}. Choose from {tables}.")
    return path


def lesson_paths() -> list[Path]:
    """The shipped notebooks, in the order they are taught."""
    return sorted((_HOME / "notebooks").glob("[0-9]*.ipynb"))


def notebook_paths() -> list[Path]:
    """Every notebook that a learner gets: the lessons, and then the project."""
    return sorted((_HOME / "notebooks").glob("*.ipynb"))


def glossary_path() -> Path:
    return _HOME / "docs" / "glossary.md"
