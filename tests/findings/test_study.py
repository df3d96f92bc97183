"""A study: its numbers against scikit-learn's, and its words against its numbers."""

import subprocess
import sys
from itertools import product

import numpy as np
import pandas as pd
import pytest
from IPython import display
from sklearn import metrics
from sklearn.impute import SimpleImputer
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import knn_helpers as knn
from knn_helpers import plots


def table(sizes, apart=0.0, width=2, seed=0):
    """Classes of these sizes, whose middles are this many standard deviations apart."""
    classes = np.repeat(range(len(sizes)), list(sizes.values()))
    values = np.random.default_rng(seed).normal(size=(len(classes), width))
    frame = pd.DataFrame(values + apart * classes[:, None]).add_prefix("x")
    return frame.assign(kind=np.array(list(sizes))[classes])


@pytest.fixture(scope="module")
def birds():
    return knn.Study("example_birds.csv", label="species")


def test_every_step_is_scikit_learns():
    frame = table({"a": 90, "b": 60}, apart=1.2, width=4)
    features, labels = frame.drop(columns="kind"), frame["kind"].to_numpy()
    features = features.mask(np.random.default_rng(1).random(features.shape) < 0.1)
    study = knn.Study(features.assign(kind=labels), "kind")
    train = study.train.labels.index
    test = frame.index.difference(train)

    def pipeline(k):
        steps = SimpleImputer(strategy="median"), MinMaxScaler(), KNeighborsClassifier(k)
        return make_pipeline(*steps)

    folds = PredefinedSplit(knn.fold_numbers(labels[train]))
    for k in 1, 9:  # odd, so that two classes never tie
        scores = cross_val_score(pipeline(k), features.loc[train], labels[train], cv=folds)
        assert study.scores[k] == pytest.approx(scores.mean())
    assert study.k == min(study.scores.index[study.scores == study.scores.max()])

    prepared = pipeline(1)[:-1].fit(features.loc[train]).transform(features)
    predicted = [
        knn.classify(row, prepared[train], labels[train], study.k) for row in prepared[test]
    ]
    predicted = [votes[0][0] for votes in predicted]
    result = study.test()
    assert (result.rows, result.baseline) == (30, 0.6)
    assert result.accuracy == metrics.accuracy_score(labels[test], predicted)
    assert result.interval == knn.accuracy_interval(result.right, 30)
    assert (result.confusion.to_numpy() == metrics.confusion_matrix(labels[test], predicted)).all()
    precision, recall, *_ = metrics.precision_recall_fscore_support(labels[test], predicted)
    assert result.classes["precision"].tolist() == pytest.approx(precision)
    assert result.classes["recall"].tolist() == pytest.approx(recall)


def test_the_test_rows_have_no_say_in_anything():
    frame = table({"a": 40, "b": 40}, apart=1)
    frame.loc[::4, "x0"] = np.nan
    before = knn.Study(frame, "kind")
    frame.loc[frame.index.difference(before.train.labels.index), ["x0", "x1"]] += 5
    after = knn.Study(frame, "kind")
    assert after.scores.equals(before.scores) and after.train.features.equals(before.train.features)


def test_nothing_that_a_learner_holds_can_put_it_out_of_step(birds):
    before = repr(birds), repr(birds.test())
    features, labels, scores = birds.train.features, birds.train.labels, birds.scores
    features.iloc[:] = 0
    labels.iloc[:] = "tern"
    scores.iloc[-1] = 1
    with pytest.raises(AttributeError):
        birds.k = 1
    assert (repr(birds), repr(birds.test())) == before


def test_it_looks_further_while_the_best_k_is_at_the_edge():
    studies = [knn.Study(table({"a": 300, "b": 300}, 0.4, 4, seed), "kind") for seed in range(4)]
    assert max(study.k for study in studies) > 25
    for study in studies:
        assert study.k <= 0.8 * len(study.scores) or "near the largest" in repr(study)


@pytest.mark.parametrize(
    "sizes, apart, words",
    [
        ({"a": 200, "b": 200}, 1.2, "Better than"),
        ({"a": 100, "b": 100}, 9, "Too good to trust"),
        ({"a": 190, "b": 10}, 0, "No better than"),
        ({"a": 5, "b": 5}, 9, "Not clearly better"),
        ({"a": 95, "b": 5}, 9, "Not clearly better"),
    ],
)
def test_the_verdict_fits_the_numbers(sizes, apart, words):
    result = knn.Study(table(sizes, apart), "kind").test()
    assert result.verdict.startswith(words) and result.verdict in repr(result)


