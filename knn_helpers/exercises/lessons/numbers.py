"""The extra on predicting a number."""

from typing import Any

import numpy as np

import knn_helpers as knn

from ...support.checks import Floats
from ...support.language import Message
from ..checker.exercise import Exercise, Question
from ..checker.functions import WriteFunction
from ..checker.learner_code import Case, Function
from ..checker.slips import Slip
from . import cases


def predict_number(query: Floats, features: Floats, labels: Floats, k: int) -> Any:
    rows = knn.nearest(knn.distances(query, features), k)
    return np.mean(labels[rows])


def mean_error(truth: Floats, predicted: Floats) -> Any:
    errors = predicted - truth
    return np.mean(np.abs(errors))


def broken_mean_error(truth: Floats, predicted: Floats) -> Any:
    errors = predicted - truth
    return np.abs(np.mean(errors))


def _of_neighbours(combine: Function) -> Function:
    """A predict_number that finds the right rows, and ends with `combine(their labels)`."""
    return lambda query, features, labels, k: combine(
        labels[knn.nearest(knn.distances(query, features), k)]
    )


def _of_distances(finish: Function) -> Function:
    """A predict_number that ends with `finish(distances, labels, k)`."""
    return lambda query, features, labels, k: finish(knn.distances(query, features), labels, k)


def _predictions() -> list[Case]:
    random, made = cases.Random(7), []
    for rows, width, k, unit in [(6, 1, 1, 1), (9, 3, 4, 1e-4), (12, 2, 7, 1), (30, 5, 12, 1)]:
        query, *table = cases.table(random, rows + 1, width, unit)
        made.append((query, table, (unit * random.uniform(-20, 90, rows)).tolist(), k))
    # So close together that any rounding would choose the other row.
    return [*made, ([0.004], [[0.001], [0.0045], [3.0]], [-4.0, -9.5, 7.0], 1)]


def _truths_and_predictions() -> list[Case]:
    random = cases.Random(8)
    return [tuple(random.normal(0, unit, (2, 9)).tolist()) for unit in (1e-3, 1, 500)]


