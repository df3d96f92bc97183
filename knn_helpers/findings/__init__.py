"""What a study doubts, says and shows. The steps themselves are in `study.py`."""

from .guard import guard
from .reading import read_table

__all__ = ["guard", "read_table"]
