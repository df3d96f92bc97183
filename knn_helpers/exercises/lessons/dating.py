"""Lesson 2: scaling."""

from functools import cache
from typing import Any

import numpy as np

import knn_helpers as knn

from ...support.bundled import read_bundled
from ...support.checks import Floats, Labels
from ...support.language import Message
from ..checker.exercise import Exercise, FindValue, Question
from ..checker.functions import WriteFunction
from ..checker.learner_code import Function
from ..checker.slips import Slip
from . import cases
from .shares import COUNT, NO_MEAN, SLIPS_WITH_SHARES


def baseline(train_labels: Labels, test_labels: Labels) -> Any:
    most_common = knn.vote(train_labels)[0][0]
    return np.mean(test_labels == most_common)


def minmax(train: Floats, rows: Floats) -> Any:
    low = train.min(axis=0)
    high = train.max(axis=0)
    return (rows - low) / (high - low)


def predict_scaled(query: Floats, features: Floats, labels: Labels, k: int) -> Any:
    scaler = knn.fit_scaler(features, scale="minmax")
    scaled = scaler.transform(features)
    votes = knn.classify(scaler.transform(query), scaled, labels, k)
    return votes[0][0]


def broken_predict_scaled(query: Floats, features: Floats, labels: Labels, k: int) -> Any:
    scaler = knn.fit_scaler(features, scale="minmax")
    scaled = scaler.transform(features)
    votes = knn.classify(query, scaled, labels, k)
    return votes[0][0]


def _comparing(query_as: Function, rows_as: Function = lambda f: minmax(f, f)) -> Function:
    """A predict_scaled that scales the query, or the rows, in some other way."""
    return lambda q, f, labels, k: knn.classify(query_as(q, f), rows_as(f), labels, k)[0][0]


def _learning_from_the_query(query: Floats, features: Floats, labels: Labels, k: int) -> Any:
    both = np.vstack([features, query])
    return knn.classify(minmax(both, query), minmax(both, features), labels, k)[0][0]


@cache
def _scores_without() -> dict[str, float]:
    """The decision map's accuracy with each feature left out."""
    dating, scores = read_bundled("dating"), {}
    for column, name in enumerate(dating.feature_names):
        pair = np.delete(dating.features, column, axis=1)
        model = knn.KNNClassifier(k=3, scale="minmax").fit(pair[:800], dating.labels[:800])
        scores[name] = model.score(pair[800:], dating.labels[800:])
    return scores


def _explain_feature(name: str) -> str:
    if name not in _scores_without():
        return Message('Answer with `"miles"`, `"gaming"` or `"ice_cream"`.')
    return Message(
        "Without {name}, the other two features score {score:.1%}. Another pair does much "
        "better. Name the feature that is not in that pair.",
        name=name,
        score=_scores_without()[name],
    )


PEOPLE = [[1000.0, 1.0], [9000.0, 9.0], [5000.0, 2.0], [4200.0, 8.0], [2000.0, 2.5]]
VERDICTS = ["no", "yes", "no", "maybe", "no"]

