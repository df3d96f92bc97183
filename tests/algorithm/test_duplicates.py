"""Copied rows stay on one side of every split and fold. Rows that agree by chance need not."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import knn_helpers as knn
from knn_helpers.duplicates import duplicate_groups


def noise(rows, times, seed=0):
    random = np.random.default_rng(seed)
    features, labels = random.random((rows, 3)), random.choice(["heads", "tails"], rows)
    return knn.Dataset(np.tile(features, (times, 1)), np.tile(labels, times))


def survey(people, seed, words=False):
    random = np.random.default_rng(seed)
    answers = pd.DataFrame(random.integers(1, 6, (people, 3)))
    table = pd.get_dummies(answers.astype(str)) if words else answers
    return table.to_numpy(float), random.integers(0, 2, people)


def rows_of(data):
    return set(map(tuple, data.features.to_numpy()))


@pytest.mark.parametrize("stratify", [True, False])
def test_copies_stay_on_one_side_and_it_is_said_once(stratify, capsys):
    train, test = noise(100, 3).split(stratify=stratify)
    assert (len(train), len(test)) == (240, 60) and not rows_of(train) & rows_of(test)
    assert "200 of the 300 rows" in train.notes[0]
    assert capsys.readouterr().out == train.notes[0] + "\n"


@pytest.mark.parametrize("folds", [5, 300])
def test_copied_noise_scores_as_noise(folds, capsys):
    data = noise(100, 3)
    assert knn.cross_validate(data.features, data.labels, 1, folds)["mean"][1] < 0.65
    assert "identical rows stay on one side" in capsys.readouterr().out
    assert knn.cross_validate(data.features, data.labels, 1, folds, groups=None)["mean"][1] > 0.9
    assert knn.compare_settings(data.features, data.labels)["accuracy"].max() < 0.7
    assert capsys.readouterr().out.count("identical rows") == 1


@pytest.mark.parametrize("words", [False, True])
@pytest.mark.parametrize("people", [20, 60, 200, 3000])
def test_people_who_agree_by_chance_are_not_duplicates(people, words):
    assert all(duplicate_groups(*survey(people, seed, words)) is None for seed in range(5))


@pytest.mark.parametrize("words", [False, True])
@pytest.mark.parametrize("people", [20, 60, 200])
def test_a_survey_pasted_twice_is_duplicates(people, words):
    table, labels = survey(people, 0, words)
    assert duplicate_groups(np.tile(table, (2, 1)), np.tile(labels, 2)) is not None


@pytest.mark.parametrize("times", [2, 3, 7])
def test_copies_of_a_single_column_are_found_but_its_chance_repeats_are_not(times):
    data = noise(40, times).select(0).take(slice(1, None))
    assert duplicate_groups(data.features.to_numpy(), data.labels.to_numpy()) is not None
    for seed in range(30):
        ages = np.random.default_rng(seed).integers(20, 60, (40 * times, 1))
        assert duplicate_groups(ages.astype(float), ages[:, 0] > 40) is None


def test_a_duplicate_with_a_missing_value_is_still_one():
    table = np.random.default_rng(0).random((30, 2))
    table[::2, 1] = np.nan
    assert duplicate_groups(np.tile(table, (2, 1)), np.zeros(60)).tolist() == [*range(30)] * 2


@pytest.mark.parametrize("load", [knn.load_iris, knn.load_wine, knn.load_dating])
def test_the_lessons_tables_split_as_usual(load):
    data = load()
    names = data.features.columns
    for part in data, data.split()[0], data.select(names[:2]), data.select(names[-2:]):
        assert duplicate_groups(part.features.to_numpy(), part.labels.to_numpy()) is None


def test_public_tables(public):
    wines = pd.read_csv(public / "whitewines.csv")
    train, test = knn.Dataset(wines.drop(columns="quality"), wines["quality"]).split()
    assert not rows_of(train) & rows_of(test) and abs(len(test) - 980) < 40
    cells = pd.read_csv(public / "breast-cancer-wisconsin.data", header=None, na_values="?")
    assert duplicate_groups(cells.iloc[:, 1:-1].to_numpy(), cells[10].to_numpy()) is None


def test_one_huge_group_never_drowns_the_test_rows():
    data = noise(100, 1).take([*range(100), *[0] * 60])
    assert {len(data.split(seed=seed)[1]) for seed in range(20)} <= {19, 20}


@settings(max_examples=40)
@given(st.lists(st.tuples(*[st.integers(0, top) for top in (3, 2, 7)]), min_size=4, max_size=16))
def test_leaving_one_group_out_is_a_loop_over_core(rows):
    x, labels, groups = np.array([*rows, (0, 3, 8), (1, 3, 9)]).T
    ours = knn.cross_validate(x[:, None], labels, [1, 2], folds=len(x), groups=groups)
    for k in 1, 2:
        scores = [
            np.mean(
                [
                    knn.classify([query], x[~held, None], labels[~held], k)[0][0] == truth
                    for query, truth in zip(x[held], labels[held])
                ]
            )
            for held in (groups == group for group in set(groups))
        ]
        assert ours["mean"][k] == pytest.approx(np.mean(scores))


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 9)), max_size=40), st.integers(0, 9))
def test_a_group_is_never_divided(rows, seed):
    labels, groups = np.array([*rows, (3, 10), (3, 11)]).T
    train, test = knn.Dataset(groups[:, None], labels).split(seed=seed, groups=groups)
    assert len(train) + len(test) == len(labels) and len(train) and len(test)
    assert not rows_of(train) & rows_of(test)
    folds = knn.fold_numbers(labels, 2, seed, groups)
    assert set(folds) == {0, 1} and not set(groups[folds == 0]) & set(groups[folds == 1])
