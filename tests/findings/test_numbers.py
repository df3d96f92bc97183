"""A study whose label is a number."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.impute import SimpleImputer
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import knn_helpers as knn
from knn_helpers.findings.number_result import error_interval
from knn_helpers.findings.reading import read_columns


def flats(rows=90, seed=0):
    random = np.random.default_rng(seed)
    size, age = random.uniform(20, 120, rows), random.uniform(0, 80, rows)
    rent = 300 + 9 * size - 2 * age + random.normal(0, 60, rows)
    return pd.DataFrame({"size": size.round(2), "age": age.round(2), "rent": rent.astype(int)})


FLATS = flats()


@pytest.fixture
def typed(tmp_path):
    def write(table, **options):
        table.to_csv(tmp_path / "flats.csv", index=False, **options)
        return tmp_path / "flats.csv"

    return write


def test_every_step_is_scikit_learns():
    table = FLATS.assign(age=FLATS["age"].mask(FLATS.index % 11 == 0))
    features, rents = table.drop(columns="rent"), table["rent"]
    study = knn.Study(table, "rent")
    train = study.train.labels.index
    test = table.index.difference(train)

    def peer(k):
        return make_pipeline(
            SimpleImputer(strategy="median"), MinMaxScaler(), KNeighborsRegressor(k)
        )

    folds = PredefinedSplit(knn.fold_numbers(rents[train], stratify=False))
    for k in 1, study.k, 25:
        scores = cross_val_score(
            peer(k), features.loc[train], rents[train], cv=folds, scoring="neg_mean_absolute_error"
        )
        assert study.scores[k] == pytest.approx(-scores.mean())
    assert study.k == study.scores.idxmin()
    predicted = peer(study.k).fit(features.loc[train], rents[train]).predict(features.loc[test])
    result = study.test()
    assert result.rows == 18 and result.verdict.startswith("Better than")
    assert result.error == pytest.approx((predicted - rents[test]).abs().mean())
    assert result.baseline == pytest.approx((rents[train].mean() - rents[test]).abs().mean())
    assert np.allclose(result.predictions["predicted"].sort_index(), predicted)
    assert np.allclose(study.predict(features.loc[test]), predicted)
    assert f"error is {result.error:.0f}, against a baseline of {result.baseline:.0f}" in repr(
        result
    )


def test_the_interval_is_students_on_a_log_scale_and_a_group_counts_once():
    errors = np.array([1.0, 2, 2, 3, 5, 11])
    reach = stats.t.ppf(0.975, 5) * stats.sem(errors) / 4
    wanted = pytest.approx((4 / np.exp(reach), 4 * np.exp(reach)))
    assert error_interval(errors, np.arange(6), 6) == wanted
    assert error_interval(errors.repeat(3), np.arange(6).repeat(3), 6) == wanted


@pytest.mark.parametrize("rows", [6, 20, 100])
def test_the_interval_holds_the_true_error_about_19_times_in_20(rows):
    samples = np.random.default_rng(0).exponential(size=(1000, rows))
    intervals = [error_interval(errors, np.arange(rows), rows) for errors in samples]
    assert 0.92 <= np.mean([low < 1 < high for low, high in intervals]) <= 0.98


@pytest.mark.parametrize("noise", ["normal", "standard_cauchy", "lognormal"])
def test_noise_is_not_called_better(noise):
    for seed in range(15):
        labels = getattr(np.random.default_rng(seed + 99), noise)(size=60)
        assert knn.Study(flats(60, seed).assign(rent=labels), -1).test().verdict.startswith("No")


def test_beating_a_mean_that_one_typo_has_spoilt_is_not_enough():
    rents = np.random.default_rng(5).normal(800, 100, 90)
    rents[knn.Study(FLATS, -1).train.labels.index[0]] = 80_000
    result = knn.Study(FLATS.assign(rent=rents), -1).test()
    assert result.error < result.baseline and result.verdict.startswith("Not clearly")


def test_a_tiny_test_gives_no_interval():
    result = knn.Study(FLATS.head(10), -1).test()
    assert result.interval == (0, np.inf) and result.verdict.startswith("No")
    assert "too few" in repr(result) and "inf" not in repr(result)


def test_the_study_says_what_it_took_the_label_for_and_can_be_overruled():
    stars = FLATS.assign(rent=pd.qcut(FLATS["rent"], 5, labels=False) + 1)
    as_classes, as_number = knn.Study(stars, -1), knn.Study(stars, -1, regression=True)
    assert "regression=True" in repr(as_classes) and as_classes.test().accuracy > 0.4
    assert "regression=False" in repr(as_number) and as_number.test().error < 1
    assert knn.Study(stars.astype({"rent": "category"}), -1, regression=True).k == as_number.k
    for codes in np.arange(15) * 7 + 1000, np.arange(15) / 4 + 0.1:
        table = FLATS.assign(rent=np.tile(codes, 6))
        assert knn.read_table(table, -1).regression
        assert len(knn.Study(table, -1, regression=False).test().classes) == 15


@pytest.mark.parametrize(
    "rents, regression, words",
    [
        (["low", "high"] * 45, True, 'cannot be read as numbers: it holds "high" and "low"'),
        (["1", "2", "3+"] * 30, True, r'holds "3\+".*replace='),
        ([5] * 90, True, "two different numbers"),
        (FLATS["size"], False, "cannot be classes"),
        (FLATS["rent"], "True", "without quotes"),
    ],
)
def test_refusals(rents, regression, words):
    with pytest.raises(ValueError, match=words):
        knn.Study(FLATS.assign(rent=rents), -1, regression=regression)


@pytest.mark.parametrize(
    "form", ["${:,}", "{} €", "{} per month", "${}/month", "{} l/100 km", "{}元", "{}.00"]
)
def test_a_label_is_read_as_pupils_type_it(typed, form):
    rents = FLATS["rent"].map(form.format).mask(FLATS.index == 3, "unknown")
    data = knn.read_table(typed(FLATS.assign(rent=rents)), -1)
    assert data.regression and data.labels.tolist() == FLATS["rent"].drop(3).tolist()
    assert "Left out line 5, with no label." in data.notes


def test_a_decimal_comma(typed):
    table = FLATS.assign(rent=FLATS["rent"] / 100)
    assert knn.read_table(typed(table, sep=";", decimal=","), -1).labels.equals(table["rent"])


def test_a_total_and_a_mean_are_no_examples(typed):
    table = FLATS.assign(rent=FLATS["rent"].mask(FLATS.index == 3))
    below = table.agg(["sum", "mean"]).round(1).set_axis(["Total", "Average"])
    path = typed(pd.concat([table, below]).reset_index(names="flat"))
    assert knn.read_table(path, -1).labels.tolist() == table["rent"].dropna().tolist()


def test_a_query_outside_the_training_rows_is_told_so(capsys):
    study = knn.Study(FLATS, -1)
    rent = study.predict({"size": 60, "age": 30})
    assert capsys.readouterr().out == f'kNN predicts that "rent" is about {rent:.0f}.\n'
    study.predict({"size": 130, "age": 30})
    assert 'outside the training rows in: "size"' in capsys.readouterr().out


# The five properties of a reading, for such a label.


def test_the_order_of_the_rows_changes_no_columns_fate():
    table = FLATS.assign(running=range(5, 275, 3), cents=FLATS["rent"] * 100)
    for rows in table, table.sort_values("rent"), table.sort_values("size"), table[::-1]:
        reading = read_columns(rows, "rent")
        assert list(reading.left_out) == ["running", "cents"] and len(reading.labels) == 90


def test_odd_labels_get_one_refusal_whose_argument_works(typed):
    table = FLATS.astype(object)
    table.loc[[0, 1], "rent"], table.loc[2, "age"] = ["600-700", "about 500"], "none"
    with pytest.raises(ValueError, match='(?s)line 4.*line 2.*"600-700".*line 3') as refusal:
        knn.Study(typed(table), -1)
    *_, argument, last = str(refusal.value).splitlines()
    assert last.endswith('["age"].')
    assert len(knn.read_table(typed(table), -1, **eval(f"dict({argument})"))) == 88


def test_a_strong_predictor_is_used_and_named():
    study = knn.Study(FLATS.assign(deposit=(FLATS["rent"] * 2.7).round(-1)), "rent")
    assert "deposit" in study.train.features and '"deposit" alone' in repr(study.test())
    assert '"age" alone' not in repr(study)


def test_a_multiple_of_the_label_needs_many_rows_and_makes_no_groups():
    table = FLATS.assign(rent=FLATS["rent"].round(-1)).eval("yearly = 12 * rent")
    assert not read_columns(table.head(8), "rent").left_out
    assert "Rows with the same" not in repr(knn.Study(table, "rent"))


@pytest.mark.parametrize("name, people", [("pupil", 5), ("pupil", 20), ("flat", 60)])
def test_one_persons_rows_stay_together(name, people):
    random = np.random.default_rng(0)
    own = flats(people).assign(rent=random.normal(800, 200, people))
    table = own.loc[own.index.repeat(4)] + random.normal(0, 0.5, (4 * people, 3))
    table = table.assign(**{name: [f"someone {n}x" for n in table.index]}).reset_index(drop=True)
    study = knn.Study(table, "rent")
    assert list(study.train.features) == ["size", "age"]
    assert (table[name][study.train.labels.index].value_counts() == 4).all()
    assert study.test().verdict.startswith("No")


def test_the_labels_range_and_a_far_value_are_shown_and_can_be_replaced(typed):
    path = typed(FLATS.assign(rent=FLATS["rent"].mask(FLATS.index == 7, 95000)))
    shown = repr(knn.Study(path, -1))
    assert 'Check "rent" on line 9' in shown and f"rent    {FLATS['rent'].min()}" in shown
    assert "Check" not in repr(knn.Study(path, -1, replace={"rent": {95000: 950}}))
