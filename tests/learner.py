"""Give the checker code as a learner does: typed into a cell."""

import textwrap

from IPython.core.compilerop import CachingCompiler

from knn_helpers.exercises import EXERCISES

AROUND = """import math, random, collections, numpy as np, pandas as pd, knn_helpers as knn
from knn_helpers import distances, nearest, vote
lesson_squares = np.ones((6, 2))
def measure(query, features): return np.linalg.norm(features - query, axis=1)
"""


def define(code):
    """The names that the code leaves behind."""
    source, names = AROUND + code, {"EXERCISES": EXERCISES}
    exec(compile(source, CachingCompiler().cache(source), "exec"), names)
    return names


def run_cell(code):
    """The value of a cell's last line."""
    *definitions, last = code.splitlines()
    return eval(last, define("\n".join(definitions)))


def answer_cell(name, body):
    first_line, *_, last_line = EXERCISES[name].cell().splitlines()
    return f"{first_line}\n{textwrap.indent(body, '    ')}\n\n\n{last_line}"


def check(name, body):
    return run_cell(answer_cell(name, body))
