"""k-nearest neighbours, small enough to read. Start with `core.py`."""

from .core import classify, distances, nearest, vote
from .dataset import Dataset

__all__ = ["Dataset", "classify", "distances", "nearest", "vote"]
