"""python -m tools.translations update [LANGUAGE ...]   update the catalogues, or begin one
python -m tools.translations missing                 fail if anything needs translating
python -m tools.translations unmarked [PATH ...]     fail if any text is not marked
"""

import sys
from pathlib import Path

from knn_helpers.support.language import language_code

from .extraction import entries
from .upkeep import list_missing, list_unmarked, update_catalogues

match sys.argv[1:]:
    case ["update", *languages]:
        update_catalogues([language_code(language) for language in languages])
    case ["missing"]:
        sys.exit(bool(list_missing(entries())))
    case ["unmarked", *paths]:
        sys.exit(bool(list_unmarked([Path(path).resolve(strict=True) for path in paths])))
    case _:
        sys.exit(__doc__)
