"""An extra: reading digits, and the same steps in scikit-learn.

scikit-learn and pandas are imported only inside functions, so that this loads with NumPy alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

import knn_helpers as knn

from ...lesson_files.verdicts import Mistake
from ...support.checks import Floats, Labels
from ...support.files import data_path
from ...support.language import Message
from ..checker.errors import first_match
from ..checker.exercise import Exercise, Question
from ..checker.feedback import Result
from ..checker.functions import WriteFunction
from ..checker.learner_code import Case, Function, Trial
from ..checker.slips import Slip
from . import cases

TINY = 1e-4  # the unit of some cases, so that rounding them would show
# scikit-learn's own words, then the mistake. Advice can quote the pattern's named groups.
_ERRORS = {  # not translated: the patterns
    r"Classifier.* unexpected keyword argument 'k'": Mistake(
        "k_by_name",
        Message("scikit-learn's model has no setting called `k`. Its name is `n_neighbors`."),
    ),
    r"unexpected keyword argument 'n_neighbours'": Mistake(
        "british_spelling", Message("scikit-learn spells it in the American way: `n_neighbors`.")
    ),
    r"Classifier.* unexpected keyword argument 'scale'": Mistake(
        "scale_by_name",
        Message(
            "scikit-learn's model has no setting called `scale`. There, a scaler is a step in a "
            "pipeline."
        ),
    ),
    r"unexpected keyword argument 'seed'": Mistake(
        "seed_by_name",
        Message("There is no setting called `seed`. scikit-learn calls it `random_state`."),
    ),
    r"Expected 2D array, got 1D array": Mistake(
        "flat_row",
        Message(
            "scikit-learn wanted a table, and got a flat list. Is that one query? Then make it a "
            "table with one row: `[query]`. Or do labels stand where features should?"
        ),
    ),
    r"X has (?P<given>\d+) features, but \w+ is expecting (?P<fitted>\d+)": Mistake(
        "other_width",
        Message(
            "The number of columns is {given} here, but it was {fitted} in `fit`. Has the query "
            "become a column? `[query]` is a table with one row."
        ),
    ),
    r"inconsistent numbers of samples: \[(?P<first>\d+), (?P<second>\d+)\]": Mistake(
        "parts_do_not_pair",
        Message(
            "Two things that must have the same number of rows have {first} and {second}. Are the "
            "parts of a split mixed up? `train_test_split` gives both tables of features first, "
            "and then both sets of labels. Each time, the training part is first."
        ),
    ),
    r"is not fitted yet": Mistake(
        "not_fitted", Message("This model has not learned anything yet. Do you call `fit` first?")
    ),
    r"could not convert string to float: '(?P<word>\w+)'": Mistake(
        "word_as_number",
        Message(
            "The word `{word}` reached a step that needs numbers. Does its column go through "
            "`OneHotEncoder()`?"
        ),
    ),
    r"Input X contains NaN": Mistake(
        "missing_value",
        Message(
            "A missing value, `NaN`, reached a step that cannot use it. Do the columns of numbers "
            "go through a `SimpleImputer`?"
        ),
    ),
}


@dataclass(kw_only=True, eq=False, repr=False)
class UseScikitLearn(WriteFunction):
    """A function that calls scikit-learn, whose errors get advice of their own."""

    needs_jupyter: bool = True

    def __post_init__(self) -> None:
        """Leave the cases unread until the first check, since making them may need pandas."""

    def _diagnose(self, answer: Function, failure: Trial) -> Result:
        if mistake := first_match(_ERRORS, str(failure.actual.error)):
            return self._wrong([mistake], answer, failure)
        return super()._diagnose(answer, failure)


def move_right(picture: Floats) -> Any:
    moved = np.zeros(picture.shape)
    moved[:, 1:] = picture[:, :-1]
    return moved


def sklearn_score(features: Floats, labels: Labels, seed: int) -> Any:
    from sklearn.model_selection import train_test_split
    from sklearn.neighbors import KNeighborsClassifier

    parts = train_test_split(features, labels, random_state=seed)
    train_features, test_features, train_labels, test_labels = parts
    model = KNeighborsClassifier(n_neighbors=1).fit(train_features, train_labels)
    return model.score(test_features, test_labels)


def broken_sklearn_score(features: Floats, labels: Labels, seed: int) -> Any:
    from sklearn.model_selection import train_test_split
    from sklearn.neighbors import KNeighborsClassifier

    parts = train_test_split(features, labels, random_state=seed)
    train_features, train_labels, test_features, test_labels = parts
    model = KNeighborsClassifier(n_neighbors=1).fit(train_features, train_labels)
    return model.score(test_features, test_labels)


def _score_of_parts(learn: int, mark: int, features: Floats, labels: Labels, seed: int) -> Any:
    """Part 0 is the training rows, and part 1 the test rows."""
    from sklearn.model_selection import train_test_split
    from sklearn.neighbors import KNeighborsClassifier

    rows = train_test_split(range(len(labels)), random_state=seed)
    model = KNeighborsClassifier(1).fit(features[rows[learn]], labels[rows[learn]])
    return model.score(features[rows[mark]], labels[rows[mark]])


def sklearn_predict(query: Floats, features: Floats, labels: Labels, k: int) -> Any:
    from sklearn.neighbors import KNeighborsClassifier

    model = KNeighborsClassifier(n_neighbors=k).fit(features, labels)
    return model.predict([query])[0]


def predict_birds(train: Any, labels: Labels, queries: Any) -> Any:
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

    numbers = make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler())
    words = OneHotEncoder()
    columns = make_column_transformer((numbers, ["wing cm", "mass g"]), (words, ["beach"]))
    model = make_pipeline(columns, KNeighborsClassifier(n_neighbors=3))
    return model.fit(train, labels).predict(queries)


def broken_predict_birds(train: Any, labels: Labels, queries: Any) -> Any:
    from sklearn.compose import make_column_transformer
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler

    numbers = make_pipeline(MinMaxScaler())
    words = "passthrough"
    columns = make_column_transformer((numbers, ["wing cm", "mass g"]), (words, ["beach"]))
    model = make_pipeline(columns, KNeighborsClassifier(n_neighbors=3))
    return model.fit(train, labels).predict(queries)


def _birds_with(step: str, replacement: Function) -> Function:
    """A predict_birds with one step changed. `replacement` is given the sklearn package."""

    def predict(train: Any, labels: Labels, queries: Any) -> Any:
        import sklearn
        from sklearn import compose, impute, neighbors, pipeline, preprocessing

        steps = {
            "fill": impute.SimpleImputer(strategy="median"),
            "scale": preprocessing.MinMaxScaler(),
            "words": preprocessing.OneHotEncoder(),
        } | {step: replacement(sklearn)}
        numbers = pipeline.make_pipeline(steps["fill"], steps["scale"])
        columns = compose.make_column_transformer(
            (numbers, ["wing cm", "mass g"]), (steps["words"], ["beach"])
        )
        model = pipeline.make_pipeline(columns, neighbors.KNeighborsClassifier(3))
        return model.fit(train, labels).predict(queries)

    return predict


@cache
def _bird_cases() -> list[Case]:
    """The example table. Then random labels and more missing values, so that any change shows."""
    import pandas as pd

    birds, random = pd.read_csv(data_path("example_birds.csv")), cases.Random(7)
    table, species = birds[["wing cm", "mass g", "beach"]], birds["species"].tolist()
    patchy = table.mask(random.random(table.shape) < [0.15, 0.15, 0])
    patchy["wing cm"] *= TINY
    guesses = random.choice(["gull", "tern"], 100).tolist()
    # Numbered beaches show only where a query's neighbours must come from other beaches.
    first_beach = table[table["beach"] == table["beach"].min()]
    train = pd.concat([first_beach[:1], table.drop(first_beach.index)[:60]])
    return [
        (table[:190], species[:190], table[190:]),
        (patchy[:100], guesses, patchy[100:]),
        (patchy[100:], guesses, patchy[:100]),
        (train, guesses[: len(train)], first_beach[1:]),
    ]


class _BirdCases(Sequence[Case]):
    def __getitem__(self, place: Any) -> Any:
        return _bird_cases()[place]

    def __len__(self) -> int:
        return len(_bird_cases())


def _to_score(rows: int, seed: int) -> Case:
    random = cases.Random(rows)
    table = cases.table(random, rows, 2 + rows % 3, unit=TINY if seed % 2 == 0 else 1)
    return table, random.choice(["a", "b"], rows).tolist(), seed


ALL: list[Exercise] = [
    Question(
        name="shuffled_pixels",
        title=Message("shuffle the pixels"),
        task=Message(
            """We shuffle the pixels of every training and test picture, all in the same way.
        Nobody can read them now. What happens to the accuracy?"""
        ),
        choices={
            Message("It falls to the baseline."): Message(
                "The shapes are gone. But does a distance use the shape? Think about which pixel "
                "is subtracted from which."
            ),
            Message("It stays the same."): None,
            Message("It falls a little."): Message(
                "For that, some distance would have to change. Does a sum change when you add its "
                "numbers in another order?"
            ),
        },
        hints=[Message("A distance adds up 64 squared differences. Which of them change?")],
        why=Message(
            "Each pixel is still compared with the same pixel of the other picture. The same "
            "squares are added in another order, so every distance stays the same."
        ),
        teach_again=Message(
            "Work out one distance between two rows of three numbers. Swap two columns in both "
            "rows, and work it out again."
        ),
    ),
    WriteFunction(
        name="move_right",
        title=Message("move a picture"),
        task=Message(
            """Write `move_right(picture)`. Given a table of pixels of any size, it returns a new
        one with everything one column further right. The last column is lost, and the first
        becomes zeros."""
        ),
        answer=move_right,
        cases=[
            ([[1, 2, 3], [4, 5, 6]],),
            ([[0, 9, 0, 0], [0, 16, 8, 0], [3, 0, 0, 7]],),
            *((cases.table(cases.Random(8), rows, width),) for rows, width in [(8, 8), (5, 11)]),
        ],
        slips=[
            Slip(
                "wraps_round",
                Message(
                    "The last column has come back in as the first. Do you use `np.roll`? Then "
                    "set the first column to 0 afterwards."
                ),
                lambda picture: np.roll(picture, 1, axis=1),
            ),
            Slip(
                "one_long_row",
                Message(
                    "The first column holds pixels from the end of other rows. Does `np.roll` "
                    "have no `axis`? The first column must become zeros."
                ),
                lambda picture: np.roll(picture, 1),
            ),
            Slip(
                "moved_left",
                Message("The picture has moved left. Are the two slices swapped?"),
                lambda picture: move_right(picture[:, ::-1])[:, ::-1],
            ),
            Slip(
                "moved_down",
                Message(
                    "The picture has moved down. Do you slice the rows? Columns come after the "
                    "comma, as in `picture[:, 1:]`."
                ),
                lambda picture: move_right(picture.T).T,
            ),
            Slip(
                "first_column_kept",
                Message(
                    "The picture has moved, but its first column is still there too. Do you start "
                    "from a copy? That column must become zeros."
                ),
                lambda picture: np.hstack([picture[:, :1], picture[:, :-1]]),
            ),
            Slip(
                "not_moved",
                Message(
                    "The first column is zeros, but the others have not moved. Is the slice the "
                    "same on both sides of `=`?"
                ),
                lambda picture: picture * (np.arange(picture.shape[1]) > 0),
            ),
            Slip(
                "column_short",
                Message(
                    "The last column is gone, but there is no new first column. Can you start "
                    "from `np.zeros(picture.shape)`?"
                ),
                lambda picture: picture[:, :-1],
            ),
        ],
        hints=[
            Message("Start with `moved = np.zeros(picture.shape)`."),
            Message("`picture[:, :-1]` is every column but the last. Store it in `moved[:, 1:]`."),
        ],
        why=Message(
            "Every column but the last is copied one place to the right, onto a table of zeros."
        ),
        teach_again=Message(
            "Write a table of two rows and three columns. Ring `[:, :-1]` in it, and `[:, 1:]` in "
            "an empty table of the same size."
        ),
    ),
    UseScikitLearn(
        name="sklearn_score",
        title=Message("find the bug"),
        task=Message(
            """This function should split the rows, fit a model, and return its test accuracy.
        It has a habit from your `split` in lesson 3. Repair it."""
        ),
        answer=sklearn_score,
        given=broken_sklearn_score,
        cases=[_to_score(rows, seed) for seed, rows in enumerate([12, *range(50, 120, 15)], 1)],
        slips=[
            Slip(
                "swapped",
                Message(
                    "These are the scores of a model that learned from the test rows and was "
                    "scored on the training rows. Does each training part come before its test "
                    "part?"
                ),
                partial(_score_of_parts, 1, 0),
            ),
            Slip(
                "own_rows",
                Message(
                    "This scores 100% on every example. Do `fit` and `score` get the same rows?"
                ),
                partial(_score_of_parts, 0, 0),
            ),
            Slip(
                "always_seed_0",
                Message(
                    "This gives the score for seed 0, whatever `seed` is. Does `random_state` get "
                    "`seed`?"
                ),
                before=lambda features, labels, seed: (features, labels, 0),
            ),
        ],
        hints=[
            Message("Compare the four names with those in the cell that splits the digits."),
            Message("Both tables of features come first, and then both sets of labels."),
        ],
        why=Message(
            "`train_test_split` cuts each thing that it is given in two, so both parts of the "
            "features come before both parts of the labels."
        ),
        teach_again=Message(
            "Print the shape of each of the four parts, and let the class name them."
        ),
    ),
    UseScikitLearn(
        name="sklearn_predict",
        title=Message("predict one label"),
        task=Message(
            """Write `sklearn_predict(query, features, labels, k)`. It fits a
        `KNeighborsClassifier` with `k` neighbours and no scaling, and returns one label for the
        one row `query`."""
        ),
        answer=sklearn_predict,
        cases=cases.classifications(21),
        ready_made=[knn.KNNClassifier.predict, knn.classify],
        slips=[
            Slip(
                "label_in_array",
                Message(
                    "That is the right label, inside an array. `predict` gives one label for each "
                    "row. Take the first with `[0]`."
                ),
                after=lambda label: [label],
            ),
            Slip(
                "always_three",
                Message(
                    "This gives the label for 3 neighbours, whatever `k` is. Does your model get "
                    "`k`?"
                ),
                before=lambda *case: (*case[:-1], 3),
            ),
            Slip(
                "always_five",
                Message(
                    "This gives the label for 5 neighbours, whatever `k` is. That is "
                    "scikit-learn's default. Does your model get `n_neighbors=k`?"
                ),
                before=lambda *case: (*case[:-1], 5),
            ),
        ],
        hints=[
            Message(
                "Make `KNeighborsClassifier(n_neighbors=k)`, and fit it to `features` and `labels`."
            ),
            Message("`predict` takes a table, such as `[query]`, and gives an array of labels."),
        ],
        why=Message(
            "`[query]` is a table with one row, so `predict` gives an array with one label."
        ),
        teach_again=Message(
            "Print the shapes of `query` and `np.array([query])`, and give each to `predict`."
        ),
    ),
    UseScikitLearn(
        name="predict_birds",
        title=Message("words and missing values"),
        task=Message(
            """This function should predict the species of the birds in `queries`. Repair it in
        two places: fill missing numbers with the median, and make the beach into 0/1 features.
        (`"passthrough"` leaves a column as it is.)"""
        ),
        answer=predict_birds,
        given=broken_predict_birds,
        cases=_BirdCases(),
        slips=[
            Slip(
                "filled_with_mean",
                Message(
                    "These are the predictions when missing values are filled with the mean. Does "
                    'your `SimpleImputer` have `strategy="median"`?'
                ),
                _birds_with("fill", lambda sklearn: sklearn.impute.SimpleImputer()),
            ),
            Slip(
                "filled_with_zero",
                Message(
                    "These are the predictions when missing values are filled with 0. Does your "
                    '`SimpleImputer` have `strategy="median"`?'
                ),
                _birds_with(
                    "fill", lambda sklearn: sklearn.impute.SimpleImputer(strategy="constant")
                ),
            ),
            Slip(
                "unscaled",
                Message(
                    "These are the predictions with no scaling. Is `MinMaxScaler()` still in the "
                    "pipeline for numbers?"
                ),
                _birds_with("scale", lambda sklearn: "passthrough"),
            ),
            Slip(
                "beach_dropped",
                Message(
                    "These are the predictions without the beach. Does that column go through "
                    "`OneHotEncoder()`?"
                ),
                _birds_with("words", lambda sklearn: "drop"),
            ),
            Slip(
                "beaches_numbered",
                Message(
                    "These are the predictions when the beaches are numbered 0, 1 and 2, which "
                    "puts one between the others. Do you use `OneHotEncoder()`?"
                ),
                _birds_with("words", lambda sklearn: sklearn.preprocessing.OrdinalEncoder()),
            ),
        ],
        hints=[
            Message('Put `OneHotEncoder()` in place of `"passthrough"`.'),
            Message(
                'Put `SimpleImputer(strategy="median")` before the scaler, in the same pipeline.'
            ),
        ],
        why=Message(
            "Each kind of column has its own steps. They are all inside the model, so `fit` "
            "learns the medians, the ranges and the beaches from the training rows alone."
        ),
        teach_again=Message(
            "Draw the pipeline: the numbers go one way and the words another, and they join again "
            "before the vote."
        ),
    ),
]
