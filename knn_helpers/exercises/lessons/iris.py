"""Lesson 3: splitting, and choosing k."""

from functools import cache
from typing import Any

import numpy as np

import knn_helpers as knn

from ...splitting import split_rows
from ...support.bundled import read_bundled
from ...support.checks import Floats, Labels, Rows
from ...support.language import Message
from ..checker.exercise import Exercise, FindValue, Question
from ..checker.functions import WriteFunction
from ..checker.learner_code import Function
from ..checker.slips import Slip
from . import cases
from .shares import COUNT, NO_MEAN, SLIPS_WITH_SHARES
from .split_faults import find_split_fault


def accuracy(truth: Labels, predicted: Labels) -> Any:
    return np.mean(truth == predicted)


def split(features: Floats, labels: Labels, test_share: float, seed: int) -> Any:
    order = np.random.default_rng(seed).permutation(len(labels))
    cut = round(len(labels) * test_share)
    test, train = order[:cut], order[cut:]
    return features[train], labels[train], features[test], labels[test]


def scale_both(train: Floats, test: Floats) -> Any:
    scaler = knn.fit_scaler(train, scale="minmax")
    return scaler.transform(train), scaler.transform(test)


def broken_scale_both(train: Floats, test: Floats) -> Any:
    scaler = knn.fit_scaler(np.vstack([train, test]), scale="minmax")
    return scaler.transform(train), scaler.transform(test)


def fold_score(features: Floats, labels: Labels, fold_of_row: Rows, fold: int, k: int) -> Any:
    held = fold_of_row == fold
    model = knn.KNNClassifier(k, scale="minmax").fit(features[~held], labels[~held])
    return model.score(features[held], labels[held])


def _scoring(learn: Function, mark: Function, scale: str | None = "minmax") -> Function:
    """A fold_score that learns from the rows `learn(held)` and is marked on `mark(held)`."""

    def score(features: Floats, labels: Labels, fold_of_row: Rows, fold: int, k: int) -> float:
        train, check = learn(fold_of_row == fold), mark(fold_of_row == fold)
        model = knn.KNNClassifier(k, scale=scale).fit(features[train], labels[train])
        return model.score(features[check], labels[check])

    return score


def _leaky_fold_score(features: Floats, labels: Labels, folds: Rows, fold: int, k: int) -> Any:
    scaled = knn.fit_scaler(features).transform(features)
    return _scoring(np.invert, np.copy, scale=None)(scaled, labels, folds, fold, k)


@cache
def _score_of_each_seed() -> list[float]:
    """What the split explorer shows before anything but the seed is moved."""
    iris = read_bundled("iris")
    train, _ = split_rows(iris.labels, 0.2, 0, stratify=True)
    features, labels = iris.features[train], iris.labels[train]
    model = knn.KNNClassifier(k=3, scale="minmax")
    return [
        model.fit(features[kept], labels[kept]).score(features[held], labels[held])
        for kept, held in (split_rows(labels, 0.2, seed, stratify=True) for seed in range(20))
    ]


def _explain_seed(seed: int) -> str:
    if not 0 <= seed < len(_score_of_each_seed()):
        return Message("Give the seed, from 0 to 19, not its score.")
    return Message(
        "Seed {seed} scores {score:.1%}, and another seed scores less. Are the other controls at "
        "20% held back, k = 3 and Euclidean?",
        seed=seed,
        score=_score_of_each_seed()[seed],
    )


