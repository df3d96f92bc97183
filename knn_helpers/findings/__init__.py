"""What a study doubts, says and shows. The steps themselves are in `study.py`."""

from .guard import guard
from .origin import Origin, locate
from .overview import Overview, best_is_near_the_edge
from .queries import decode, encode, is_one_row, say_doubts, say_prediction
from .reading import read_columns, read_table, whose_rows
from .result import StudyResult
from .wording import notes_on_groups

__all__ = [
    "Origin",
    "Overview",
    "StudyResult",
    "best_is_near_the_edge",
    "decode",
    "encode",
    "guard",
    "is_one_row",
    "locate",
    "notes_on_groups",
    "read_columns",
    "read_table",
    "say_doubts",
    "say_prediction",
    "whose_rows",
]
