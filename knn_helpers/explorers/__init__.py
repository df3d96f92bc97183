"""Sliders joined to pictures. Each takes any Dataset; end a cell with one to show it."""

from .curve import prediction_curve
from .handwriting import digits
from .maps import choose_k, decision_map
from .near import neighbours
from .splits import split_luck

__all__ = ["choose_k", "decision_map", "digits", "neighbours", "prediction_curve", "split_luck"]
