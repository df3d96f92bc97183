"""Lesson 1: distance, argsort and the vote."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

import knn_helpers as knn

from ...support.checks import Floats, Labels, Rows
from ..checker import cases
from ..checker.exercise import Exercise, FindValue, Question
from ..checker.functions import WriteFunction
from ..checker.learner_code import Function, run
from ..checker.slips import Slip
from . import ranking_faults

Votes = list[tuple[Any, int]]


def distances(query: Floats, features: Floats) -> Any:
    differences = features - query
    return np.sqrt((differences**2).sum(axis=1))


def nearest(distances: Floats, k: int) -> Rows:
    return np.argsort(distances, kind="stable")[:k]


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


def _choosing(choose: Callable[[Floats, int], Any]) -> Function:
    """A classifier that picks its voters in some wrong way."""
    return lambda q, f, labels, k: vote(labels[choose(distances(q, f), k)])


def _classify_new_films(learners_classify: Function) -> str:
    movies = knn.load_movies()
    known = (movies.features.to_numpy().tolist(), movies.labels.tolist(), 3)
    lines = ["Your classifier on new films, with k = 3:"]
    for fights, kisses in (10.0, 70.0), (80.0, 25.0), (60.0, 50.0):
        votes = run(learners_classify, ([fights, kisses], *known)).value
        lines.append(f"{fights:.0f} fights, {kisses:.0f} kisses: {votes}")
    return "\n".join(lines)


@cache
def _fewest_fights_for_action() -> int:
    movies = knn.load_movies()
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
FILMS_WITH_JOKES = [[fights, kisses, 11.0 * row] for row, (fights, kisses) in enumerate(FILMS)]

WRONG_AXIS = "You summed down the columns. We want one number for each row: `axis=1`."
ONE_TOTAL = "You added the whole table into one number. Sum each row: `axis=1`."
NO_SUM = "You still have a number for each feature. Add up each row with `.sum(axis=1)`."
RANKS = "You used ranks (where each row goes), not row numbers (which row goes here)."
FARTHEST_FIRST = "You took the farthest rows. The nearest have the smallest distances."
SKIPPED_NEAREST = "You skipped the nearest row. Positions start at 0."

SLIPS_WITH_K = [
    Slip(
        "one_short",
        "You took one row too few. `[:k]` already stops before position `k`.",
        before=lambda *case: (*case[:-1], case[-1] - 1),
    ),
    Slip(
        "one_over",
        "You took one row too many. `[:k]` gives exactly `k` items.",
        before=lambda *case: (*case[:-1], case[-1] + 1),
    ),
    Slip(
        "always_three",
        "You always take 3 rows. Use the argument `k`.",
        before=lambda *case: (*case[:-1], 3),
    ),
    Slip(
        "every_row",
        "You took every row. Keep only the `k` nearest: `[:k]`.",
        before=lambda *case: (*case[:-1], None),
    ),
]
SLIPS_WITH_VOTES = [
    Slip(
        "winner_only",
        "That is the winner alone. Return the whole ranked list of `(label, votes)` pairs.",
        after=lambda votes: votes[0][0],
    ),
    Slip(
        "first_pair_only",
        "That is the first pair alone. Return the whole list: leave out the `[0]`.",
        after=lambda votes: votes[0],
    ),
    Slip(
        "losers_dropped",
        "Your list has only the winner. Keep the losers too.",
        after=lambda votes: votes[:1],
    ),
]

ALL: list[Exercise] = [
    WriteFunction(
        name="distances",
        title="measure every distance",
        task="""Write `distances(query, features)`. It returns the distance from `query` to each
        row of `features`. Both are NumPy arrays. Make it work for any number of rows, and for any
        number of features: another table may also count car chases.""",
        answer=distances,
        cases=TABLES,
        ready_made=[knn.distances],
        slips=[
            Slip(
                "no_root",
                "These are squared distances. Take the square root at the end.",
                after=np.square,
            ),
            Slip("wrong_axis", WRONG_AXIS, lambda q, f: np.sqrt(((f - q) ** 2).sum(axis=0))),
            Slip("one_total", ONE_TOTAL, lambda q, f: np.sqrt(((f - q) ** 2).sum())),
            Slip(
                "sum_before_square",
                "You summed before squaring, so a plus and a minus can cancel. Square first.",
                broken_manhattan,
            ),
            Slip(
                "root_before_sum",
                "You added the gaps with no squares, or took the root before the sum. The "
                "order is subtract, square, sum, root.",
                manhattan,
            ),
            Slip(
                "no_square",
                "You left out the squaring. Use `** 2` before you sum.",
                lambda q, f: np.sqrt((f - q).sum(axis=1)),
            ),
            Slip(
                "no_square_or_root",
                "You only added the differences. The order is subtract, square, sum, root.",
                lambda q, f: (f - q).sum(axis=1),
            ),
            Slip(
                "doubled",
                "`* 2` doubles a number. To square it, write `** 2`.",
                lambda q, f: np.sqrt(((f - q) * 2).sum(axis=1)),
            ),
            Slip(
                "square_before_subtract",
                "You squared before subtracting. Subtract first: `(features - query) ** 2`.",
                lambda q, f: np.sqrt((f**2 - q**2).sum(axis=1)),
            ),
            Slip(
                "added_query",
                "You added the query to each row. Subtract it.",
                before=lambda q, f: (-q, f),
            ),
            Slip(
                "halved",
                "You halved the sum. `** 1/2` means `(x ** 1) / 2`: use `np.sqrt`.",
                after=lambda d: d**2 / 2,
            ),
            Slip("no_sum", NO_SUM, lambda q, f: np.abs(f - q)),
            Slip(
                "squares_only",
                "You stopped at the squares. Sum each row, then take the root.",
                lambda q, f: (f - q) ** 2,
            ),
            Slip(
                "first_row_in_list",
                "You measured only the first row. Is `return` inside your loop? Move it out.",
                after=lambda d: d[:1],
            ),
            Slip(
                "first_row_only",
                "You measured only the first row. Is `return` inside your loop? Collect the "
                "distances in a list, and return it after the loop.",
                after=lambda d: d[0],
            ),
            Slip(
                "last_row_only",
                "You kept only the last row's distance. Collect them all, inside the loop.",
                after=lambda d: d[-1],
            ),
            Slip(
                "running_total",
                "Your total runs on from row to row. Set it back to 0 for each row.",
                lambda q, f: np.sqrt((distances(q, f) ** 2).cumsum()),
            ),
            Slip(
                "two_features",
                "You used only the first two features. Some tables have more.",
                lambda q, f: distances(q[[0, 1]], f[:, [0, 1]]),
            ),
            Slip(
                "features_cut_to_two",
                "You kept only the first two features. Use them all.",
                before=lambda q, f: (q[:2], f[:, :2]),
            ),
            Slip(
                "sorted",
                "You sorted the distances. Keep them in row order, so each stays with its film.",
                after=np.sort,
            ),
            Slip(
                "column",
                "Each number is in a list of its own. Return one flat list.",
                after=lambda d: d[:, None],
            ),
        ],
        hints=[
            "There are four steps: subtract, square, sum, root.",
            "`features - query` subtracts the query from every row, and `** 2` squares.",
            "`.sum(axis=1)` gives one total for each row. Put that inside `np.sqrt(...)`.",
        ],
        why="Broadcasting subtracts the query from every row, and `axis=1` sums along each row, "
        "so the size of the table never appears in the code.",
        teach_again="Work one table on the board: subtract, square, sum, root. Before the sum, "
        "ask how many numbers should come out, and so which `axis` it is.",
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
        teach_again="Line up three numbered cards by value, and read out their row numbers. Then "
        "ask each card for its rank, and compare the two lists.",
    ),
    WriteFunction(
        name="nearest",
        title="pick the k nearest",
        task="""Write `nearest(distances, k)`. Given an array of distances, it returns the row
        numbers of the `k` smallest, nearest first.""",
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
                "These are the distances themselves. We need their row numbers: use `argsort`.",
                lambda d, k: np.sort(d)[:k],
            ),
            Slip("ranks", RANKS, lambda d, k: _ranks(d)[:k]),
            Slip("farthest", FARTHEST_FIRST, before=lambda d, k: (-d, k)),
            Slip(
                "from_the_back",
                FARTHEST_FIRST + " Slice from the front.",
                lambda d, k: np.argsort(d)[-k:],
            ),
            Slip("skipped_nearest", SKIPPED_NEAREST, lambda d, k: np.argsort(d)[1 : k + 1]),
            Slip(
                "slice_from_one", SKIPPED_NEAREST + " Use `[:k]`.", lambda d, k: np.argsort(d)[1:k]
            ),
            Slip(
                "rows_from_one",
                "Your row numbers start at 1. In Python they start at 0.",
                after=lambda rows: rows + 1,
            ),
            Slip(
                "dropped_first",
                "You dropped the first `k` rows. Keep them: `[:k]`.",
                lambda d, k: np.argsort(d)[k:],
            ),
            Slip(
                "index_not_slice",
                "`[k]` picks one item. `[:k]` picks the first `k`.",
                lambda d, k: np.argsort(d)[k],
            ),
            Slip(
                "cut_before_sort",
                "You cut before you sorted. Sort all the rows first.",
                lambda d, k: np.argsort(d[:k]),
            ),
            Slip(
                "table_order",
                "Your rows are in the order of the table. Put the nearest first.",
                after=np.sort,
            ),
            Slip(
                "backwards",
                "Your rows come out backwards. Put the nearest first.",
                after=lambda rows: rows[::-1],
            ),
            Slip(
                "first_in_list",
                "You returned only the nearest row. Is `return` inside your loop?",
                lambda d, k: nearest(d, 1),
            ),
            Slip(
                "one_number",
                "You returned one row number. We need a list of `k`.",
                lambda d, k: np.argmin(d),
            ),
        ],
        hints=[
            "`np.argsort(distances)` gives all the row numbers, nearest first.",
            "A slice such as `[:2]` keeps the first two items. Keep the first `k`.",
        ],
        why="`argsort` lists the row numbers from nearest to farthest, and `[:k]` keeps "
        'the front. `kind="stable"` is an extra: of two equal distances, it keeps the '
        "earlier row first.",
        teach_again="Show `np.sort` beside `np.argsort` for the same distances, and ask which of "
        "them can look up a label. Then slice with `[:k]`.",
    ),
    WriteFunction(
        name="vote",
        title="count the votes",
        task="""Write `vote(labels)`. Given an array of labels, it returns a list of
        `(label, votes)` pairs, most votes first. For the labels cat, dog, dog, it
        returns `[("dog", 2), ("cat", 1)]`.""",
        answer=vote,
        cases=[
            (["cat", "dog", "dog"],),
            (["owl"],),
            (["ant", "bee", "ant", "ant"],),
            (["b", "c", "a", "c", "a", "c", "c"],),
            ([7, 2, 2, 9, 2, 9],),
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
                "You counted, but did not rank. Sort so that the most votes come first.",
                _counts,
            ),
            Slip(
                "fewest_first",
                "The fewest votes come first. Sort with `reverse=True`.",
                lambda labels: vote(labels)[::-1],
            ),
            Slip(
                "by_label",
                "You sorted by label. Use `key=` to sort by the number of votes.",
                lambda labels: sorted(vote(labels)),
            ),
            Slip(
                "by_label_backwards",
                "You sorted by label, backwards. Use `key=` to sort by the number of votes.",
                lambda labels: sorted(vote(labels), reverse=True),
            ),
            Slip(
                "all_ones",
                "Every label has 1 vote, so the votes are not counted. Add 1 to the count so far.",
                lambda labels: [(label, 1) for label, _ in _counts(labels)],
            ),
            Slip(
                "all_zeros",
                "Every label has 0 votes. Add 1 each time you meet a label.",
                lambda labels: [(label, 0) for label, _ in _counts(labels)],
            ),
            Slip(
                "one_too_high",
                "Every count is 1 too high. Start from 0: `counts.get(label, 0)`.",
                after=lambda votes: [(label, count + 1) for label, count in votes],
            ),
            Slip(
                "one_too_low",
                "Every count is 1 too low. The first time you meet a label counts too.",
                after=lambda votes: [(label, count - 1) for label, count in votes],
            ),
            Slip(
                "first_label_only",
                "Only the first label was counted. Is `return` inside your loop? Move it out.",
                lambda labels: vote(labels[:1]),
            ),
            Slip(
                "last_label_only",
                "Only the last label was counted. Make `counts = {}` once, before the loop.",
                lambda labels: vote(labels[-1:]),
            ),
            Slip(
                "listed_again",
                "A label is listed once for every vote that it gets. List each label only once.",
                after=lambda votes: [pair for pair in votes for _ in range(pair[1])],
            ),
            Slip(
                "back_to_front",
                "Each pair is back to front. Write `(label, votes)`.",
                after=lambda votes: [pair[::-1] for pair in votes],
            ),
            Slip(
                "labels_only",
                "You have only the labels. Pair each with its number of votes.",
                after=lambda votes: [label for label, _ in votes],
            ),
        ],
        hints=[
            "Start with `counts = {}`, then loop over `labels` and count.",
            "After the loop, `sorted(counts, key=counts.get, reverse=True)` ranks the labels.",
            "Return a list with `(label, counts[label])` for each ranked label.",
        ],
        why="The dictionary keeps one count for each label, whatever the labels are. "
        "Sorting by those counts puts the winner first.",
        teach_again="Count five labels aloud, and write the dictionary after each one. Then rank "
        "the labels by their counts, as a separate step.",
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
        teach_again="Separate the two steps: distance picks the voters, and then each voter has "
        "one vote. Show that `vote` is given labels alone.",
    ),
    WriteFunction(
        name="classify",
        title="build the classifier",
        task="""Write `classify(query, features, labels, k)` from your own `distances`, `nearest`
        and `vote`. It returns the ranked list of votes. If one of yours does not work yet, borrow
        `knn.distances`, `knn.nearest` or `knn.vote`. The check uses new films.""",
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
            ([0.0, 0.0], [[9.0, 9.0], [3.0, 4.0], [4.0, 3.0]], ["Action", "Comedy", "Romance"], 2),
        ],
        find_fault=ranking_faults.find_classify_fault,
        wrong_type=ranking_faults.wrong_type_of_votes,
        ready_made=[knn.classify, knn.KNNClassifier.fit],
        slips=[
            *SLIPS_WITH_VOTES,
            *SLIPS_WITH_K,
            Slip(
                "all_voted",
                "Every film voted. Give `vote` only the neighbours' labels: `labels[rows]`.",
                lambda q, f, labels, k: vote(labels),
            ),
            Slip(
                "first_row_alone",
                "The first film of the table always votes alone. Give `nearest` the result of "
                "`distances(query, features)`, not the function's name or a single number.",
                lambda q, f, labels, k: vote(labels[:1]),
            ),
            Slip(
                "rows_voted",
                "The row numbers voted. Look up their labels first: `labels[rows]`.",
                lambda q, f, labels, k: vote(nearest(distances(q, f), k)),
            ),
            Slip(
                "no_vote",
                "These are the neighbours' labels. Now let them `vote`.",
                lambda q, f, labels, k: labels[nearest(distances(q, f), k)],
            ),
            Slip(
                "first_rows",
                "The first `k` films of the table voted, not the nearest `k`.",
                _choosing(lambda d, k: slice(k)),
            ),
            Slip("farthest", FARTHEST_FIRST, _choosing(lambda d, k: nearest(-d, k))),
            Slip("ranks", RANKS, _choosing(lambda d, k: _ranks(d)[:k])),
            Slip(
                "skipped_nearest", SKIPPED_NEAREST, _choosing(lambda d, k: np.argsort(d)[1 : k + 1])
            ),
            Slip(
                "not_ranked",
                "The right films voted, but the winner is not first. Rank the labels by votes.",
                lambda q, f, labels, k: _counts(labels[nearest(distances(q, f), k)]),
            ),
        ],
        show_off=_classify_new_films,
        hints=[
            "First measure: `distances(query, features)`.",
            "Give those distances and `k` to `nearest`. You get row numbers.",
            "`labels[rows]` turns row numbers into labels. Give them to `vote`, and return that.",
        ],
        why="Measure, pick, vote: each function hands its result to the next. That is all of kNN.",
        teach_again="Draw the chain on the board, with what each step hands on: distances, row "
        "numbers, labels, ranked votes.",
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
            "Set k to 1 first. Then only the nearest film matters.",
            "Start at 49 fights, and go up one at a time.",
        ],
        why="There the nearest film changes from a Romance to an Action film. "
        "With k = 1, the border lies where the two are equally far away.",
        teach_again="In the explorer, set k to 1 and move the film one step at a time. Watch the "
        "two nearest distances cross.",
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
        teach_again="Take a vote of one against one. Break it by the alphabet, rename a class, "
        "and break it again.",
    ),
    WriteFunction(
        name="manhattan",
        title="hunt the bug",
        task="""This should give the Manhattan distance to each row. But it says that (0, 0) and
        (3, -3) are no distance apart. Find the bug and repair it.""",
        answer=manhattan,
        given=broken_manhattan,
        cases=[([0.0, 0.0], [[3.0, -3.0], [1.0, 2.0], [0.0, 4.0]]), *TABLES],
        ready_made=[knn.distances],
        slips=[
            Slip(
                "still_cancels",
                "A plus and a minus still cancel. Make each gap positive before you sum.",
                broken_manhattan,
            ),
            Slip(
                "no_abs",
                "Now a distance can be negative. Keep `np.abs`, but use it before the sum.",
                lambda q, f: (f - q).sum(axis=1),
            ),
            Slip(
                "euclidean",
                "That is the Euclidean distance. Manhattan has no squares and no root.",
                distances,
            ),
            Slip("one_total", ONE_TOTAL, lambda q, f: np.abs(f - q).sum()),
            Slip("wrong_axis", WRONG_AXIS, lambda q, f: np.abs(f - q).sum(axis=0)),
            Slip("no_sum", NO_SUM, lambda q, f: np.abs(f - q)),
        ],
        hints=[
            "Work it on paper. The differences are 3 and -3. What happens to them first?",
            "`np.abs` comes too late. Move one bracket.",
        ],
        why="Each gap must be made positive before the sum, or gaps in opposite directions cancel.",
        teach_again="Add the gaps 3 and -3 on the board, once with `np.abs` before the sum and "
        "once with it after.",
    ),
]
