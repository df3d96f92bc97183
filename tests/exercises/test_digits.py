"""The habits of this course, typed into scikit-learn, and what the extra's exercises claim."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.compose import ColumnTransformer
from sklearn.model_selection import train_test_split

from knn_helpers.exercises import EXERCISES
from knn_helpers.exercises.lessons import digits
from tests.learner import answer_cell, run_cell

IMPORTS = """from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder
"""
FIT = "KNeighborsClassifier(k).fit(features, labels)"
OURS, THEIRS = "train_labels, test_features", "test_features, train_labels"
FILL = {"(MinMaxScaler())": "(SimpleImputer(strategy='median'), MinMaxScaler())"}
ENCODE = {'"passthrough"': "OneHotEncoder()"}
WRITTEN = [
    ("sklearn_predict", "return KNeighborsClassifier(k=k).fit(features, labels).predict(query)", "k_by_name"),
    ("sklearn_predict", "return KNeighborsClassifier(n_neighbours=k)", "british_spelling"),
    ("sklearn_predict", "return KNeighborsClassifier(k, scale=None)", "scale_by_name"),
    ("sklearn_predict", f"return {FIT}.predict(query)[0]", "flat_row"),
    ("sklearn_predict", f"return {FIT}.predict(query.reshape(-1, 1))[0]", "other_width"),
    ("sklearn_predict", "return KNeighborsClassifier(k).predict([query])[0]", "not_fitted"),
    ("sklearn_predict", f"return {FIT}.predict([query])", "label_in_array"),
    ("sklearn_predict", "return KNeighborsClassifier().fit(features, labels).predict([query])[0]", "always_five"),
    ("sklearn_predict", "return knn.KNNClassifier(k).fit(features, labels).predict(query)[0]", "ready_made"),
    ("sklearn_predict", f"return str({FIT}.predict(query.reshape(1, -1))[0])", None),
    ("move_right", "return np.roll(picture, 1, axis=1)", "wraps_round"),
    ("move_right", "picture[:, 1:] = picture[:, :-1]\npicture[:, 0] = 0\nreturn picture", "changes_argument"),
    ("move_right", "return [[0, *row[:-1]] for row in picture]", None),
]  # fmt: skip
REPAIRED = [
    ("sklearn_score", {"n_neighbors=1": "1"}, "parts_do_not_pair"),
    ("sklearn_score", {"random_state": "seed"}, "seed_by_name"),
    ("sklearn_score", {f"train_features, {OURS}, test_labels": "test_features, train_features, test_labels, train_labels"}, "swapped"),
    ("sklearn_score", {OURS: THEIRS}, None),
    ("predict_birds", FILL, "word_as_number"),
    ("predict_birds", ENCODE, "missing_value"),
    ("predict_birds", ENCODE | {"(MinMaxScaler())": "(SimpleImputer(), MinMaxScaler())"}, "filled_with_mean"),
    ("predict_birds", FILL | {'"passthrough"': "OrdinalEncoder()"}, "beaches_numbered"),
    ("predict_birds", FILL | ENCODE, None),
    ("predict_birds", FILL | {'"passthrough"': "OneHotEncoder(handle_unknown='ignore', sparse_output=False)"}, None),
    ("predict_birds", ENCODE | {"(MinMaxScaler())": "(MinMaxScaler(), SimpleImputer(strategy='median'))"}, None),
]  # fmt: skip


def verdict(cell):
    result = run_cell(IMPORTS + cell)
    return result.status, [mistake.id for mistake in result.mistakes]


@pytest.mark.parametrize("name, body, mistake", WRITTEN)
def test_a_written_answer(name, body, mistake):
    assert verdict(answer_cell(name, body)) == (("wrong", [mistake]) if mistake else ("right", []))


@pytest.mark.parametrize("name, edits, mistake", REPAIRED)
def test_a_repair(name, edits, mistake):
    cell = EXERCISES[name].cell()
    for old, new in edits.items():
        assert old in cell
        cell = cell.replace(old, new)
    assert verdict(cell) == (("wrong", [mistake]) if mistake else ("right", []))


def test_the_order_of_scikit_learns_split():
    parts = train_test_split(np.zeros((8, 3)), np.zeros(8))
    assert [part.shape for part in parts] == [(6, 3), (2, 3), (6,), (2,)]


def test_the_birds_model_learns_from_the_training_rows_alone(monkeypatch):
    fitted_to, fit = [], ColumnTransformer.fit_transform
    monkeypatch.setattr(
        ColumnTransformer,
        "fit_transform",
        lambda self, rows, *rest: fitted_to.append(len(rows)) or fit(self, rows, *rest),
    )
    train, labels, queries = EXERCISES["predict_birds"].cases[0]
    assert len(digits.predict_birds(train, labels, queries)) == len(queries)
    assert fitted_to == [len(train)] and train.isna().any().any()


@pytest.mark.slow
def test_loading_the_exercises_loads_neither_scikit_learn_nor_pandas():
    code = "import sys, knn_helpers.exercises; assert not {'sklearn', 'pandas'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
