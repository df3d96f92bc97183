"""Lesson 1: distance, argsort and the vote."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

import knn_helpers as knn

from ...core import Votes
from ...support.bundled import read_bundled
from ...support.checks import Floats, Labels, Rows
from ...support.language import Message
from ..checker.exercise import Exercise, FindValue, Question
from ..checker.feedback import in_lines
from ..checker.functions import WriteFunction
from ..checker.learner_code import Function, try_case
from ..checker.slips import Slip
from . import cases, ranking_faults


def distances(query: Floats, features: Floats) -> Any:
    differences = features - query
    return np.sqrt((differences**2).sum(axis=1))


def nearest(distances: Floats, k: int) -> Rows:
    return np.argsort(distances, kind="stable")[:k]


def vote(labels: Labels) -> Votes:
    counts = {}  # type: ignore[var-annotated]
    for label in labels:
        counts[label] = counts.get(label, 0) + 1
    in_order = sorted(counts, key=counts.get, reverse=True)  # type: ignore[arg-type]
    return [(label, counts[label]) for label in in_order]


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


def _choosing(choose: Callable[[Floats, int], Any]) -> Function:
    """A classifier that picks its voters in some wrong way."""
    return lambda q, f, labels, k: vote(labels[choose(distances(q, f), k)])


def _classify_new_films(learners_classify: Function) -> str:
    movies = read_bundled("movies")
    known = (movies.features.tolist(), movies.labels.tolist(), 3)
    lines = [Message("Your classifier on new films, with k = 3:")]
    for fights, kisses in (10.0, 70.0), (80.0, 25.0), (60.0, 50.0):
        votes = try_case(learners_classify, ([fights, kisses], *known)).value
        lines.append(
            Message(
                "{fights:.0f} fights, {kisses:.0f} kisses: {votes}",
                fights=fights,
                kisses=kisses,
                votes=votes,
            )
        )
    return in_lines(lines)


@cache
def _fewest_fights_for_action() -> int:
    movies = read_bundled("movies")
    genre = partial(knn.classify, features=movies.features, labels=movies.labels, k=1)
    return next(fights for fights in range(200) if genre([fights, 46])[0][0] == "Action")


# None of these has equal distances or tied votes: ties come later in the lesson.
TABLES = [
    ([1, 2], [[4.0, 6.0], [2.0, 2.0], [0.0, 5.0]]),
    ([6.0, 10.0, 3.0], [[2.0, 5.0, 5.0], [7.0, 8.0, 1.0]]),
    ([2.0, -1.0, 0.5], [[2.0, -1.0, 0.5], [5.0, 3.0, -2.0], [-4.0, 0.0, 1.0]]),
    ([3.0, 1.0, 4.0, 1.0], [[float(row * column % 7) for column in range(4)] for row in range(5)]),
    ([18, 90], [[2.5, 100.25], [18.5, 90.0]]),  # whole numbers in the query, as in the lesson
    *cases.queries_and_tables(),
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
THREE_GENRES = ["Action", "Comedy", "Romance"]  # not translated: labels
FILMS_WITH_JOKES = [[fights, kisses, 11.0 * row] for row, (fights, kisses) in enumerate(FILMS)]

WRONG_AXIS = Message(
    "There is one number for each column, and we want one for each row. Do you sum down the "
    "columns? `.sum(axis=1)` sums along each row."
)
ONE_TOTAL = Message(
    "That is one number for the whole table, and we want one for each row. Is `axis=1` missing "
    "from your sum?"
)
NO_SUM = Message(
    "There is still a number for each feature. Is the sum of each row missing: `.sum(axis=1)`?"
)

SLIPS_WITH_K = [
    Slip(
        "one_short",
        Message(
            "That is one row too few. Does a slice or a loop stop at `k - 1`? `[:k]` and "
            "`range(k)` already stop before `k`."
        ),
        before=lambda *case: (*case[:-1], case[-1] - 1),
        shows_in="length",
    ),
    Slip(
        "one_over",
        Message(
            "That is one row too many. Does a slice or a loop go one too far? `[:k]` gives "
            "exactly `k` items."
        ),
        before=lambda *case: (*case[:-1], case[-1] + 1),
        shows_in="length",
    ),
    Slip(
        "always_three",
        Message("This takes up to 3 rows, whatever `k` is. Is there a 3 where `k` should be?"),
        before=lambda *case: (*case[:-1], 3),
        shows_in="length",
    ),
    Slip(
        "every_row",
        Message("This takes every row, whatever `k` is. Keep only the `k` nearest: `[:k]`."),
        before=lambda *case: (*case[:-1], None),
        shows_in="length",
    ),
]
SLIPS_WITH_VOTES = [
    Slip(
        "winner_only",
        Message(
            "That is the winner alone. Return the whole ranked list of `(label, count)` pairs."
        ),
        after=lambda votes: votes[0][0],
    ),
    Slip(
        "first_pair_only",
        Message(
            "That is the winner's pair alone, and we need the whole list. Is there a `[0]` or a "
            "`max` too many?"
        ),
        after=lambda votes: votes[0],
    ),
    Slip(
        "losers_dropped",
        Message("Your list has only the winner. Keep the other labels too."),
        after=lambda votes: votes[:1],
    ),
]

ALL: list[Exercise] = [
    WriteFunction(
        name="distances",
        title=Message("measure every distance"),
        task=Message(
            """Write `distances(query, features)`. It returns the distance from `query` to each
        row of `features`. Both are NumPy arrays. Make it work for any number of rows, and for any
        number of features: another table may also count car chases."""
        ),
        answer=distances,
        cases=TABLES,
        ready_made=[knn.distances],
        slips=[
            Slip(
                "no_root",
                Message(
                    "These are sums of squares, with no square root. Is `np.sqrt(...)` missing "
                    "from what you return?"
                ),
                after=np.square,
                shows_in="size",
            ),
            Slip(
                "wrong_axis",
                WRONG_AXIS,
                lambda q, f: np.sqrt(((f - q) ** 2).sum(axis=0)),
                shows_in="shape",
            ),
            Slip(
                "one_total", ONE_TOTAL, lambda q, f: np.sqrt(((f - q) ** 2).sum()), shows_in="shape"
            ),
            Slip(
                "sum_before_square",
                Message(
                    "Each number is a row's total difference, without its sign, so a plus and a "
                    "minus cancel. Do you sum before you square? Square first."
                ),
                broken_manhattan,
            ),
            Slip(
                "root_before_sum",
                Message(
                    "Each number is the sum of a row's differences, all made positive. Do you "
                    "take the square root before the sum? The order is subtract, square, sum, "
                    "square root."
                ),
                manhattan,
            ),
            Slip(
                "no_square",
                Message(
                    "Each number is the square root of the summed differences, not of their "
                    "summed squares. Is `** 2` missing before the sum?"
                ),
                lambda q, f: np.sqrt((f - q).sum(axis=1)),
            ),
            Slip(
                "no_square_or_root",
                Message(
                    "Each number is only the sum of a row's differences. The order is subtract, "
                    "square, sum, square root."
                ),
                lambda q, f: (f - q).sum(axis=1),
            ),
            Slip(
                "doubled",
                Message(
                    "Each number is the square root of twice the summed differences. Is there a "
                    "`* 2`, which doubles? To square, write `** 2`."
                ),
                lambda q, f: np.sqrt(((f - q) * 2).sum(axis=1)),
            ),
            Slip(
                "square_before_subtract",
                Message(
                    "These are the numbers that come from squaring first and subtracting second. "
                    "Are the brackets in the right place? We need `(features - query) ** 2`."
                ),
                lambda q, f: np.sqrt((f**2 - q**2).sum(axis=1)),
            ),
            Slip(
                "added_query",
                Message(
                    "These are the numbers that come from adding the query to each row. Is there "
                    "a `+` where `-` should be?"
                ),
                before=lambda q, f: (-q, f),
            ),
            Slip(
                "halved",
                Message(
                    "Each number is half of the sum of squares, not its square root. Is there a "
                    "`** 1/2`? That means `(x ** 1) / 2`: use `np.sqrt`."
                ),
                after=lambda d: d**2 / 2,
            ),
            Slip("no_sum", NO_SUM, lambda q, f: np.abs(f - q)),
            Slip(
                "squares_only",
                Message(
                    "These are the squared differences, one for each feature. Sum each row, then "
                    "take the square root."
                ),
                lambda q, f: (f - q) ** 2,
            ),
            Slip(
                "first_row_in_list",
                Message(
                    "Your list has only the first row's distance. Does your loop stop after one "
                    "turn?"
                ),
                after=lambda d: d[:1],
            ),
            Slip(
                "first_row_only",
                Message(
                    "That is the first row's distance alone. Collect a distance for every row, "
                    "and return them all."
                ),
                after=lambda d: d[0],
            ),
            Slip(
                "last_row_only",
                Message(
                    "That is the last row's distance alone. Does each turn of your loop replace "
                    "the one before? Collect them all in a list."
                ),
                after=lambda d: d[-1],
            ),
            Slip(
                "last_row_in_list",
                Message(
                    "Your list has only the last row's distance. Is `append` outside your loop, "
                    "or is the list made again inside it?"
                ),
                after=lambda d: d[-1:],
            ),
            Slip(
                "smallest_only",
                Message("That is the smallest distance alone. Return one for each row."),
                after=np.min,
            ),
            Slip(
                "running_total",
                Message(
                    "Each number also includes the squares of all the rows before it. Does your "
                    "total go back to 0 for each row?"
                ),
                lambda q, f: np.sqrt((distances(q, f) ** 2).cumsum()),
            ),
            Slip(
                "two_features",
                Message(
                    "These distances count only the first two features, and some tables have "
                    "more. Do you pick columns 0 and 1 by hand?"
                ),
                lambda q, f: distances(q[[0, 1]], f[:, [0, 1]]),
            ),
            Slip(
                "features_cut_to_two",
                Message(
                    "These distances count only the first two features, and some tables have "
                    "more. Is there a fixed 2 in a slice or a loop?"
                ),
                before=lambda q, f: (q[:2], f[:, :2]),
            ),
            Slip(
                "sorted",
                Message(
                    "These are the right distances, but from smallest to largest. Keep them in "
                    "row order, so each stays with its film."
                ),
                after=np.sort,
            ),
            Slip(
                "column",
                Message("Each distance is in a list of its own. Return one flat list."),
                after=lambda d: d[:, None],
            ),
        ],
        hints=[
            Message("There are four steps: subtract, square, sum, square root."),
            Message("`features - query` subtracts the query from every row, and `** 2` squares."),
            Message("`.sum(axis=1)` gives one total for each row. Put that inside `np.sqrt(...)`."),
        ],
        why=Message(
            "Broadcasting subtracts the query from every row, and `axis=1` sums along each row, "
            "so the size of the table never appears in the code."
        ),
        teach_again=Message(
            "Work one table on the board: subtract, square, sum, square root. Before the sum, ask "
            "how many numbers should come out, and so which `axis` it is."
        ),
    ),
    Question(
        name="argsort",
        title=Message("read an argsort"),
        task=Message("Without running it: what does `np.argsort([50, 70, 20])` give?"),
        choices={
            "`[1, 2, 0]`": Message(
                "Those are ranks: where each value goes. `argsort` answers another question: "
                "which row holds the smallest value, and which the next?"
            ),
            "`[20, 50, 70]`": Message("That is `np.sort`. `argsort` gives positions, not values."),
            "`[2, 0, 1]`": None,
            "`[1, 0, 2]`": Message("That is largest first. `argsort` starts with the smallest."),
        },
        hints=[Message("Which position holds the smallest value? Count from 0. That comes first.")],
        why=Message("20 is in row 2, 50 is in row 0, and 70 is in row 1."),
        teach_again=Message(
            "Line up three numbered cards by value, and read out their row numbers. Then ask each "
            "card for its rank, and compare the two lists."
        ),
    ),
    WriteFunction(
        name="nearest",
        title=Message("pick the k nearest"),
        task=Message(
            """Write `nearest(distances, k)`. Given an array of distances, it returns the row
        numbers of the `k` smallest, nearest first."""
        ),
        answer=nearest,
        cases=[
            ([30.5, 10.5, 20.5], 2),
            ([4.5, 9.5, 0.5, 7.5], 1),
            ([2.5, 8.5, 6.5, 1.5], 4),
            ([5.5, 3.5, 9.5, 8.5, 0.5, 7.5, 1.5], 5),
            *cases.distances_and_ks(),
        ],
        tied_cases=[([7.5, 2.5, 2.5], 2), ([7.5, 2.5, 2.5], 1), ([3.5, 0.0, 3.5, 1.5, 3.5], 4)],
        find_fault=ranking_faults.find_nearest_fault,
        wrong_type=ranking_faults.wrong_type_of_rows,
        ready_made=[knn.nearest],
        slips=[
            *SLIPS_WITH_K,
            Slip(
                "values",
                Message(
                    "These are the distances themselves, and we need their row numbers. Is there "
                    "a `sort` where `argsort` should be?"
                ),
                lambda d, k: np.sort(d)[:k],
                shows_in="items",
            ),
            Slip(
                "ranks",
                Message(
                    "These are ranks (where each row goes), not row numbers (which row goes "
                    "here). One `np.argsort` gives row numbers."
                ),
                lambda d, k: _ranks(d)[:k],
            ),
            Slip(
                "farthest",
                Message("The farthest row comes first. The nearest has the smallest distance."),
                lambda d, k: nearest(-d, k),
                shows_in="order",
            ),
            Slip(
                "from_the_back",
                Message(
                    "These are the `k` farthest rows. Does your slice take the back of the list? "
                    "`[:k]` takes the front."
                ),
                lambda d, k: np.argsort(d)[-k:],
            ),
            Slip(
                "skipped_nearest",
                Message(
                    "These are the rows after the nearest one. Does a slice or a loop start at 1? "
                    "Positions start at 0."
                ),
                lambda d, k: np.argsort(d)[1 : k + 1],
            ),
            Slip(
                "slice_from_one",
                Message(
                    "The nearest row is missing, so there is one row too few. Does a slice or a "
                    "loop start at 1? Positions start at 0."
                ),
                lambda d, k: np.argsort(d)[1:k],
            ),
            Slip(
                "rows_from_one",
                Message("Each row number is 1 too high. In Python they start at 0."),
                after=lambda rows: rows + 1,
            ),
            Slip(
                "dropped_first",
                Message(
                    "These are all the rows except the `k` nearest. Is there a `[k:]` where "
                    "`[:k]` should be?"
                ),
                lambda d, k: np.argsort(d)[k:],
            ),
            Slip(
                "index_not_slice",
                Message(
                    "That is one row number: the next after the `k` nearest. Is there a `[k]`? "
                    "That picks one item, and `[:k]` picks the first `k`."
                ),
                lambda d, k: np.argsort(d)[k],
            ),
            Slip(
                "cut_before_sort",
                Message(
                    "These are the first `k` rows of the table, in order of distance. Do you cut "
                    "before you sort? Sort all the rows first."
                ),
                lambda d, k: np.argsort(d[:k]),
            ),
            Slip(
                "counting_up",
                Message(
                    "This always counts up from 0, whatever the distances are. Are they sorted "
                    "already when you ask for their row numbers? Use the distances as they are "
                    "given."
                ),
                lambda d, k: np.arange(k),
            ),
            Slip(
                "table_order",
                Message(
                    "These are the right rows, but in the order of the table. Put the nearest "
                    "first."
                ),
                after=np.sort,
            ),
            Slip(
                "backwards",
                Message("These are the right rows, but backwards. Put the nearest first."),
                after=lambda rows: rows[::-1],
            ),
            Slip(
                "first_in_list",
                Message(
                    "Your list has only the nearest row, and we need `k` rows. Does a loop or a "
                    "slice stop after one?"
                ),
                lambda d, k: nearest(d, 1),
            ),
            Slip(
                "one_number",
                Message(
                    "That is the nearest row's number alone. We need a list of `k` row numbers."
                ),
                lambda d, k: np.argmin(d),
            ),
        ],
        hints=[
            Message("`np.argsort(distances)` gives all the row numbers, nearest first."),
            Message("A slice such as `[:2]` keeps the first two items. Keep the first `k`."),
        ],
        why=Message(
            "`argsort` lists the row numbers from nearest to farthest, and `[:k]` keeps the "
            'front. `kind="stable"` is an extra: of two equal distances, it keeps the earlier row '
            "first."
        ),
        teach_again=Message(
            "Show `np.sort` beside `np.argsort` for the same distances, and ask which of them can "
            "look up a label. Then slice with `[:k]`."
        ),
    ),
    WriteFunction(
        name="vote",
        title=Message("count the votes"),
        task=Message(
            """Write `vote(labels)`. Given an array of labels, it returns a list of
        `(label, count)` pairs, most votes first. For the labels cat, dog, dog, it
        returns `[("dog", 2), ("cat", 1)]`."""
        ),
        answer=vote,
        cases=[
            (["cat", "dog", "dog"],),
            (["owl"],),
            (["ant", "bee", "ant", "ant"],),
            (["b", "c", "a", "c", "a", "c", "c"],),
            (["owl", "bat", "bat", "rat", "bat", "rat"],),
            *cases.votes(),
        ],
        tied_cases=[(["cat", "dog"],), (["b", "a", "c", "c", "a", "d"],)],
        find_fault=ranking_faults.find_vote_fault,
        wrong_type=ranking_faults.wrong_type_of_votes,
        ready_made=[knn.vote],
        slips=[
            *SLIPS_WITH_VOTES,
            Slip(
                "not_ranked",
                Message(
                    "The labels are in the order in which they first appear, not in order of "
                    "votes. Is the sorting missing, or is its result not used?"
                ),
                _counts,
                shows_in="order",
            ),
            Slip(
                "fewest_first",
                Message(
                    "The label with the fewest votes comes first. Does your sort run the wrong "
                    "way? Adding `reverse=True`, or removing it, turns it round."
                ),
                lambda labels: vote(labels)[::-1],
                shows_in="order",
            ),
            Slip(
                "by_label",
                Message(
                    "The labels are in the order of the alphabet, not in order of votes. Does "
                    "your sort have a `key=` that gives the number of votes?"
                ),
                lambda labels: sorted(vote(labels)),
                shows_in="order",
            ),
            Slip(
                "by_label_backwards",
                Message(
                    "The labels go backwards through the alphabet, not in order of votes. Does "
                    "your sort have a `key=` that gives the number of votes?"
                ),
                lambda labels: sorted(vote(labels), reverse=True),
                shows_in="order",
            ),
            Slip(
                "all_ones",
                Message(
                    "Every label has 1 vote. Is 1 added to the count so far, each time that you "
                    "meet a label?"
                ),
                lambda labels: [(label, 1) for label, _ in _counts(labels)],
            ),
            Slip(
                "all_zeros",
                Message(
                    "Every label has 0 votes. Is 1 added to its count, each time that you meet a "
                    "label?"
                ),
                lambda labels: [(label, 0) for label, _ in _counts(labels)],
            ),
            Slip(
                "one_too_high",
                Message(
                    "Every count is 1 too high. Does a count start from 1 before you add to it? "
                    "Start from 0: `counts.get(label, 0)`."
                ),
                after=lambda votes: [(label, count + 1) for label, count in votes],
                shows_in="counts",
            ),
            Slip(
                "one_too_low",
                Message(
                    "Every count is 1 too low. Do you count a label the first time that you meet "
                    "it?"
                ),
                after=lambda votes: [(label, count - 1) for label, count in votes],
                shows_in="counts",
            ),
            Slip(
                "first_label_only",
                Message(
                    "Your list has only the first label, with 1 vote. Does your loop stop after "
                    "one turn?"
                ),
                lambda labels: vote(labels[:1]),
            ),
            Slip(
                "last_label_only",
                Message(
                    "Your list has only the last label, with 1 vote. Is the counting outside your "
                    "loop, or is `counts = {}` inside it?"
                ),
                lambda labels: vote(labels[-1:]),
            ),
            Slip(
                "last_pair_only",
                Message(
                    "Your list has only the label with the fewest votes. Is `append` outside your "
                    "loop, or is the list made again inside it?"
                ),
                after=lambda votes: votes[-1:],
            ),
            Slip(
                "counts_only",
                Message("You have only the numbers of votes. Pair each with its label."),
                after=lambda votes: [count for _, count in votes],
            ),
            Slip(
                "listed_again",
                Message(
                    "A label is listed once for every vote that it gets. List each label only once."
                ),
                after=lambda votes: [pair for pair in votes for _ in range(pair[1])],
            ),
            Slip(
                "back_to_front",
                Message(
                    "Each pair has its votes first and its label second. Write `(label, count)`."
                ),
                after=lambda votes: [pair[::-1] for pair in votes],
                shows_in="pairs",
            ),
            Slip(
                "labels_only",
                Message("You have only the labels. Pair each with its number of votes."),
                after=lambda votes: [label for label, _ in votes],
                shows_in="pairs",
            ),
        ],
        hints=[
            Message("Start with `counts = {}`, then loop over `labels` and count."),
            Message(
                "After the loop, `sorted(counts, key=counts.get, reverse=True)` ranks the labels."
            ),
            Message("Return a list with `(label, counts[label])` for each ranked label."),
        ],
        why=Message(
            "The dictionary keeps one count for each label, whatever the labels are. Sorting by "
            "those counts puts the winner first."
        ),
        teach_again=Message(
            "Count five labels aloud, and write the dictionary after each one. Then rank the "
            "labels by their counts, as a separate step."
        ),
    ),
    Question(
        name="one_row_one_vote",
        title=Message("one near row, or two far rows?"),
        task=Message(
            """With k = 3, the neighbours are a Romance at distance 1, and two Action films at
        distances 40 and 50. What does our vote predict?"""
        ),
        choices={
            Message("Action."): None,
            Message("Romance, because it is much nearer."): Message(
                "Distance decides who may vote. After that, every neighbour has exactly one vote, "
                "however near it is."
            ),
            Message("Nothing: the Action films are too far away to vote."): Message(
                "There is no limit on distance. The k nearest rows always vote, even when they "
                "are far away."
            ),
        },
        hints=[Message("Look at what `vote` is given. Does it ever see a distance?")],
        why=Message(
            "Action has two votes and Romance has one. `vote` never sees the distances. Lesson 3 "
            "shows a version in which nearer votes do count more."
        ),
        teach_again=Message(
            "Separate the two steps: distance picks the voters, and then each voter has one vote. "
            "Show that `vote` is given labels alone."
        ),
    ),
    WriteFunction(
        name="classify",
        title=Message("build the classifier"),
        task=Message(
            """Write `classify(query, features, labels, k)` from your own `distances`, `nearest`
        and `vote`. It returns the ranked list of votes. If one of yours does not work yet, use
        `knn.distances`, `knn.nearest` or `knn.vote`. The check uses new films."""
        ),
        answer=classify,
        cases=[
            ([10.0, 75.0], FILMS[:3], GENRES[:3], 1),
            ([25.0, 55.0], FILMS, GENRES, 3),
            ([88.0, 12.0], FILMS, GENRES, 5),
            ([4.0, 90.0], FILMS, GENRES, 4),
            ([12.0, 66.0, 31.0], FILMS_WITH_JOKES, GENRES, 1),
            ([12.0, 66.0, 31.0], FILMS_WITH_JOKES, GENRES, 5),
            *cases.classifications(40),
        ],
        tied_cases=[
            ([25.0, 55.0], FILMS, GENRES, 2),
            ([0.0, 0.0], [[9.0, 9.0], [3.0, 4.0], [4.0, 3.0]], THREE_GENRES, 2),
        ],
        find_fault=ranking_faults.find_classify_fault,
        wrong_type=ranking_faults.wrong_type_of_votes,
        ready_made=[knn.classify, knn.KNNClassifier.fit],
        slips=[
            *SLIPS_WITH_VOTES,
            *SLIPS_WITH_K,
            Slip(
                "all_voted",
                Message(
                    "These are the votes of all the films. Does `vote` get only the neighbours' "
                    "labels, `labels[rows]`?"
                ),
                lambda q, f, labels, k: vote(labels),
            ),
            Slip(
                "first_row_alone",
                Message(
                    "This always gives one vote, for the label of the first film. Does `nearest` "
                    "get the result of `distances(query, features)`, or only a function's name or "
                    "a single number?"
                ),
                lambda q, f, labels, k: vote(labels[:1]),
            ),
            Slip(
                "rows_voted",
                Message(
                    "Your pairs hold row numbers, not labels. Look up their labels before the "
                    "vote: `labels[rows]`."
                ),
                lambda q, f, labels, k: vote(nearest(distances(q, f), k)),
            ),
            Slip(
                "no_vote",
                Message("These are the neighbours' labels. Now let them `vote`."),
                lambda q, f, labels, k: labels[nearest(distances(q, f), k)],
            ),
            Slip(
                "first_rows",
                Message(
                    "These are the votes of the first `k` films of the table, not of the nearest "
                    "`k`. Do you pick the labels with the row numbers from `nearest`?"
                ),
                _choosing(lambda d, k: slice(k)),
            ),
            Slip(
                "farthest",
                Message(
                    "These are the votes of the `k` farthest films. The nearest have the smallest "
                    "distances."
                ),
                _choosing(lambda d, k: nearest(-d, k)),
            ),
            Slip(
                "ranks",
                Message(
                    "These are the votes that come from using ranks (where each row goes) as row "
                    "numbers (which row goes here). Is there an `argsort` too many?"
                ),
                _choosing(lambda d, k: _ranks(d)[:k]),
            ),
            Slip(
                "skipped_nearest",
                Message(
                    "These are the votes of the `k` films after the nearest one. Does a slice "
                    "start at 1? Positions start at 0."
                ),
                _choosing(lambda d, k: np.argsort(d)[1 : k + 1]),
            ),
            Slip(
                "not_ranked",
                Message(
                    "The counts are right, but the labels are not in order of votes. Put the "
                    "winner first."
                ),
                lambda q, f, labels, k: _counts(labels[nearest(distances(q, f), k)]),
            ),
        ],
        show_off=_classify_new_films,
        hints=[
            Message("First measure: `distances(query, features)`."),
            Message("Give those distances and `k` to `nearest`. You get row numbers."),
            Message(
                "`labels[rows]` turns row numbers into labels. Give them to `vote`, and return "
                "that."
            ),
        ],
        why=Message(
            "Measure, pick, vote: each function hands its result to the next. That is all of kNN."
        ),
        teach_again=Message(
            "Draw the chain on the board, with what each step hands on: distances, row numbers, "
            "labels, ranked votes."
        ),
    ),
    FindValue(
        name="border",
        title=Message("find the border"),
        task=Message(
            """Set k to 1 and keep 46 kisses. What is the smallest number of fights that makes
        the film Action?"""
        ),
        find=_fewest_fights_for_action,
        explain=lambda fights: (
            Message(
                "With k = 1, {fights} fights and 46 kisses, the nearest film is a Romance. Go "
                "higher.",
                fights=fights,
            )
            if fights < _fewest_fights_for_action()
            else Message(
                "{fights} fights gives Action, but so does a smaller number. Go lower.",
                fights=fights,
            )
        ),
        hints=[
            Message("Set k to 1 first. Then only the nearest film matters."),
            Message("Start at 49 fights, and go up one at a time."),
        ],
        why=Message(
            "There the nearest film changes from a Romance to an Action film. With k = 1, the "
            "border lies where the two are equally far away."
        ),
        teach_again=Message(
            "In the explorer, set k to 1 and move the film one step at a time. Watch the two "
            "nearest distances cross."
        ),
    ),
    Question(
        name="tie_breaking",
        title=Message("is a rule for ties fair?"),
        task=Message(
            """In another program, the label that comes first in the alphabet wins a tied
        vote. You rename Action to Thriller, and change nothing else. What can happen?"""
        ),
        choices={
            Message("Nothing: a name cannot change a prediction."): Message(
                "It should not, but here it can. Action comes before Romance in the alphabet, and "
                "Thriller comes after it."
            ),
            Message("Every Action prediction becomes Romance."): Message(
                "A clear winner stays the winner. The alphabet is used only when the vote is tied."
            ),
            Message("Films with tied votes change from Action to Romance."): None,
        },
        hints=[
            Message("Take a vote of one against one. Who wins before the renaming, and who after?")
        ],
        why=Message(
            "Every rule for ties prefers something. Ours prefers the class with the nearest row, "
            "so at least the names do not matter."
        ),
        teach_again=Message(
            "Take a vote of one against one. Break it by the alphabet, rename a class, and break "
            "it again."
        ),
    ),
    WriteFunction(
        name="manhattan",
        title=Message("find the bug"),
        task=Message(
            """This should give the Manhattan distance to each row. But it says that the distance
        between (0, 0) and (3, -3) is 0. Find the bug and repair it."""
        ),
        answer=manhattan,
        given=broken_manhattan,
        cases=[([0.0, 0.0], [[3.0, -3.0], [1.0, 2.0], [0.0, 4.0]]), *TABLES],
        ready_made=[knn.distances],
        slips=[
            Slip(
                "still_cancels",
                Message(
                    "A plus and a minus still cancel. Make each difference positive before you sum."
                ),
                broken_manhattan,
            ),
            Slip(
                "no_abs",
                Message(
                    "These are the sums of the differences with their signs, so a distance can be "
                    "negative. Use `np.abs` before the sum."
                ),
                lambda q, f: (f - q).sum(axis=1),
            ),
            Slip(
                "euclidean",
                Message(
                    "That is the Euclidean distance. Manhattan has no squares and no square root."
                ),
                distances,
            ),
            Slip("one_total", ONE_TOTAL, lambda q, f: np.abs(f - q).sum()),
            Slip("wrong_axis", WRONG_AXIS, lambda q, f: np.abs(f - q).sum(axis=0)),
            Slip("no_sum", NO_SUM, lambda q, f: np.abs(f - q)),
        ],
        hints=[
            Message("Work it on paper. The differences are 3 and -3. What happens to them first?"),
            Message("`np.abs` comes too late. Move one bracket."),
        ],
        why=Message(
            "Each difference must be made positive before the sum, or a plus and a minus cancel."
        ),
        teach_again=Message(
            "Add the differences 3 and -3 on the board, once with `np.abs` before the sum and "
            "once with it after."
        ),
    ),
]
