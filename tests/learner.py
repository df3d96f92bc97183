"""Give the checker code as a learner does: typed into a cell."""

import textwrap

from knn_helpers.exercises import EXERCISES, cell_runs

AROUND = """import math, random, collections, numpy as np, pandas as pd, knn_helpers as knn
from knn_helpers import distances, nearest, vote
lesson_squares = np.ones((6, 2))
def measure(query, features): return np.linalg.norm(features - query, axis=1)
"""


def _run(code):
    names = {"EXERCISES": EXERCISES}
    cell_runs.run_cell(AROUND, names)
    return names, cell_runs.run_cell(code, names)


def define(code):
    """The names that the code leaves behind."""
    return _run(code)[0]


def run_cell(code):
    """The result of the cell's one check."""
    (result,) = _run(code)[1].shown
    return result


def answer_cell(name, body):
    first_line, *_, last_line = EXERCISES[name].cell().splitlines()
    return f"{first_line}\n{textwrap.indent(body, '    ')}\n\n\n{last_line}"


def check(name, body):
    return run_cell(answer_cell(name, body))
