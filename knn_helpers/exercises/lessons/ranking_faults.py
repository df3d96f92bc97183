"""Row numbers and ranked lists: their types, and what must hold however a tie is broken."""

from collections.abc import Iterator, MappingView, Set
from typing import Any

import numpy as np

from ... import core
from ...lesson_files.verdicts import Mistake
from ...support.checks import is_pandas
from ...support.language import Message
from ..checker.learner_code import Case, Function, try_case
from ..checker.symptoms import NOT_A_LIST
from ..checker.values import plain, same

REPEATED_ROW = Mistake(
    "repeated_row",
    Message(
        "One row is picked twice. Do you search for each distance? When two are equal, a search "
        "finds the first of them both times. Sort the row numbers instead: `np.argsort`."
    ),
)
EQUAL_DISTANCES = Mistake(
    "equal_distances",
    Message(
        "This goes wrong when distances are equal. Equal rows may come in any order, but you need "
        "exactly `k` rows, and none may be skipped."
    ),
)
TIED_VOTES = Mistake(
    "tied_votes",
    Message(
        "This goes wrong when labels have equal votes. They may come in any order, but each must "
        "be listed once, with its own count."
    ),
)
DICTIONARY = Mistake(
    "dictionary",
    Message(
        "That is a dictionary, or works like one. Return a list of `(label, count)` pairs, most "
        "votes first, so that `[0]` is the winner."
    ),
)
TUPLE_OF_ROWS = Mistake(
    "tuple_of_rows",
    Message(
        "That is a tuple, which `labels[rows]` cannot use. Return one array or list of row numbers."
    ),
)
DECIMAL_ROWS = Mistake(
    "decimal_rows",
    Message(
        "These are decimals, such as 1.0, which `labels[rows]` cannot use as row numbers. Add "
        "`.astype(int)`, or collect them in a list."
    ),
)


def wrong_type_of_rows(rows: Any) -> Mistake | None:
    if isinstance(rows, tuple):
        return TUPLE_OF_ROWS
    if isinstance(plain(rows), list) and len(rows):
        # The distances of the cases are not whole, so whole decimals were meant as row numbers.
        items = list(rows)
        if all(isinstance(row, float | np.floating) and row % 1 == 0 for row in items):
            return DECIMAL_ROWS
    return None


def wrong_type_of_votes(votes: Any) -> Mistake | None:
    if isinstance(votes, dict) or is_pandas(votes, "Series"):  # not translated: a class
        return DICTIONARY
    return NOT_A_LIST if isinstance(votes, Iterator | MappingView | Set) else None


def find_nearest_fault(nearest: Function, case: Case) -> Mistake | None:
    distances, k = case
    rows = try_case(nearest, case).value
    if not isinstance(rows, list) or not all(row in range(len(distances)) for row in rows):
        return EQUAL_DISTANCES
    if len(set(rows)) < len(rows):
        return REPEATED_ROW
    return None if [distances[row] for row in rows] == sorted(distances)[:k] else EQUAL_DISTANCES


def find_vote_fault(vote: Function, case: Case) -> Mistake | None:
    return None if _same_ranking(try_case(vote, case).value, core.vote(*case)) else TIED_VOTES


def find_classify_fault(classify: Function, case: Case) -> Mistake | None:
    """For cases in which it does not matter which of two equally near rows comes first."""
    if _same_ranking(try_case(classify, case).value, core.classify(*case)):
        return None
    query, features, _, _ = case
    equally_near = len(set(core.distances(query, features))) < len(features)
    return EQUAL_DISTANCES if equally_near else TIED_VOTES


def _same_ranking(given: Any, right: core.Votes) -> bool:
    if not isinstance(given, list | tuple) or len(given) != len(right):
        return False
    if not all(any(same(pair, other) for other in given) for pair in right):
        return False
    return [votes for _, votes in given] == [votes for _, votes in right]
