"""The table that the project notebook studies until the learner names one."""

from pathlib import Path
from typing import Any

from ..support.files import data_path

# Only this name is looked for in the package. If "iris.csv" were too, a learner whose own iris.csv
# is in the wrong folder would get our result for theirs.
EXAMPLE = "example_birds.csv"
NOT_YOURS = "This is the course's example, a table of invented birds. It is not your own data."


def locate(path: Any) -> Any:
    """The example's plain name works from any folder, so a learner has only a name to replace."""
    by_name = isinstance(path, str) and path == EXAMPLE and not Path(path).exists()
    return data_path(EXAMPLE) if by_name else path


def is_example(path: Any) -> bool:
    """A file of the learner's that happens to have the same name is not."""
    return isinstance(found := locate(path), Path) and found == data_path(EXAMPLE)
