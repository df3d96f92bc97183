"""The checker, the exercises and the algorithm on arrays, in a Python that has only NumPy."""

import json
import os
import subprocess
import sys
from importlib.metadata import distribution

import numpy as np
import pytest

import knn_helpers as knn
from knn_helpers.exercises import EXERCISES
from tools.environments import ROOT, python_in

pytestmark = pytest.mark.slow
# A browser cannot start a thread.
PRELUDE = """
import importlib.metadata, json, threading
assert [each.name for each in importlib.metadata.distributions()] == ["numpy"]
threading.Thread.start = None
import numpy as np, knn_helpers as knn
"""
CHECKS = """
from knn_helpers.exercises import EXERCISES
from knn_helpers.exercises.cell_runs import run_cell

names, result = {"EXERCISES": EXERCISES, "np": np, "knn": knn}, {}
for name, exercise in EXERCISES.items():
    if exercise.needs_jupyter:
        result[name] = [exercise.cell(), exercise.answer_code()]
        continue
    cells = [exercise.cell(), exercise.cell() + " (", exercise.cell(solved=True)]
    marks = [run_cell(cell, names).verdicts[0].mark for cell in cells]
    wrong = [slip.made_in(exercise.answer) for slip in getattr(exercise, "slips", [])]
    results = [exercise.check(lambda *case: function(*case)) for function in wrong]
    ids = [mistake.id for each in results for mistake in each.mistakes]
    result[name] = [marks, ids, exercise.answer_code()]
"""
ALGORITHM = """
from knn_helpers.duplicates import duplicate_groups
from knn_helpers.splitting import split_rows

random = np.random.default_rng(0)
features, labels = random.random((600, 3)) * [1, 10, 100], random.choice(["a", "b", "c"], 600)
train, test = split_rows(labels, 0.25, 1, stratify=True, groups=duplicate_groups(features, labels))
result = {
    "split": [train, test],
    "folds": knn.fold_numbers(labels, 4),
    "vote": knn.vote(["cat", "dog", "dog"]),
    "distances": knn.distances([0, 0], [[3, 4], [5, 12]]),
    "nearest": knn.nearest([3, 1, 2], 2),
    "classify": knn.classify(features[0], features, labels, 5),
    "baseline": knn.baseline(labels[train], labels[test]),
    "interval": knn.accuracy_interval(28, 30),
}
for scale in "minmax", "max", "zscore":
    model = knn.KNNClassifier(5, scale=scale).fit(features[train], labels[train])
    predicted = model.predict(features[test])
    scores = model.score(features[test], labels[test]), knn.accuracy(labels[test], predicted)
    result[scale] = [knn.fit_scaler(features, scale).transform(features[:3]), predicted, scores]
"""
AS_JSON = "json.dumps(result, default=lambda array: array.tolist())"


@pytest.fixture(scope="module")
def with_numpy_alone(tmp_path_factory):
    """Runs code in a new environment, into which this one's NumPy is linked."""
    folder = tmp_path_factory.mktemp("numpy-alone")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    [packages] = folder.glob("[Ll]ib/**/site-packages")
    numpy = distribution("numpy")
    for name in {file.parts[0] for file in numpy.files} - {".."}:
        (packages / name).symlink_to(numpy.locate_file(name))

    def run(code):
        command = [python_in(folder), "-c", f"{PRELUDE}{code}\nprint({AS_JSON})"]
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def test_every_blank_solution_and_slip(with_numpy_alone):
    assert with_numpy_alone(CHECKS) == {
        name: [exercise.cell(), exercise.answer_code()]
        if exercise.needs_jupyter
        else [
            ["not tried", "error", "right"],
            [slip.id for slip in getattr(exercise, "slips", [])],
            exercise.answer_code(),
        ]
        for name, exercise in EXERCISES.items()
    }


def test_the_algorithm_gives_what_it_gives_with_every_library(with_numpy_alone):
    alone, here = with_numpy_alone(ALGORITHM), {"np": np, "knn": knn, "json": json}
    exec(ALGORITHM, here)
    assert alone == json.loads(eval(AS_JSON, here))
    assert alone["distances"] == [5, 13] and alone["vote"] == [["dog", 2], ["cat", 1]]
    assert alone["nearest"] == [1, 2] and len(alone["split"][1]) == 150
