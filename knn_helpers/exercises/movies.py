"""Lesson 1: distance, argsort and the vote."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import knn_helpers as knn

from ..support.checks import Floats, Labels, Rows
from .exercise import Exercise, FindValue, Question
from .functions import WriteFunction
from .learner_code import Function, run
from .values import plain

Votes = list[tuple[Any, int]]


def distances(query: Floats, features: Floats) -> Any:
    differences = features - query
    return np.sqrt((differences**2).sum(axis=1))


def nearest(distances: Floats, k: int) -> Rows:
    return np.argsort(distances)[:k]


def vote(labels: Labels) -> Votes:
    counts = {}  # type: ignore[var-annotated]
    for label in labels:
        counts[label] = counts.get(label, 0) + 1
    ranked = sorted(counts, key=counts.get, reverse=True)  # type: ignore[arg-type]
    return [(label, counts[label]) for label in ranked]


def classify(query: Floats, features: Floats, labels: Labels, k: int) -> Votes:
    rows = nearest(distances(query, features), k)
    return vote(labels[rows])


def manhattan(query: Floats, features: Floats) -> Any:
    differences = features - query
    return np.abs(differences).sum(axis=1)


def broken_manhattan(query: Floats, features: Floats) -> Any:
    differences = features - query
    return np.abs(differences.sum(axis=1))


def _ranks(values: Floats) -> Rows:
    return np.argsort(np.argsort(values))


def _counts(labels: Labels) -> Votes:
    """In the order they are met."""
    return [(label, list(labels).count(label)) for label in dict.fromkeys(labels)]


def _as_pairs(votes: Any) -> Any:
    return plain(list(votes.items()) if isinstance(votes, dict | pd.Series) else votes)


def _choosing(choose: Callable[[Floats, int], Any]) -> Function:
    """A classifier that picks its voters in some wrong way."""
    return lambda q, f, labels, k: vote(labels[choose(distances(q, f), k)])


def _classify_new_films(learners_classify: Function) -> str:
    movies = knn.load_movies()
    known = (movies.features.to_numpy().tolist(), movies.labels.tolist(), 3)
    lines = ["Your classifier on new films, with k = 3:"]
    for fights, kisses in (10.0, 70.0), (80.0, 25.0), (60.0, 50.0):
        votes = run(learners_classify, ([fights, kisses], *known), _as_pairs).value
        lines.append(f"{fights:.0f} fights, {kisses:.0f} kisses: {votes}")
    return "\n".join(lines)


def _fewest_fights_for_action() -> int:
    movies = knn.load_movies()
    genre = partial(knn.classify, features=movies.features, labels=movies.labels, k=1)
    return next(fights for fights in range(200) if genre([fights, 46])[0][0] == "Action")


# None of these has equal distances or tied votes: ties come later in the lesson.
TABLES = [
    ([1.0, 2.0], [[4.0, 6.0], [2.0, 2.0], [0.0, 5.0]]),
    ([6.0, 10.0, 3.0], [[2.0, 5.0, 5.0], [7.0, 8.0, 1.0]]),
    ([2.0, -1.0, 0.5], [[2.0, -1.0, 0.5], [5.0, 3.0, -2.0], [-4.0, 0.0, 1.0]]),
    ([3.0, 1.0, 4.0, 1.0], [[float(row * column % 7) for column in range(4)] for row in range(5)]),
]
FILMS = [
    [90.0, 4.0],
    [5.0, 80.0],
    [70.0, 20.0],
    [30.0, 50.0],
    [9.0, 99.0],
    [99.0, 9.0],
    [2.0, 70.0],
]
GENRES = ["Action", "Romance", "Action", "Action", "Romance", "Action", "Romance"]
FILMS_WITH_JOKES = [[fights, kisses, 11.0 * row] for row, (fights, kisses) in enumerate(FILMS)]

ONLY_ONE_ROW = "You measured only the first row. Is `return` inside your loop? Move it out."
NO_SUM = "You still have a number for each feature. Add up each row with `.sum(axis=1)`."
WRONG_AXIS = "You summed down the columns. We want one number for each row: `axis=1`."
ONE_TOTAL = "You added the whole table into one number. Sum each row: `axis=1`."
WINNER_ONLY = "That is the winner alone. Return the whole ranked list of `(label, votes)` pairs."
FARTHEST_FIRST = "You took the farthest rows. The nearest have the smallest distances."
RANKS = "You used ranks (where each row goes), not row numbers (which row goes here)."
ONE_SHORT = "You took one row too few. `[:k]` already stops before position `k`."
ONE_OVER = "You took one row too many. `[:k]` gives exactly `k` items."
SKIPPED_NEAREST = "You skipped the nearest row. Positions start at 0."
ALWAYS_THREE = "You always take 3 rows. Use the argument `k`."

ALL: list[Exercise] = [
    WriteFunction(
        name="distances",
        title="measure every distance",
        task="""Write `distances(query, features)`. It returns the distance from `query` to each
        row of `features`. Both are NumPy arrays. Make it work for any number of rows, and for any
        number of features: another table may also count car chases.""",
        answer=distances,
        cases=TABLES,
        slips={
            "These are squared distances. Take the square root at the end.": (
                lambda q, f: ((f - q) ** 2).sum(axis=1)
            ),
            WRONG_AXIS: lambda q, f: np.sqrt(((f - q) ** 2).sum(axis=0)),
            ONE_TOTAL: lambda q, f: np.sqrt(((f - q) ** 2).sum()),
            "You summed before squaring, so a plus and a minus can cancel. Square first.": (
                lambda q, f: np.abs((f - q).sum(axis=1))
            ),
            "You added the gaps with no squares, or took the root before the sum. "
            "The order is subtract, square, sum, root.": manhattan,
            "You left out the squaring. Use `** 2` before you sum.": (
                lambda q, f: np.sqrt((f - q).sum(axis=1))
            ),
            "`* 2` doubles a number. To square it, write `** 2`.": (
                lambda q, f: np.sqrt(((f - q) * 2).sum(axis=1))
            ),
            "You squared before subtracting. Subtract first: `(features - query) ** 2`.": (
                lambda q, f: np.sqrt((f**2 - q**2).sum(axis=1))
            ),
            "You halved the sum. `** 1/2` means `(x ** 1) / 2`: use `np.sqrt`.": (
                lambda q, f: ((f - q) ** 2).sum(axis=1) / 2
            ),
            NO_SUM: lambda q, f: np.abs(f - q),
            "You stopped at the squares. Sum each row, then take the root.": (
                lambda q, f: (f - q) ** 2
            ),
            ONLY_ONE_ROW: lambda q, f: distances(q, f)[:1],
            ONLY_ONE_ROW + " Collect the distances in a list.": lambda q, f: distances(q, f)[0],
            "You kept only the last row's distance. Collect them all, inside the loop.": (
                lambda q, f: distances(q, f)[-1]
            ),
            "Your total runs on from row to row. Set it back to 0 for each row.": (
                lambda q, f: np.sqrt((distances(q, f) ** 2).cumsum())
            ),
            "You used only the first two features. Some tables have more.": (
                lambda q, f: distances(q[:2], f[:, :2])
            ),
            "You sorted the distances. Keep them in row order, so each stays with its film.": (
                lambda q, f: np.sort(distances(q, f))
            ),
            "You rounded. Keep all the digits: rounding can make two distances look equal.": (
                lambda q, f: distances(q, f).round(2)
            ),
            "The numbers are right, but each is in a list of its own. Return one flat list.": (
                lambda q, f: distances(q, f)[:, None]
            ),
        },
        hints=[
            "There are four steps: subtract, square, sum, root.",
            "`features - query` subtracts the query from every row, and `** 2` squares.",
            "`.sum(axis=1)` gives one total for each row. Put that inside `np.sqrt(...)`.",
        ],
        why="Broadcasting subtracts the query from every row, and `axis=1` sums along each row, "
        "so the size of the table never appears in the code.",
    ),
    Question(
        name="argsort",
        title="read an argsort",
        task="Without running it: what does `np.argsort([50, 70, 20])` give?",
        choices={
            "`[1, 2, 0]`": "Those are ranks: where each value goes. `argsort` answers another "
            "question: which row holds the smallest value, and which the next?",
            "`[20, 50, 70]`": "That is `np.sort`. `argsort` gives positions, not values.",
            "`[2, 0, 1]`": None,
            "`[1, 0, 2]`": "That is largest first. `argsort` starts with the smallest.",
        },
        hints=["Which position holds the smallest value? Count from 0. That comes first."],
        why="20 is in row 2, 50 is in row 0, and 70 is in row 1.",
    ),
    WriteFunction(
        name="nearest",
        title="pick the k nearest",
        task="""Write `nearest(distances, k)`. Given an array of distances, it returns the row
        numbers of the `k` smallest, nearest first.""",
        answer=nearest,
        cases=[
            ([30.0, 10.0, 20.0], 2),
            ([4.5, 9.5, 0.5, 7.5], 1),
            ([2.5, 8.5, 6.5, 1.5], 4),
            ([5.5, 3.5, 9.5, 8.5, 0.5, 7.5, 1.5], 5),
        ],
        slips={
            "These are the distances themselves. We need their row numbers: use `argsort`.": (
                lambda d, k: np.sort(d)[:k]
            ),
            RANKS: lambda d, k: _ranks(d)[:k],
            FARTHEST_FIRST: lambda d, k: np.argsort(-d)[:k],
            FARTHEST_FIRST + " Slice from the front.": lambda d, k: np.argsort(d)[-k:],
            ONE_SHORT: lambda d, k: nearest(d, k - 1),
            ONE_OVER: lambda d, k: nearest(d, k + 1),
            SKIPPED_NEAREST: lambda d, k: np.argsort(d)[1 : k + 1],
            SKIPPED_NEAREST + " Use `[:k]`.": lambda d, k: np.argsort(d)[1:k],
            "Your row numbers start at 1. In Python they start at 0.": lambda d, k: (
                nearest(d, k) + 1
            ),
            ALWAYS_THREE: lambda d, k: nearest(d, 3),
            "You returned every row. Keep only the first `k`.": lambda d, k: np.argsort(d),
            "You dropped the first `k` rows. Keep them: `[:k]`.": lambda d, k: np.argsort(d)[k:],
            "`[k]` picks one item. `[:k]` picks the first `k`.": lambda d, k: np.argsort(d)[k],
            "You cut before you sorted. Sort all the rows first.": lambda d, k: np.argsort(d[:k]),
            "The rows are right, but the order is not. Put the nearest first.": (
                lambda d, k: np.sort(nearest(d, k))
            ),
            "The rows are right, but backwards. Put the nearest first.": (
                lambda d, k: nearest(d, k)[::-1]
            ),
            "You returned only the nearest row. Is `return` inside your loop?": (
                lambda d, k: nearest(d, 1)
            ),
            "You returned one row number. We need a list of `k`.": lambda d, k: np.argmin(d),
        },
        hints=[
            "`np.argsort(distances)` gives all the row numbers, nearest first.",
            "A slice such as `[:2]` keeps the first two items. Keep the first `k`.",
        ],
        why="`argsort` lists the row numbers from nearest to farthest, and `[:k]` keeps the front.",
    ),
    WriteFunction(
        name="vote",
        title="count the votes",
        task="""Write `vote(labels)`. Given an array of labels, it returns a list of
        `(label, votes)` pairs, most votes first. For the labels cat, dog, dog, it
        returns `[("dog", 2), ("cat", 1)]`.""",
        answer=vote,
        read=_as_pairs,
        cases=[
            (["cat", "dog", "dog"],),
            (["owl"],),
            (["ant", "bee", "ant", "ant"],),
            (["b", "c", "a", "c", "a", "c", "c"],),
            ([7, 2, 2, 9, 2, 9],),
        ],
        slips={
            WINNER_ONLY: lambda labels: vote(labels)[0][0],
            WINNER_ONLY + " Leave out the `[0]`.": lambda labels: vote(labels)[0],
            WINNER_ONLY + " Keep the losers too.": lambda labels: vote(labels)[:1],
            "You counted, but did not rank. Sort so that the most votes come first.": _counts,
            "The fewest votes come first. Sort with `reverse=True`.": (
                lambda labels: vote(labels)[::-1]
            ),
            "You sorted by label. Sort by the number of votes.": lambda labels: sorted(
                vote(labels)
            ),
            "You sorted by label, backwards. Use `key=` to sort by the number of votes.": (
                lambda labels: sorted(vote(labels), reverse=True)
            ),
            "Every label has 1 vote, so the votes are not counted. Add 1 to the count so far.": (
                lambda labels: [(label, 1) for label, _ in _counts(labels)]
            ),
            "Every label has 0 votes. Add 1 each time you meet a label.": (
                lambda labels: [(label, 0) for label, _ in _counts(labels)]
            ),
            "Every count is 1 too high. Start from 0: `counts.get(label, 0)`.": (
                lambda labels: [(label, votes + 1) for label, votes in vote(labels)]
            ),
            "Every count is 1 too low. The first time you meet a label counts too.": (
                lambda labels: [(label, votes - 1) for label, votes in vote(labels)]
            ),
            "Only the first label was counted. Is `return` inside your loop? Move it out.": (
                lambda labels: vote(labels[:1])
            ),
            "Only the last label was counted. Make `counts = {}` once, before the loop.": (
                lambda labels: vote(labels[-1:])
            ),
            "Each pair is back to front. Write `(label, votes)`.": (
                lambda labels: [pair[::-1] for pair in vote(labels)]
            ),
            "The order is right. Now pair each label with its number of votes.": (
                lambda labels: [label for label, _ in vote(labels)]
            ),
        },
        hints=[
            "Start with `counts = {}`, then loop over `labels` and count.",
            "After the loop, `sorted(counts, key=counts.get, reverse=True)` ranks the labels.",
            "Return a list with `(label, counts[label])` for each ranked label.",
        ],
        why="The dictionary keeps one count for each label, whatever the labels are. "
        "Sorting by those counts puts the winner first.",
    ),
    Question(
        name="one_row_one_vote",
        title="near against many",
        task="""With k = 3, the neighbours are a Romance at distance 1, and two Action films at
        distances 40 and 50. What does our vote predict?""",
        choices={
            "Action.": None,
            "Romance, because it is much nearer.": "Distance decides who may vote. After that, "
            "every neighbour has exactly one vote, however near it is.",
            "Nothing: the Action films are too far away to vote.": "There is no limit on "
            "distance. The k nearest rows always vote, even when they are far away.",
        },
        hints=["Look at what `vote` is given. Does it ever see a distance?"],
        why="Action has two votes and Romance has one. `vote` never sees the distances. "
        "Lesson 3 shows a version in which nearer votes do count more.",
    ),
    WriteFunction(
        name="classify",
        title="build the classifier",
        task="""Write `classify(query, features, labels, k)` from your own `distances`, `nearest`
        and `vote`. It returns the ranked list of votes. If one of yours does not work yet, borrow
        `knn.distances`, `knn.nearest` or `knn.vote`. The check uses new films.""",
        answer=classify,
        read=_as_pairs,
        cases=[
            ([10.0, 75.0], FILMS[:3], GENRES[:3], 1),
            ([25.0, 55.0], FILMS, GENRES, 3),
            ([88.0, 12.0], FILMS, GENRES, 5),
            ([4.0, 90.0], FILMS, GENRES, 4),
            ([12.0, 66.0, 31.0], FILMS_WITH_JOKES, GENRES, 1),
            ([12.0, 66.0, 31.0], FILMS_WITH_JOKES, GENRES, 5),
        ],
        slips={
            WINNER_ONLY: lambda q, f, labels, k: classify(q, f, labels, k)[0][0],
            WINNER_ONLY + " Leave out the `[0]`.": lambda q, f, labels, k: classify(
                q, f, labels, k
            )[0],
            "The row numbers voted. Look up their labels first: `labels[rows]`.": (
                lambda q, f, labels, k: vote(nearest(distances(q, f), k))
            ),
            "These are the neighbours' labels. Now let them `vote`.": (
                lambda q, f, labels, k: labels[nearest(distances(q, f), k)]
            ),
            "Every film voted. Only the `k` nearest may vote.": _choosing(lambda d, k: slice(None)),
            "The first `k` films of the table voted, not the nearest `k`.": (
                _choosing(lambda d, k: slice(k))
            ),
            ALWAYS_THREE: _choosing(lambda d, k: nearest(d, 3)),
            FARTHEST_FIRST: _choosing(lambda d, k: nearest(-d, k)),
            RANKS: _choosing(lambda d, k: _ranks(d)[:k]),
            ONE_SHORT: _choosing(lambda d, k: nearest(d, k - 1)),
            ONE_OVER: _choosing(lambda d, k: nearest(d, k + 1)),
            SKIPPED_NEAREST: _choosing(lambda d, k: np.argsort(d)[1 : k + 1]),
            "The right films voted, but the winner is not first. Check your `vote`.": (
                lambda q, f, labels, k: _counts(labels[nearest(distances(q, f), k)])
            ),
        },
        show_off=_classify_new_films,
        hints=[
            "First measure: `distances(query, features)`.",
            "Give those distances and `k` to `nearest`. You get row numbers.",
            "`labels[rows]` turns row numbers into labels. Give them to `vote`, and return that.",
        ],
        why="Measure, pick, vote: each function hands its result to the next. That is all of kNN.",
    ),
    FindValue(
        name="border",
        title="find the border",
        task="""Set k to 1 and keep 46 kisses. What is the smallest number of fights that makes
        the film Action? (Click a slider's handle, and the arrow keys move it one step.)""",
        find=_fewest_fights_for_action,
        explain=lambda fights: (
            f"With k = 1, {fights} fights and 46 kisses, the nearest film is a Romance. Go higher."
            if fights < _fewest_fights_for_action()
            else f"{fights} fights gives Action, but so does a smaller number. Go lower."
        ),
        hints=[
            "Set k to 1 first. Then only the top line of the list matters.",
            "Start at 49 fights, and go up one at a time.",
        ],
        why="There the nearest film changes from a Romance to an Action film. "
        "With k = 1, the border lies halfway between them.",
    ),
    Question(
        name="tie_breaking",
        title="is a tie-break neutral?",
        task="""Another program breaks a tied vote by taking the label that comes first in the
        alphabet. You rename Action to Thriller, and change nothing else. What can happen?""",
        choices={
            "Nothing: a name cannot change a prediction.": "It should not, but here it can. "
            "Action comes before Romance in the alphabet, and Thriller comes after it.",
            "Every Action prediction becomes Romance.": "A clear winner stays the winner. "
            "The alphabet is used only when the vote is tied.",
            "Films with tied votes change from Action to Romance.": None,
        },
        hints=["Take a vote of one against one. Who wins before the renaming, and who after?"],
        why="Every tie-break favours something. Ours favours the nearest member, "
        "so at least the names do not matter.",
    ),
    WriteFunction(
        name="manhattan",
        title="hunt the bug",
        task="""This should give the Manhattan distance to each row. But it says that (0, 0) and
        (3, -3) are no distance apart. Find the bug and repair it.""",
        answer=manhattan,
        given=broken_manhattan,
        cases=[([0.0, 0.0], [[3.0, -3.0], [1.0, 2.0], [0.0, 4.0]]), *TABLES],
        slips={
            "A plus and a minus still cancel. Make each gap positive before you sum.": (
                broken_manhattan
            ),
            "Now a distance can be negative. Keep `np.abs`, but use it before the sum.": (
                lambda q, f: (f - q).sum(axis=1)
            ),
            "That is the Euclidean distance. Manhattan has no squares and no root.": distances,
            ONE_TOTAL: lambda q, f: np.abs(f - q).sum(),
            WRONG_AXIS: lambda q, f: np.abs(f - q).sum(axis=0),
            NO_SUM: lambda q, f: np.abs(f - q),
        },
        hints=[
            "Work it on paper. The differences are 3 and -3. What happens to them first?",
            "`np.abs` comes too late. Move one bracket.",
        ],
        why="Each gap must be made positive before the sum, or gaps in opposite directions cancel.",
    ),
]
