"""What a study says and shows. The steps themselves are in `study.py`."""

from .example import is_example, locate
from .guard import guard
from .overview import Overview, best_is_near_the_edge
from .queries import say_doubts
from .result import Result

__all__ = [
    "Overview",
    "Result",
    "best_is_near_the_edge",
    "guard",
    "is_example",
    "locate",
    "say_doubts",
]