ALL: list[Exercise] = [
    Question(
        name="who_votes",
        title=Message("who are the neighbours?"),
        task=Message("We predict the rating of one test row. Where do its k neighbours come from?"),
        choices={
            Message("From the other test rows."): Message(
                "The test rows' labels are the answers, and we have hidden them. A row with a "
                "hidden label has nothing to vote with."
            ),
            Message("From the training rows only."): None,
            Message("From all the rows."): Message(
                "Then the test row would find itself, at distance 0, and vote for its own answer."
            ),
        },
        hints=[
            Message(
                "A neighbour votes with its label. Whose labels is the classifier allowed to see?"
            )
        ],
        why=Message(
            "Only training rows vote. A test row stands for a new person, with no known label."
        ),
        teach_again=Message(
            "Draw the training rows and the test rows apart, and cover the test labels. Ask who "
            "has a label left to vote with."
        ),
    ),
    WriteFunction(
        name="baseline",
        title=Message("compute a baseline"),
        task=Message(
            """Write `baseline(train_labels, test_labels)`. It finds the most common label among
        `train_labels`, and returns the share of `test_labels` (from 0 to 1) that this one guess
        gets right. Both are NumPy arrays."""
        ),
        answer=baseline,
        cases=[
            (["no", "yes", "yes"], ["no", "no", "no", "yes"]),
            (["c", "a", "b", "a", "a", "b"], ["a", "b", "a", "c", "a"]),
            (["b", "g", "g", "g", "b"], ["b", "b"]),
            (["d", "a", "a"], ["a", "a"]),
            *cases.pairs_of_labels(12, same_length=False),
        ],
        ready_made=[knn.baseline],
        slips=[
            *SLIPS_WITH_SHARES,
            Slip(
                "guess_from_test",
                Message(
                    "That is the share of the most common test label. Does your guess come from "
                    "`test_labels`? It must come from `train_labels`."
                ),
                before=lambda train, test: (test, test),
            ),
            Slip(
                "scored_on_training",
                Message(
                    "That is the guess's share of the training labels. Score it on `test_labels`."
                ),
                before=lambda train, test: (train, train),
            ),
            Slip(
                "swapped",
                Message(
                    "That is the share of the training labels that equal the most common test "
                    "label. Are the two swapped? Guess from training, and score on test."
                ),
                before=lambda train, test: (test, train),
            ),
            Slip(
                "count",
                COUNT,
                lambda train, test: baseline(train, test) * len(test),
            ),
            Slip(
                "divided_by_training",
                Message(
                    "That is the number of right guesses divided by the number of training "
                    "labels. Divide by `len(test_labels)`."
                ),
                lambda train, test: baseline(train, test) * len(test) / len(train),
            ),
            Slip(
                "guess_only",
                Message(
                    "That is the guess itself. Now return the share of test labels that equal it."
                ),
                lambda train, test: knn.vote(train)[0][0],
            ),
            Slip("no_mean", NO_MEAN, lambda train, test: test == knn.vote(train)[0][0]),
            Slip(
                "first_label",
                Message(
                    "That is the score for guessing the first training label. Guess the most "
                    "common one."
                ),
                lambda train, test: np.mean(test == train[0]),
            ),
            Slip(
                "pair_as_guess",
                Message(
                    "These are the results of comparing the test labels with a whole "
                    "`(label, votes)` pair. Is a `[0]` missing? The label alone is `[0][0]`."
                ),
                lambda train, test: np.mean(test == knn.vote(train)[0]),
            ),
            Slip(
                "list_as_guess",
                Message(
                    "These are the results of comparing the test labels with the whole ranked "
                    "list. Is `[0][0]` missing? That picks the winning label."
                ),
                lambda train, test: np.mean(test == knn.vote(train)),
            ),
            Slip(
                "last_in_alphabet",
                Message(
                    "That is the score for guessing the training label that is last in the "
                    "alphabet. Is there a `max` of the labels? `knn.vote(train_labels)[0][0]` is "
                    "the most common one."
                ),
                lambda train, test: np.mean(test == max(train)),
            ),
            Slip(
                "never_matches",
                Message(
                    "This gives 0 on every example that we tried. Print your guess: is it one of "
                    "the labels? Then print your count of right guesses: does it grow?"
                ),
                lambda train, test: 0,
            ),
        ],
        hints=[
            Message("`knn.vote(train_labels)` ranks the labels. `[0][0]` picks the winning label."),
            Message(
                "`test_labels == most_common` gives True or False for each row. Take its `np.mean`."
            ),
        ],
        why=Message(
            "The guess is learned from the training labels and scored on the test labels, just as "
            "kNN is, so the two scores can be compared."
        ),
        teach_again=Message(
            "Do it in two steps on the board: pick the guess from the training labels, then mark "
            "that one guess against every test label."
        ),
    ),
    Question(
        name="outside_the_range",
        title=Message("a value above 1"),
        task=Message("After min-max scaling, a new person's miles are 1.17. What should you do?"),
        choices={
            Message("Change it to 1, because scaled values must stay within 0 to 1."): Message(
                "Only the training rows are sure to lie within 0 to 1. Cutting the value would "
                "hide how far this person really is from everyone else."
            ),
            Message("Learn the range again, with this person included."): Message(
                "Then each new person could change the range, and with it everybody else's "
                "distances."
            ),
            Message("Nothing: this person flies more than anyone in the training set."): None,
        },
        hints=[
            Message("Which number of miles becomes exactly 1? Could somebody fly more than that?")
        ],
        why=Message(
            "1 is the largest training value. A new one can be larger, and distances still work."
        ),
        teach_again=Message(
            "Mark the smallest and largest training values as 0 and 1 on a line. Then place "
            "somebody who lies beyond its end."
        ),
    ),
    WriteFunction(
        name="minmax",
        title=Message("write min-max scaling"),
        task=Message(
            """Write `minmax(train, rows)`. It learns each column's smallest and largest value
        from `train`, and returns `rows` scaled with them. Both are NumPy tables, with the same
        columns. You may assume that no column of `train` has the same value in every row."""
        ),
        answer=minmax,
        cases=[
            ([[10.0, 1.0], [30.0, 5.0]], [[20.0, 2.0], [40.0, 3.0]]),
            ([[2.0], [4.0], [12.0]], [[7.0], [0.0]]),
            ([[5.0, -2.0, 100.0], [9.0, 6.0, 300.0]], [[6.0, 0.0, 50.0]]),
            (PEOPLE, [[3000.0, 5.0], [9800.0, 0.0], [500.0, 3.0]]),
            *cases.pairs_of_tables(),
        ],
        ready_made=[knn.fit_scaler],
        slips=[
            Slip(
                "learnt_from_rows",
                Message(
                    "These are scaled with the minimum and maximum of `rows`. Learn them from "
                    "`train` only."
                ),
                before=lambda train, rows: (rows, rows),
            ),
            Slip(
                "learnt_from_both",
                Message(
                    "These are scaled with the minimum and maximum of `train` and `rows` "
                    "together. Learn them from `train` only."
                ),
                before=lambda train, rows: (np.vstack([train, rows]), rows),
            ),
            Slip(
                "scaled_train",
                Message(
                    "That is `train`, scaled. Learn from `train`, but scale and return `rows`."
                ),
                before=lambda train, rows: (train, train),
            ),
            Slip(
                "no_axis",
                Message(
                    "These are scaled with one minimum and maximum for all columns. Each column "
                    "needs its own. Is `axis=0` missing?"
                ),
                lambda train, rows: minmax(train.ravel(), rows),
            ),
            Slip(
                "wrong_axis",
                Message(
                    "These are scaled with the minimum and maximum of each training row. We want "
                    "those of each column. Is there an `axis=1` where `axis=0` should be?"
                ),
                lambda train, rows: minmax(train.T, rows),
            ),
            Slip(
                "divided_by_max",
                Message("That is `(rows - low) / high`. Divide by the range: `high - low`."),
                lambda train, rows: (rows - train.min(axis=0)) / train.max(axis=0),
            ),
            Slip(
                "max_scaling",
                Message("That is `rows / high`. Subtract the minimum, then divide by the range."),
                lambda train, rows: rows / train.max(axis=0),
            ),
            Slip(
                "no_subtraction",
                Message("That is `rows / (high - low)`. Subtract the minimum before you divide."),
                lambda train, rows: rows / np.ptp(train, axis=0),
            ),
            Slip(
                "no_division",
                Message("That is `rows - low`. Now divide by the range: `high - low`."),
                lambda train, rows: rows - train.min(axis=0),
            ),
            Slip(
                "brackets_above",
                Message(
                    "That is `rows - (low / (high - low))`. Are there brackets round "
                    "`rows - low`? Without them, Python divides first."
                ),
                lambda train, rows: rows - train.min(axis=0) / np.ptp(train, axis=0),
            ),
            Slip(
                "brackets_below",
                Message(
                    "That is `((rows - low) / high) - low`. Are there brackets round "
                    "`high - low`? Without them, Python divides first."
                ),
                lambda train, rows: (rows - train.min(0)) / train.max(0) - train.min(0),
            ),
            Slip(
                "no_brackets",
                Message(
                    "That is `rows - (low / high) - low`. Are there brackets round `rows - low`, "
                    "and round `high - low`? Without them, Python divides first."
                ),
                lambda train, rows: rows - train.min(0) / train.max(0) - train.min(0),
            ),
            Slip(
                "one_column",
                Message(
                    "That is column 0 alone, scaled. Scale every column: `axis=0` gives a minimum "
                    "for each."
                ),
                lambda train, rows: minmax(train, rows)[:, 0],
            ),
            Slip(
                "transposed",
                Message("Rows and columns are swapped. Keep the shape of `rows`."),
                after=np.transpose,
            ),
            Slip(
                "clipped",
                Message(
                    "Every value that should be below 0 is 0, and every one above 1 is 1. A new "
                    "value may lie outside 0 to 1: leave it there."
                ),
                after=lambda scaled: scaled.clip(0, 1),
            ),
        ],
        hints=[
            Message("`train.min(axis=0)` gives the smallest value of each column."),
            Message(
                "The formula is (value - low) / (high - low). Broadcasting does all the rows at "
                "once."
            ),
        ],
        why=Message(
            "`axis=0` gives each column its own low and high. They come from `train` alone, so "
            "every row, old or new, is scaled with the same minimum and maximum."
        ),
        teach_again=Message(
            "Scale one value by hand, brackets included. Ask where the minimum and maximum come "
            "from: `train`, one pair for each column."
        ),
    ),
    FindValue(
        name="least_useful",
        title=Message("find the useless feature"),
        task=Message(
            """Choose min-max scaling and k = 3, and try all three pairs of features. One pair is
        far better than the others. Which feature does it leave out?"""
        ),
        find=lambda: max(_scores_without(), key=_scores_without().__getitem__),
        explain=_explain_feature,
        hints=[Message("Use the menus called across and up, and note the accuracy for each pair.")],
        why=Message(
            "Miles and gaming alone do as well as all three features. Ice cream says nothing "
            "about Helen's ratings."
        ),
        teach_again=Message(
            "With min-max scaling on, show the decision map for each of the three pairs, and "
            "write their accuracies side by side."
        ),
    ),
    WriteFunction(
        name="predict_scaled",
        title=Message("find the bug"),
        task=Message(
            """This function should scale with min-max, and return the winning label. It runs
        with no error, but it gives nearly everybody the same rating. Find and repair the bug."""
        ),
        answer=predict_scaled,
        given=broken_predict_scaled,
        cases=[
            ([1500.0, 1.5], PEOPLE[:2], VERDICTS[:2], 1),
            ([4900.0, 8.5], PEOPLE, VERDICTS, 1),
            ([8000.0, 8.0], PEOPLE, VERDICTS, 1),
            ([4200.0, 5.5], PEOPLE, VERDICTS, 3),
            ([8000.0, 2.0], [[1000.0, 9.0], [3000.0, 1.0], [9000.0, 3.0]], ["a", "b", "c"], 1),
            ([4000.0, 2.0, 7.0], [[*row, 9 - row[1]] for row in PEOPLE], VERDICTS, 1),
            *cases.classifications(100),  # a wrong function often guesses one label rightly
        ],
        slips=[
            Slip(
                "query_unscaled",
                Message(
                    "Your answers are those of scaled training rows and an unscaled query. Does "
                    "`classify` get the query in its old units?"
                ),
                broken_predict_scaled,
            ),
            Slip(
                "nothing_scaled",
                Message(
                    "Your answers are those of kNN with no scaling. Does `classify` get the "
                    "scaled rows and the scaled query?"
                ),
                _comparing(lambda q, f: q, lambda f: f),
            ),
            Slip(
                "second_scaler",
                Message(
                    "Your answers are those of a query that is 0 in every feature. Does a second "
                    "scaler learn from the query? Use the training rows' scaler for both."
                ),
                _comparing(lambda q, f: 0 * q),
            ),
            Slip(
                "rows_unscaled",
                Message(
                    "Your answers are those of a scaled query and unscaled training rows. Does "
                    "`classify` get the scaled rows?"
                ),
                _comparing(lambda q, f: minmax(f, q), lambda f: f),
            ),
            Slip(
                "query_by_max",
                Message(
                    "Your answers are those of min-max scaled rows and a query divided by the "
                    "maximum. Do both go through the same scaler?"
                ),
                _comparing(lambda q, f: q / f.max(axis=0)),
            ),
            Slip(
                "learnt_from_query",
                Message(
                    "Your answers are those of a scaler that learned from the query too. Does "
                    "yours learn from the training rows alone?"
                ),
                _learning_from_the_query,
            ),
            Slip(
                "label_in_array",
                Message("The right label is inside a list or an array. Add `[0]` to take it out."),
                after=lambda label: [label],
            ),
            Slip(
                "all_votes",
                Message("The votes are right. Return only the winning label: `votes[0][0]`."),
                lambda q, f, labels, k: knn.classify(minmax(f, q), minmax(f, f), labels, k),
            ),
        ],
        hints=[
            Message("`classify` compares two things. Are they in the same units?"),
            Message("`scaler.transform` works on a query too."),
        ],
        why=Message(
            "The query must go through the same scaler as the training rows. Unscaled, its "
            "thousands of miles are far beyond every row, and those who fly most always vote."
        ),
        teach_again=Message(
            "Print a scaled row beside the unscaled query, and ask whether the two can be compared."
        ),
    ),
    Question(
        name="odd_k",
        title=Message("does an odd k prevent ties?"),
        task=Message("There are three classes of rating. With k = 3, can the vote be tied?"),
        choices={
            Message("No: an odd k always has a winner."): Message(
                "That is true for two classes only. Try sharing three votes among three ratings."
            ),
            Message("Yes: each rating can get one vote."): None,
            Message("Only if two neighbours are equally far away."): Message(
                "Equal distances decide who votes. A tied vote is about the labels, and can "
                "happen when all the distances differ."
            ),
        },
        hints=[Message("List the ways to share three votes among three ratings.")],
        why=Message(
            "One vote each is a three-way tie. Choosing an odd k is enough to prevent ties only "
            "when there are two classes."
        ),
        teach_again=Message("Ask for every way to share three votes among three ratings."),
    ),
    Question(
        name="more_features",
        title=Message("are more features better?"),
        task=Message(
            """Helen adds each person's shoe size and house number, and scales them too.
        Neither has anything to do with her ratings. What do you expect?"""
        ),
        choices={
            Message("Accuracy tends to fall."): None,
            Message("Accuracy rises: more features give more information."): Message(
                "Only features that are related to the label give information. These two give none."
            ),
            Message("Accuracy stays the same: kNN learns to ignore them."): Message(
                "kNN learns no weights. Every column goes into the distance, useful or not."
            ),
        },
        hints=[
            Message("Two people are alike, but for their house numbers. Are they still neighbours?")
        ],
        why=Message(
            "Useless features add noise to every distance, so the wrong rows come nearest."
        ),
        teach_again=Message(
            "Take two people who are alike, give them house numbers far apart, and work out their "
            "distance again."
        ),
    ),
]
