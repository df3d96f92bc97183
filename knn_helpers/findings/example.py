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
    is_example = isinstance(path, str) and path == EXAMPLE and not Path(path).exists()
    return data_path(EXAMPLE) if is_example else path
