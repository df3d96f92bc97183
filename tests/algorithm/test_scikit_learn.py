"""Learners go on to scikit-learn, so its tools take our classifier."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from sklearn import config_context
from sklearn.base import clone, is_classifier
from sklearn.ensemble import BaggingClassifier, VotingClassifier
from sklearn.exceptions import NotFittedError
from sklearn.metrics import accuracy_score, r2_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.validation import check_is_fitted

import knn_helpers as knn

pytestmark = pytest.mark.filterwarnings("error")

WINE = knn.load_wine()
X, y = WINE.features, WINE.labels


def test_a_clone_has_the_settings_and_no_rows():
    model = knn.KNNClassifier(7, "minkowski", 3, "distance", "max").fit(X, y)
    check_is_fitted(model)
    copy = clone(model)
    assert repr(copy) == repr(model) and is_classifier(copy)
    with pytest.raises(NotFittedError):
        check_is_fitted(copy)


@pytest.mark.parametrize("scoring", [None, "f1_macro", "roc_auc_ovr"])
def test_cross_val_score_gives_what_it_gives_for_its_own(scoring):
    ours = knn.KNNClassifier(5, weights="distance", scale="zscore")
    theirs = make_pipeline(StandardScaler(), KNeighborsClassifier(5, weights="distance"))
    scores = [cross_val_score(model, X, y, cv=3, scoring=scoring) for model in (ours, theirs)]
    assert scores[0] == pytest.approx(scores[1])


def test_grid_search_on_a_pipeline_gives_what_it_gives_for_its_own():
    def means(model, k):
        pipeline = make_pipeline(StandardScaler(), model.set_params(weights="distance"))
        search = GridSearchCV(pipeline, {k: [1, 4, 9]}, cv=3).fit(X, y)
        assert pipeline._repr_html_() and search.score(X, y) == 1
        return search.cv_results_["mean_test_score"]

    theirs = means(KNeighborsClassifier(), "kneighborsclassifier__n_neighbors")
    assert means(knn.KNNClassifier(), "knnclassifier__k") == pytest.approx(theirs)


def test_ensembles_take_it():
    model = knn.KNNClassifier(scale="zscore")
    for ensemble in BaggingClassifier(model, 3, random_state=0), VotingClassifier([("a", model)]):
        assert ensemble.fit(X, y).score(X, y) > 0.9


def test_an_unknown_setting_is_refused_and_changes_nothing():
    model = knn.KNNClassifier(3)
    with pytest.raises(ValueError, match="'n_neighbors' is unknown. Choose one of 'k', "):
        model.set_params(k=5, n_neighbors=5)
    assert model.k == 3


def test_a_sparse_table_is_filled_in_unless_it_is_huge():
    pipeline = make_pipeline(OneHotEncoder(), knn.KNNClassifier(1))
    pipeline.fit([["red"], ["green"], ["blue"]], ["stop", "go", "police"])
    assert pipeline.predict([["green"]]).tolist() == ["go"]
    with pytest.raises(ValueError, match="would take 80.0 GB"):
        knn.KNNClassifier().fit(sparse.csr_array((10**5, 10**5)), np.zeros(10**5))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("columns, decimals", [(2, 9), (2, 1), (30, 9)])
def test_a_model_pickles_after_it_has_predicted(metric, columns, decimals):
    table = np.random.default_rng(0).random((1500, columns)).round(decimals)
    model = knn.KNNClassifier(5, metric, scale="minmax").fit(table, np.arange(1500) % 3)
    size, winners = len(pickle.dumps(model)), model.predict(table[:300])
    assert len(pickle.dumps(model)) == size
    assert pickle.loads(pickle.dumps(model)).predict(table[:300]).tolist() == winners.tolist()


@pytest.mark.slow
def test_the_classifier_works_without_scikit_learn():
    code = """
import sys
sys.modules["sklearn"] = None
import knn_helpers as knn
assert knn.KNNClassifier().set_params(k=1).fit([[0], [9]], ["a", "b"]).predict([8]) == ["b"]
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize(
    "kind, metric", [(knn.KNNClassifier, accuracy_score), (knn.KNNRegressor, r2_score)]
)
def test_a_pipeline_scores_with_and_without_weights(kind, metric, routing):
    labels, worth = np.arange(178) % 3, np.arange(178) % 5
    with config_context(enable_metadata_routing=routing):
        pipeline = make_pipeline(StandardScaler(), kind()).fit(X, labels)
        predicted = pipeline.predict(X)
        for weights in None, worth:
            wanted = metric(labels, predicted, sample_weight=weights)
            assert pipeline.score(X, labels, sample_weight=weights) == pytest.approx(wanted)
        search = GridSearchCV(kind(), {"k": [1]}, cv=2).fit(X, labels)
        assert search.score(X, labels) == 1


@pytest.mark.parametrize("weights", [[1], [0, 0], [2, -1], [1, np.nan], ["a", "b"], 3])
def test_bad_weights_are_refused(weights):
    model = knn.KNNClassifier(1).fit([[0], [1]], [0, 1])
    with pytest.raises(ValueError, match="sample_weight needs a number for each of the 2 rows"):
        model.score([[0], [1]], [0, 1], weights)