ALL: list[Exercise] = [
    WriteFunction(
        name="predict_number",
        title=Message("predict a number"),
        task=Message(
            """Write `predict_number(query, features, labels, k)`. It returns the mean label of
        the k nearest rows. You may use `knn.distances` and `knn.nearest`."""
        ),
        answer=predict_number,
        cases=[
            ([4.0], [[9.0], [1.0], [5.0], [2.0], [20.0]], [50.0, 10.0, 29.0, 12.0, 99.0], 3),
            ([0.0, 0.0], [[5.0, 5.0], [1.0, 0.0], [9.0, 1.0], [0.0, 2.0]], [9.0, 2.0, 8.0, 5.0], 2),
            *_predictions(),
        ],
        ready_made=[knn.KNNRegressor.predict],
        slips=[
            Slip(
                "no_mean",
                Message(
                    "These are the neighbours' labels. Now turn them into one number: "
                    "`np.mean(...)`."
                ),
                _of_neighbours(np.copy),
            ),
            Slip(
                "total",
                Message(
                    "That is the sum of the neighbours' labels. Divide it by `k` to get their mean."
                ),
                _of_neighbours(np.sum),
            ),
            Slip(
                "median",
                Message(
                    "That is the middle one of the neighbours' labels. The task asks for their "
                    "mean."
                ),
                _of_neighbours(np.median),
            ),
            Slip(
                "nearest_only",
                Message(
                    "That is the label of the nearest row alone. Do you take only the first "
                    "neighbour, or let the labels vote? Take the mean of all `k` labels."
                ),
                _of_neighbours(lambda labels: labels[0]),
            ),
            Slip(
                "votes",
                Message("That is a ranked list of votes. Numbers do not vote: take their mean."),
                _of_neighbours(knn.vote),
            ),
            Slip(
                "divided_by_all",
                Message(
                    "That is the sum of the neighbours' labels, divided by the number of all the "
                    "rows. Divide by `k`."
                ),
                _of_distances(lambda far, labels, k: labels[knn.nearest(far, k)].sum() / len(far)),
            ),
            Slip(
                "every_row",
                Message(
                    "That is the mean of all the labels. Do you pick the neighbours' labels "
                    "first, with `labels[rows]`?"
                ),
                _of_distances(lambda far, labels, k: labels.mean()),
            ),
            Slip(
                "row_numbers",
                Message(
                    "That is the mean of the neighbours' row numbers. `labels[rows]` gives their "
                    "labels."
                ),
                _of_distances(lambda far, labels, k: knn.nearest(far, k).mean()),
            ),
            Slip(
                "mean_distance",
                Message(
                    "That is the mean of the neighbours' distances. The distances only choose the "
                    "rows. Take the mean of those rows' labels."
                ),
                _of_distances(lambda far, labels, k: np.sort(far)[:k].mean()),
            ),
            Slip(
                "mean_feature",
                Message(
                    "That is the mean of the neighbours' features. Is there `features[rows]` "
                    "where `labels[rows]` should be?"
                ),
                lambda query, features, labels, k: predict_number(query, features, features, k),
            ),
            Slip(
                "first_rows",
                Message(
                    "That is the mean of the first `k` labels in the table. Do you use the row "
                    "numbers of the nearest rows?"
                ),
                _of_distances(lambda far, labels, k: labels[:k].mean()),
            ),
            Slip(
                "always_three",
                Message(
                    "That is the mean of 3 neighbours, whatever `k` is. Is there a 3 where `k` "
                    "should be?"
                ),
                before=lambda *case: (*case[:-1], 3),
            ),
        ],
        hints=[
            Message(
                "`knn.nearest(knn.distances(query, features), k)` gives the neighbours' row "
                "numbers."
            ),
            Message("`labels[rows]` gives their labels. Return the mean of those."),
        ],
        why=Message(
            "The neighbours are found just as for a vote. Only the last step is new: a mean."
        ),
        teach_again=Message(
            "Write the three steps of `classify`, and ask which one has to change."
        ),
    ),
    WriteFunction(
        name="mean_error",
        title=Message("find the bug"),
        task=Message(
            """This function should return the mean absolute error. But it can give 0 when every
        prediction is wrong. Repair it."""
        ),
        answer=mean_error,
        given=broken_mean_error,
        cases=[
            ([10.0, 10.0, 10.0], [13.0, 9.0, 8.0]),
            ([5.0, 8.0, 20.0, 7.0], [6.0, 2.0, 18.0, 7.0]),
            ([4.0], [1.5]),
            *_truths_and_predictions(),
        ],
        ready_made=[knn.mean_absolute_error],
        slips=[
            Slip(
                "still_cancels",
                Message(
                    "In this result, errors that are too high and too low still cancel. Remove "
                    "the minus signs before you take the mean."
                ),
                broken_mean_error,
            ),
            Slip(
                "no_abs",
                Message(
                    "That is the mean of the errors with their minus signs, so they cancel. Use "
                    "`np.abs` on the errors first."
                ),
                lambda truth, predicted: np.mean(predicted - truth),
            ),
            Slip(
                "total",
                Message("That is the sum of the absolute errors. Divide it by the number of rows."),
                lambda truth, predicted: np.abs(predicted - truth).sum(),
            ),
            Slip(
                "no_mean",
                Message("You have one absolute error for each row. Now take their mean."),
                lambda truth, predicted: np.abs(predicted - truth),
            ),
            Slip(
                "squared",
                Message(
                    "That is the mean of the squared errors, which is another measure. Use "
                    "`np.abs` to remove the minus signs."
                ),
                lambda truth, predicted: np.mean((predicted - truth) ** 2),
            ),
            Slip(
                "root_of_squared",
                Message(
                    "That is the square root of the mean squared error, which is another measure. "
                    "Use `np.abs` to remove the minus signs."
                ),
                lambda truth, predicted: np.sqrt(np.mean((predicted - truth) ** 2)),
            ),
        ],
        hints=[
            Message("Try it on paper with the errors 2 and -2. What is their mean?"),
            Message("The two steps in the last line are in the wrong order."),
        ],
        why=Message(
            "Without their minus signs, errors cannot cancel. So `np.abs` comes before the mean."
        ),
        teach_again=Message(
            "Throw one dart too high and one too low. On average you hit the middle, but did you "
            "hit it?"
        ),
    ),
    Question(
        name="error_or_baseline",
        title=Message("is it a good model?"),
        task=Message(
            "A model predicts rents. Its error is 90 euros, and the baseline's is 60. Is it good?"
        ),
        choices={
            Message("Yes: 90 is more than 60."): Message(
                "More is better for an accuracy. But this is an error: how far the predictions "
                "are from the truth."
            ),
            Message("No: always guessing the mean does better."): None,
            Message("Yes: it is right 90% of the time."): Message(
                "An error is not a percentage. It has the label's unit: the predictions are 90 "
                "euros from the truth, on average."
            ),
        },
        hints=[Message("Would you like a prediction to be 90 euros from the truth, or 60?")],
        why=Message(
            "A smaller error is better. A useful model has a smaller error than the baseline."
        ),
        teach_again=Message(
            "Ask what a perfect model would score: as an accuracy, and as an error."
        ),
    ),
    Question(
        name="mean_of_all",
        title=Message("why is it flat?"),
        task=Message("With the largest k, the curve is flat. Which number does it predict?"),
        choices={
            Message("The most common training label."): Message(
                "That is what a vote would give. Here we take the mean of the neighbours' labels."
            ),
            Message("Halfway between the smallest and the largest label."): Message(
                "That uses only two of the labels. With the largest k, every row counts."
            ),
            Message("The mean of all the training labels."): None,
        },
        hints=[Message("Which rows are the neighbours now? What do we do with their labels?")],
        why=Message(
            "Every row is a neighbour of every query. So the model has become the baseline."
        ),
        teach_again=Message(
            "Slide k to its largest value, and drag the query. Which rows are marked?"
        ),
    ),
    Question(
        name="heavy_truck",
        title=Message("a truck"),
        task=Message(
            "A truck is four times as heavy as our heaviest car. What will kNN predict for it?"
        ),
        choices={
            Message("The same as for our heaviest car."): None,
            Message("About four times as much as for that car."): Message(
                "That continues the rise in the picture. But kNN only takes a mean of training "
                "labels. Can a mean be larger than all of them?"
            ),
            Message("Nothing, because no row is near."): Message(
                "Some rows are always the nearest, even if they are very far away. So kNN always "
                "answers."
            ),
        },
        hints=[
            Message("Which cars are the truck's neighbours? And the heaviest car's neighbours?")
        ],
        why=Message(
            "Both have the same neighbours: the k heaviest cars. So both get the same mean."
        ),
        teach_again=Message(
            "Drag the query past the heaviest car, and watch which rows are marked."
        ),
    ),
]
