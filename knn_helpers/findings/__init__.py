"""What a study doubts, says and shows. The steps themselves are in `study.py`."""

from .class_result import ClassResult
from .guard import guard
from .number_result import NumberResult
from .origin import Origin, locate
from .overview import Overview, is_near_the_edge
from .queries import decode, encode, is_one_row, say_doubts, say_prediction
from .reading import read_columns, read_table, whose_rows
from .wording import notes_on_groups

__all__ = [
    "ClassResult",
    "NumberResult",
    "Origin",
    "Overview",
    "decode",
    "encode",
    "guard",
    "is_near_the_edge",
    "is_one_row",
    "locate",
    "notes_on_groups",
    "read_columns",
    "read_table",
    "say_doubts",
    "say_prediction",
    "whose_rows",
]
