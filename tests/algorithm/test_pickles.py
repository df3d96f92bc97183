"""A pickled model opens in every later release. `pickles/make.py` made the stored ones."""

import gzip
import io
import pickle
from pathlib import Path

import numpy as np
import pytest

import knn_helpers as knn

FILES = sorted(Path(__file__).with_name("pickles").glob("*.pickle.gz"))


@pytest.fixture(params=FILES, ids=lambda path: path.name)
def stored(request):
    return pickle.loads(gzip.decompress(request.param.read_bytes()))


def test_a_stored_model_predicts_what_it_did(stored):
    assert len(stored["fitted"]) >= 8
    for name, (before, after, queries, (predicted, distances, rows)) in stored["fitted"].items():
        for model in map(pickle.loads, [before, after, pickle.dumps(pickle.loads(after))]):
            assert model.predict(queries).tolist() == predicted.tolist(), name
            assert model.predict(queries).dtype == predicted.dtype, name
            assert model.kneighbors(queries)[1].tolist() == rows.tolist(), name
            np.testing.assert_allclose(model.kneighbors(queries)[0], distances, rtol=1e-14)


def test_a_stored_model_that_needed_fitting_still_does(stored):
    unfitted, changed = pickle.loads(stored["unfitted"]), pickle.loads(stored["changed"])
    assert (unfitted.k, unfitted.metric, changed.k) == (7, "chebyshev", 1)
    for model in unfitted, changed:
        with pytest.raises(ValueError, match=r"Call fit\(features, labels\)"):
            model.predict([1, 2, 3])
        assert model.fit([[row] for row in range(7)], [4] * 7).predict([1]) == [4]


@pytest.mark.parametrize("kind", [knn.KNNClassifier, knn.KNNRegressor])
def test_a_pickle_names_nothing_of_ours_but_the_model(kind):
    named = []

    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            named.append((module.split(".")[0], name))
            return super().find_class(module, name)

    wine = knn.load_wine().features
    model = kind(scale="zscore").fit(wine, np.arange(178) % 3)
    predicted = model.predict(wine)
    loaded = Noting(io.BytesIO(pickle.dumps(model))).load()
    assert [name for package, name in named if package != "numpy"] == [kind.__name__]
    assert loaded.predict(wine).tolist() == predicted.tolist()


def test_a_later_format_is_refused(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr("knn_helpers.model.PICKLE_VERSION", 99)
        saved = pickle.dumps(knn.KNNClassifier())
    with pytest.raises(ValueError, match="newer release"):
        pickle.loads(saved)