@pytest.mark.slow
@pytest.mark.parametrize("classes, rows, times", [(2, 15, 1), (2, 50, 3), (12, 5, 1), (3, 100, 1)])
def test_noise_is_rarely_called_better(classes, rows, times):
    sizes = dict.fromkeys("abcdefghijkl"[:classes], rows)
    noises = [pd.concat([table(sizes, seed=seed)] * times) for seed in range(60)]
    verdicts = [knn.Study(noise, "kind").test().verdict for noise in noises]
    assert sum(verdict.startswith(("Better", "Too good")) for verdict in verdicts) <= 5


def test_duplicates_are_no_extra_evidence():
    study = knn.Study(pd.concat([table({"a": 50, "b": 50})] * 3), "kind")
    result = study.test()
    assert result.rows == 60 and result.interval == knn.accuracy_interval(result.right // 3, 20)
    assert study.scores[1] < 0.7 and "identical rows stay on one side" in repr(study)


def jumps(seed=0, **who):
    """Thirty pupils jump four times each. Their hands have nothing to do with it."""
    random, pupil = np.random.default_rng(seed), np.repeat(range(30), 4)
    values = random.normal(size=(30, 3))[pupil] + random.normal(0, 0.02, (120, 3))
    frame = pd.DataFrame(values).add_prefix("x")
    frame = frame.assign(**{name: np.array(names)[pupil] for name, names in who.items()})
    return frame.assign(hand=random.choice(["left", "right"], 30)[pupil])


def people_on_both_sides(study, people):
    is_training = np.isin(range(len(people)), study.train.labels.index)
    return set(people[is_training]) & set(people[~is_training])


@pytest.mark.parametrize("features", [None, ["x0", "x1", "x2"]])
@pytest.mark.parametrize(
    "name, names",
    [("who", [f"P{n}" for n in range(30)]), ("pupil", range(30)), ("patient", range(0, 210, 7))],
)
def test_one_persons_rows_stay_on_one_side(name, names, features):
    frame = jumps(**{name: names})
    study = knn.Study(frame, "hand", features)
    assert not people_on_both_sides(study, frame[name]) and name not in study.train.features
    assert f'Rows with the same "{name}"' in repr(study)
    assert study.test().verdict.startswith("No")


@pytest.mark.parametrize("name", ["id", "PatientID"])
@pytest.mark.parametrize("people, changed", [(8, 0), (25, 0.2), (25, 0.5)])
def test_an_id_is_taken_at_its_word_however_few_the_people_or_mixed_their_labels(
    name, people, changed
):
    random, who = np.random.default_rng(0), np.repeat(range(people), 8)
    frame = pd.DataFrame(random.random((people, 2))[who] + random.normal(0, 0.003, (len(who), 2)))
    frame = frame.assign(**{name: who, "hand": (who + (random.random(len(who)) < changed)) % 2})
    assert not people_on_both_sides(knn.Study(frame, "hand"), frame[name])


def test_an_id_that_only_numbers_the_classes_is_not_followed():
    frame = table({name: 10 for name in "abcdef"}, 2)
    frame["id"] = pd.factorize(frame["kind"])[0]
    assert "Rows with the same" not in repr(knn.Study(frame, "kind"))


def test_without_that_column_the_rows_stand_alone():
    study = knn.Study(jumps(), "hand")
    assert study.test().accuracy > 0.9 and "several rows" in study.test().verdict


def test_groups_survive_a_slip_a_missing_value_and_a_duplicate():
    frame = jumps(who=[f"P{n}" for n in range(30)])
    frame.loc[0, "hand"], frame.loc[7, "who"] = (
        {"left": "right", "right": "left"}[frame.hand[0]],
        "",
    )
    frame = pd.concat([frame, frame[40:80].assign(who=frame["who"] + "b")], ignore_index=True)
    study = knn.Study(frame, "hand")
    assert not people_on_both_sides(study, frame["who"].str.rstrip("b"))


def test_words_and_measurements_that_repeat_are_no_groups():
    random = np.random.default_rng(0)
    age = random.integers(10, 30, 200)
    frame = pd.DataFrame({"town": random.integers(0, 70, 200), "age": age, "adult": age >= 18})
    frame = frame.assign(town="N" + frame["town"].astype(str), x=random.normal(size=200))
    for features in None, ["x"]:
        assert "Rows with the same" not in repr(knn.Study(frame, "adult", features))
    assert "age" in knn.Study(frame, "adult").train.features


def test_a_doubtful_verdict_gives_the_reason_that_holds():
    for seed, rows in product(range(6), [2, 12]):
        result = knn.Study(table({"a": rows, "b": rows}, 2, seed=seed), "kind").test()
        includes = result.interval[0] <= result.baseline < result.accuracy
        assert ("includes the baseline" in result.verdict) == includes


def test_a_study_says_how_to_bring_a_column_back():
    frame = table({"a": 20, "b": 20}).assign(id=range(40))
    assert 'features=["x0", "x1"]' in repr(knn.Study(frame, "kind"))
    assert "features=" not in repr(knn.Study(frame, "kind", ["x0", "x1", "id"]))


def test_every_class_appears_or_is_said_to_be_untested():
    result = knn.Study(table({"bus": 60, "walk": 12, "bike": 1, "boat": 1}), "kind").test()
    assert result.confusion.index.tolist() == ["bike", "boat", "bus", "walk"]
    assert result.confusion.columns.tolist() == result.confusion.index.tolist()
    assert 'Never tested: "bike" and "boat".' in repr(result)
    assert 'kNN was wrong on every test row of: "walk".' in repr(result)


def test_it_shows_each_column_and_names_its_source(birds):
    assert len(birds.train) + birds.test().rows == 200  # no row is lost to a missing value
    for name in pd.read_csv(knn.data_path("example_birds.csv")):
        assert f"\n  {name} " in repr(birds)
    for shown in repr(birds), repr(birds.test()):
        assert 'example_birds.csv: predicting "species"' in shown and "not your own" in shown


@pytest.mark.parametrize("name", ["wine.csv", "iris.csv", "example_bird.csv"])
def test_a_missing_file_is_never_replaced_by_one_of_ours(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=name):
        knn.Study(name, -1)


def test_a_learners_file_with_the_examples_name_is_their_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table({"a": 9, "b": 9}).to_csv("example_birds.csv", index=False)
    shown = repr(knn.Study("example_birds.csv", -1))
    assert 'predicting "kind"' in shown and "not your own" not in shown


def test_a_query_is_in_the_tables_own_terms(birds, capsys):
    gull = {"beach": "harbour", "mass g": 900, "wing cm": 40}
    tern = {"wing cm": 26, "mass g": 220, "beach": "south"}
    assert birds.predict(gull) == "gull" and birds.predict([tern, gull]).tolist() == [
        "tern",
        "gull",
    ]
    assert birds.example_query().keys() == gull.keys()
    assert capsys.readouterr().out == 'kNN predicts that "species" is "gull".\n'
    assert birds.predict({**gull, "mass g": None}) == "gull"
    assert 'training rows: "mass g"' in capsys.readouterr().out
    birds.predict({**tern, "wing cm": 260})
    assert 'far outside the training rows in: "wing cm"' in capsys.readouterr().out


def test_a_learners_words_stay_text(monkeypatch):
    shown = []
    monkeypatch.setattr(display, "display", lambda bundle, raw: shown.append(bundle["text/html"]))
    for name in "accuracy_curve", "confusion":
        monkeypatch.setattr(plots, name, lambda *_, name=name, **__: shown.append(name))
    frame = table({"<i>$5-$9</i>": 20, "{b}": 10}).rename(columns={"x0": "<u>", "kind": "{<s>}"})
    study = knn.Study(frame, -1)
    study._ipython_display_()
    study.test()._ipython_display_()
    assert shown[1::2] == ["accuracy_curve", "confusion"]
    for html in shown[::2]:
        assert "&lt;u&gt;" in html and "{&lt;s&gt;}" in html
        assert not any(markup in html for markup in ("<i>", "<u>", "<s>", "$5"))


@pytest.mark.slow
@pytest.mark.parametrize("width, sizes", [(1, [6, 6]), (60, [5] * 45), (3, [6, 5, 1]), (2, [2, 2])])
def test_tables_of_every_shape(width, sizes):
    study = knn.Study(table({f"class {n}": size for n, size in enumerate(sizes)}, 30, width), -1)
    assert study.test().accuracy == 1 and len(study.test().classes) == len(sizes)
    assert all(f"class {n} " in repr(study.test()) for n in range(len(sizes)))


@pytest.mark.slow
def test_a_study_in_a_script_draws_nothing():
    code = """
import sys, knn_helpers as knn
study = knn.Study("example_birds.csv", -1)
print(study, study.test())
assert "matplotlib" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, label, rows, columns, peer",
    [
        ("car.data", "class", 1728, 6, 0.82),
        ("credit.csv", "default", 1000, 20, 0.72),
        ("kidney_disease.csv", "classification", 400, 24, 0.98),
        ("whitewines.csv", "quality", 4898, 11, 0.52),
        ("penguins.csv", "species", 344, 7, 0.99),
    ],
)
def test_public_tables_score_as_their_peer_does(public, name, label, rows, columns, peer):
    study = knn.Study(public / name, label)
    result = study.test()
    assert len(study.train) + result.rows == rows and len(study.example_query()) == columns
    assert result.interval[1] > peer
    assert name != "whitewines.csv" or result.accuracy < 0.58  # the copies would give 65%
