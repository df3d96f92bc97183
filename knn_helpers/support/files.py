"""Find the files that ship with the package."""

from pathlib import Path

from .errors import InputError
from .language import tr

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds these folders inside the package. A checkout holds them beside it.
HOME = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent


def data_path(name: str) -> Path:
    """The full path of a bundled table, such as "wine.csv"."""
    path = HOME / "data" / name
    if not path.is_file():
        tables = sorted(file.name for file in (HOME / "data").iterdir() if file.suffix != ".md")
        raise InputError(
            tr(
                "There is no bundled table called {name!r}. Choose from {tables}.",
                name=name,
                tables=tables,
            )
        )
    return path


def guide_path(name: str) -> Path:
    """A page of the manual that the website shows too, such as "glossary"."""
    return HOME / "docs" / f"{name}.md"
