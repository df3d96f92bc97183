"""Where a study's table came from, and whether it is still the same."""

import zlib
from pathlib import Path

import pandas as pd

from ..support.display import say
from ..support.files import data_path
from ..support.language import tr
from ..tables import Source
from ..tables.source import find_file
from ..tables.text import quoted

# Only this name is looked for in the package. If "iris.csv" were too, a learner whose own iris.csv
# is in the wrong folder would get our result for theirs.
EXAMPLE = "example_birds.csv"


def locate(path: Source) -> Source:
    """The example's plain name works from any folder, so a learner has only a name to replace."""
    by_name = isinstance(path, str) and path == EXAMPLE and not Path(path).exists()
    return data_path(EXAMPLE) if by_name else path


class InputTable:
    def __init__(self, path: Source) -> None:
        self._file = None if isinstance(path, pd.DataFrame) else find_file(path)
        self._checksum = self._checksum_now()
        self.name = self._file.name if self._file else tr("your DataFrame")
        self.is_example = self._file == data_path(EXAMPLE)

    def _checksum_now(self) -> int | None:
        try:
            return zlib.crc32(self._file.read_bytes()) if self._file else None
        except OSError:
            return None

    def say_if_changed(self) -> None:
        if self._checksum_now() != self._checksum:
            say(
                tr(
                    "The file {name} has changed or moved since this study read it, so what "
                    "follows comes from the OLD table. To read the new one, run the cell that "
                    'starts with "study = knn.Study(" again.',
                    name=quoted(self.name),
                )
            )