ALL: list[Exercise] = [
    WriteFunction(
        name="accuracy",
        title=Message("write accuracy"),
        task=Message(
            """Write `accuracy(truth, predicted)`. Given two NumPy arrays of labels, it returns
        the share of the predictions that are right, from 0 to 1."""
        ),
        answer=accuracy,
        cases=[
            (["a", "b", "b", "a"], ["a", "a", "b", "a"]),
            (["x", "y", "z", "x", "y"], ["y", "x", "z", "y", "y"]),
            ([1, 2, 3, 1, 2, 3, 1, 2], [1, 2, 3, 1, 2, 3, 1, 2]),
            ([5], [4]),
            *cases.pairs_of_labels(5, same_length=True),
        ],
        ready_made=[knn.accuracy],
        slips=[
            *SLIPS_WITH_SHARES,
            Slip(
                "count",
                COUNT,
                lambda t, p: np.sum(t == p),
            ),
            Slip(
                "no_mean",
                NO_MEAN,
                np.equal,
            ),
            Slip(
                "divided_by_150",
                Message(
                    "That is the number of right predictions divided by 150. Divide by the length "
                    "of what you are given."
                ),
                lambda t, p: np.sum(t == p) / 150,
            ),
            Slip(
                "first_row_only",
                Message(
                    "In this result, only the first row counts. Does your loop look at every row?"
                ),
                lambda t, p: (t[0] == p[0]) / len(t),
            ),
            Slip(
                "anywhere",
                Message(
                    "That is the share of the predictions that appear anywhere in `truth`. Is "
                    "there an `in` where `==` should be? Compare row by row."
                ),
                lambda t, p: np.isin(p, t).mean(),
            ),
        ],
        hints=[
            Message("`truth == predicted` gives True or False for each row."),
            Message("True counts as 1. Sum them, and divide by `len(truth)`."),
        ],
        why=Message("True counts as 1 and False as 0, so their mean is the share that is right."),
        teach_again=Message(
            "Write `truth == predicted` for four rows, turn True and False into 1 and 0, and take "
            "the mean."
        ),
    ),
    Question(
        name="training_score",
        title=Message("what does 100% prove?"),
        task=Message(
            """A thousand flowers all have different measurements. Each gets one of three labels
        at random. Then you score k = 1 on those same flowers. What accuracy do you get?"""
        ),
        choices={
            Message("About a third, because the labels are random."): Message(
                "That is what new flowers would get. But each of these flowers is in the training "
                "set. Which row is nearest to it?"
            ),
            Message("100%, so the classifier has found a pattern."): Message(
                "The score is right, but random labels have no pattern. A training score measures "
                "memory, not quality."
            ),
            Message("100%, and it proves nothing."): None,
        },
        hints=[Message("What is the distance from a flower to itself?")],
        why=Message("Each flower is its own nearest neighbour, so it copies its own random label."),
        teach_again=Message(
            "Ask which row is nearest to a training row, and how far away it is. Then score k = 1 "
            "on labels that you have shuffled."
        ),
    ),
    WriteFunction(
        name="split",
        title=Message("write a split"),
        task=Message(
            """Write `split(features, labels, test_share, seed)`. It shuffles the rows using
        `seed`. `test_share` is a share, such as 0.25. The test set gets that share of the rows,
        rounded with `round`. Return four arrays in this order:
        `train_features, train_labels, test_features, test_labels`."""
        ),
        answer=split,
        cases=[
            cases.to_split(5, 2, 0.4, 1),
            cases.to_split(8, 2, 0.25, 1),
            cases.to_split(12, 1, 0.5, 0),
            cases.to_split(9, 2, 0.3, 2),
            cases.to_split(11, 2, 0.2, 3),
            cases.to_split(10, 4, 0.8, 4),
            cases.to_split(22, 3, 0.114, 7),
        ],
        ready_made=[split_rows],
        find_fault=find_split_fault,
        hints=[
            Message("Make one random order of the row numbers, from `len(labels)` and `seed`."),
            Message(
                "The test set needs `round(len(labels) * test_share)` rows. Cut the order there."
            ),
            Message(
                "Use the same row numbers on `features` and on `labels`. Return all four parts."
            ),
        ],
        why=Message(
            "One shuffled order is cut once, so no row is in both parts. The same row numbers "
            "pick features and labels, so they stay together."
        ),
        teach_again=Message(
            "Shuffle one pack of numbered cards and cut it once. Use those same numbers for the "
            "features and for the labels."
        ),
    ),
    WriteFunction(
        name="scale_both",
        title=Message("find the bug"),
        task=Message(
            """This function returns the training rows and the test rows, both min-max scaled.
        It has a leak. Find it and repair it."""
        ),
        answer=scale_both,
        given=broken_scale_both,
        cases=[
            ([[2.0], [6.0]], [[4.0], [10.0]]),
            ([[1.0, 50.0], [3.0, 10.0], [5.0, 30.0]], [[0.0, 20.0], [4.0, 90.0]]),
            *cases.pairs_of_tables(),
        ],
        slips=[
            Slip(
                "still_leaks",
                Message(
                    "Both sets are still scaled with the minimum and maximum of all the rows. The "
                    "scaler must learn from `train` alone."
                ),
                broken_scale_both,
            ),
            Slip(
                "learnt_from_test",
                Message(
                    "Both sets are scaled with the minimum and maximum of `test`. The scaler must "
                    "learn from `train` alone."
                ),
                lambda train, test: scale_both(test, train)[::-1],
            ),
            Slip(
                "two_scalers",
                Message(
                    "Each set is scaled with its own minimum and maximum. Use one scaler for "
                    "both, from `train`."
                ),
                lambda *sets: [knn.fit_scaler(rows).transform(rows) for rows in sets],
            ),
            Slip(
                "test_unscaled",
                Message("The test rows are not scaled. Put them through the same scaler."),
                lambda train, test: (scale_both(train, test)[0], test),
            ),
            Slip(
                "swapped",
                Message(
                    "The test rows come first. Return the training rows first, and then the test "
                    "rows."
                ),
                after=lambda both: both[::-1],
            ),
        ],
        hints=[
            Message("`np.vstack` stacks two tables into one. Which rows does `fit_scaler` see?"),
            Message("Give `fit_scaler` just `train`, with no square brackets."),
        ],
        why=Message("The scaler is part of the model, so it learns from the training rows alone."),
        teach_again=Message(
            "List everything that the model learns, the scaler included, and ask which rows each "
            "may see."
        ),
    ),
    FindValue(
        name="unlucky_seed",
        title=Message("find the unlucky seed"),
        task=Message(
            "With 20% held back, k = 3 and the Euclidean metric, which seed scores lowest?"
        ),
        find=lambda: int(np.argmin(_score_of_each_seed())),
        explain=_explain_seed,
        hints=[
            Message("Each dot in the second picture is one seed. Slide the seed to the lowest dot.")
        ],
        why=Message(
            "That split happens to hold back hard flowers, from where two species meet. The "
            "classifier is no worse: it only got a harder exam."
        ),
        teach_again=Message(
            "Slide through the seeds together, and count the wrong flowers at the lowest dot. "
            "Nothing about the method has changed."
        ),
    ),
    WriteFunction(
        name="fold_score",
        title=Message("score any fold"),
        task=Message(
            """Write `fold_score(features, labels, fold_of_row, fold, k)`. It holds back the rows
        whose number in `fold_of_row` equals `fold`, fits `knn.KNNClassifier(k, scale="minmax")` to
        the other rows, and returns its accuracy on the held-back rows."""
        ),
        answer=fold_score,
        cases=[
            cases.in_folds(8, 2, 2, 1, 1),
            cases.in_folds(30, 2, 3, 0, 3),
            *(
                cases.in_folds(60 + n, 2 + n % 3, 4 + n % 3, n % 4, k)
                for n, k in enumerate([1, 3, 7, 4, 5, 1, 9, 2, 3, 11, 1, 5])
            ),
        ],
        slips=[
            *SLIPS_WITH_SHARES,
            Slip(
                "fitted_to_all",
                Message(
                    "These are the scores of a model that learned from all the rows, the "
                    "held-back ones too. Does `fit` get only the other rows?"
                ),
                _scoring(np.ones_like, np.copy),
            ),
            Slip(
                "swapped",
                Message(
                    "These are the scores of a model that learned from the fold and was scored on "
                    "the other rows. Are the two parts swapped?"
                ),
                _scoring(np.copy, np.invert),
            ),
            Slip(
                "scored_on_training",
                Message(
                    "These are the model's scores on the rows that it learned from. Does `score` "
                    "get the held-back rows?"
                ),
                _scoring(np.invert, np.invert),
            ),
            Slip(
                "fitted_to_fold",
                Message(
                    "These are the scores of a model that learned from the held-back rows. Does "
                    "`fit` get the other rows?"
                ),
                _scoring(np.copy, np.copy),
            ),
            Slip(
                "scored_on_all",
                Message(
                    "These are the model's scores on all the rows. Does `score` get only the "
                    "held-back ones?"
                ),
                _scoring(np.invert, np.ones_like),
            ),
            Slip(
                "unscaled",
                Message(
                    'These are the scores with no scaling. Does your model have `scale="minmax"`?'
                ),
                _scoring(np.invert, np.copy, scale=None),
            ),
            Slip(
                "zscore",
                Message('These are the scores with z-scores. The task asks for `scale="minmax"`.'),
                _scoring(np.invert, np.copy, scale="zscore"),
            ),
            Slip(
                "scaled_before_split",
                Message(
                    "These are the scores when the scaler learns from all the rows, which is a "
                    "leak. Do you scale before you hold rows back? Let the model do the scaling."
                ),
                _leaky_fold_score,
            ),
            Slip(
                "always_fold_0",
                Message(
                    "This gives the score of fold 0, whatever `fold` is. Is there a 0 where "
                    "`fold` should be?"
                ),
                before=lambda f, labels, folds, fold, k: (f, labels, folds, 0, k),
            ),
            Slip(
                "always_three",
                Message(
                    "This gives the score for 3 neighbours, whatever `k` is. Does your model get "
                    "`k`?"
                ),
                before=lambda *case: (*case[:-1], 3),
            ),
        ],
        hints=[
            Message("`held = fold_of_row == fold` is True for the rows to hold back."),
            Message(
                "`~held` is True for all the others. Fit on `features[~held]` and `labels[~held]`."
            ),
            Message("Return `model.score(...)` of the held-back features and labels."),
        ],
        why=Message(
            "`held` and `~held` never share a row, and the model learns its scaler inside `fit`, "
            "so nothing about the fold leaks in."
        ),
        teach_again=Message(
            "Write `held` and `~held` under ten rows, and mark which go to `fit` and which to "
            "`score`."
        ),
    ),
    Question(
        name="larger_k",
        title=Message("is a larger k always better?"),
        task=Message(
            """A training set has 60 rows of one class and 40 of another. What happens as k grows
        all the way to 100?"""
        ),
        choices={
            Message("Accuracy keeps rising, because more votes are more reliable."): Message(
                "A few more votes can win against one unusual row. But the extra voters come from "
                "farther and farther away."
            ),
            Message("In the end, every query gets the same answer."): None,
            Message("In the end, the model copies its training rows perfectly."): Message(
                "That is the other end, k = 1. A large k loses the detail."
            ),
        },
        hints=[Message("With k = 100, which rows vote? Does that depend on the query?")],
        why=Message(
            "With k = 100 every row votes, and the larger class always wins. That is the baseline."
        ),
        teach_again=Message("Slide k to its largest value, and ask who is voting now."),
    ),
    Question(
        name="choose_on_test",
        title=Message("may we choose k on the test set?"),
        task=Message(
            """A friend tries every k on the test set, and reports the best score.
        What is wrong with that?"""
        ),
        choices={
            Message("The score is likely to be too high."): None,
            Message("Nothing: the model was never fitted to the test rows."): Message(
                "Choosing k is learning too. The test labels picked the model, so they are no "
                "longer new to it."
            ),
            Message("The score is likely to be too low."): Message(
                "The friend kept the highest of many scores, and the highest is more often lucky "
                "than unlucky."
            ),
        },
        hints=[
            Message("Roll a die twenty times and report the best roll. Is that a typical roll?")
        ],
        why=Message(
            "The best of many tries is partly luck, and new rows are unlikely to repeat it. "
            "Choose with validation rows, and use the test set once."
        ),
        teach_again=Message(
            "Let everybody roll a die, and ask the one with the best roll to roll again."
        ),
    ),
    Question(
        name="scaling_helps",
        title=Message("does scaling always help?"),
        task=Message(
            """Scaling helped Helen a lot. Here too, one feature, petal length, gives most
        of the distance. But scaling does not help. Why not?"""
        ),
        choices={
            Message("It must help. If it does not, there is a bug."): Message(
                "Scaling gives each feature a similar weight. That helps when the old units let a "
                "poor feature hide better ones. Is that so here?"
            ),
            Message(
                "Petal length is also one of the best features for separating the species."
            ): None,
            Message("There are too few flowers for scaling to work."): Message(
                "A scaler needs only a minimum and a maximum, and scaling helps Helen with so few "
                "rows too. Ask which feature counts most, and whether that is bad."
            ),
        },
        hints=[
            Message(
                "Look at the picture of the petals. Could petal length alone tell most flowers "
                "apart?"
            )
        ],
        why=Message(
            "The ranges are of similar size, but squaring still gives petal length about two "
            "thirds of the summed squares. That does no harm, because petal length alone tells "
            "most flowers apart. It is luck: when sepal width counts that much, accuracy falls."
        ),
        teach_again=Message(
            "Put each feature's share of the summed squares beside the picture of the petals. Ask "
            "whether the feature that counts most is a good one."
        ),
    ),
]
