"""Sliders joined to pictures. Each takes any Dataset; end a cell with one to show it."""

from .maps import choose_k, decision_map
from .near import neighbours
from .splits import split_luck

__all__ = ["choose_k", "decision_map", "neighbours", "split_luck"]
