"""What a study says and shows. The steps themselves are in `study.py`."""

from ..tables import read_table
from .doubts import say_doubts
from .example import is_example, locate
from .guard import guard
from .overview import Overview, best_is_near_the_edge
from .queries import decode, encode, is_one_row
from .result import Result

__all__ = [
    "decode",
    "encode",
    "is_one_row",
    "Overview",
    "Result",
    "best_is_near_the_edge",
    "guard",
    "is_example",
    "locate",
    "read_table",
    "say_doubts",
]
