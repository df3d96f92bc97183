"""From cells to a Dataset: which columns and rows are used, and what the labels become."""

import numpy as np
import pandas as pd
import pytest

from knn_helpers.tables import read_table as load_table

SHUFFLED = np.random.default_rng(0).permutation(60)


@pytest.fixture
def read(tmp_path):
    """Read a table of these columns, with a measurement "size" and a label "kind" added."""

    def read(columns, label="kind", features=None, header=True):
        rows = len(next(iter(columns.values())))
        size = np.random.default_rng(1).uniform(10, 20, rows).round(2)
        usual = {"size": size, "kind": ["gull", "tern"] * (rows // 2) + ["gull"] * (rows % 2)}
        table = pd.DataFrame(columns | {k: v for k, v in usual.items() if k not in columns})
        table.to_csv(tmp_path / "table.csv", index=False, header=header)
        return load_table(tmp_path / "table.csv", label, features)

    return read


@pytest.mark.parametrize(
    "name, values",
    [
        ("PassengerId", [8, 900, 31, 31, 5, 77]),
        ("bird_ID", [8, 900, "17b", 31, "", 77]),
        ("Unnamed: 0", [0, 1, 2, 0, 1, 2]),
        ("No.", [1, 2, 4, 5, 8, 9]),
        ("Sample code number", [8123, 900, 31, 32, 5, 77]),
        ("bird", SHUFFLED + 1001),
        ("bird", [n for n in range(70) if n % 7]),
        ("name", ["Ann", "Bo", "Cy", "Di"]),
        ("day", ["2024-01-02", "2024-01-03"] * 2),
        ("ringed", [True, False, False, True]),
        ("ticket", [f"PC {n}" if n % 4 == 0 else n for n in range(60)]),
        ("nothing", [""] * 6),
        ("y", [0, 1] * 3),
        ("y", [1, -1] * 3),
        ("kind_code", [20, 10] * 3),
    ],
)
def test_left_out_unless_asked_for(read, name, values):
    data = read({name: values})
    assert data.features.columns.tolist() == ["size"]
    assert len(data) == len(values)
    assert len(data.notes) == 1 and f'Left out the column "{name}"' in data.notes[0]


@pytest.mark.parametrize(
    "name, values",
    [
        ("age", [18, 19, 21, 22, 23, 25]),
        ("height", range(150, 162)),
        ("miles", sorted(SHUFFLED**2)),
        ("number of eggs", [3, 1, 4, 2, 6, 5]),
        ("UV index", [3, 1, 4, 2, 6, 5]),
        ("NO", [3, 1, 4, 2, 3, 1]),
        ("pipe ID", [1.5, 2.5, 2.0, 1.0]),
        ("humid", [3, 1, 4, 2, 6, 5]),
        ("mass", [1000, 300, 1100, 310, 990, 295]),
        ("ringed", [0, 1, 0, 1, 1, 1]),
        ("constant", [1] * 6),
    ],
)
def test_real_features_are_kept_without_a_note(read, name, values):
    data = read({name: values})
    assert data.features[name].tolist() == list(values)
    assert data.notes == []


@pytest.mark.parametrize("name, values", [("hours", range(1, 13)), ("legs", [2, 4] * 6)])
def test_doubtful_features_are_kept_with_a_note(read, name, values):
    data = read({name: values})
    assert name in data.features
    assert data.notes[0].startswith(f'Kept the column "{name}"')


def test_row_numbers_with_no_header(read):
    data = read({"n": range(1, 7)}, -1, header=False)
    assert data.features.columns.tolist() == ["column 1"]


def test_a_column_that_marks_one_class_by_name(read):
    owls = [0, 0, 1] * 3
    data = read({"is_owl": owls, "hunts": owls, "kind": ["gull", "tern", "owl"] * 3})
    assert data.features.columns.tolist() == ["hunts", "size"]


@pytest.mark.parametrize("features", [["size", " ID"], [1, 0], np.array([1, 0]), (-2, "id")])
def test_features_says_exactly_which(read, features):
    data = read({"id": [1, 2, 3, 4]}, features=features)
    assert data.features.columns.tolist() == ["size", "id"]
    assert data.notes == []


def test_gaps_and_typos_in_other_columns_cost_nothing(read):
    assert len(read({"mass": [1, "", "3x3", 4]}, features="size")) == 4


@pytest.mark.parametrize("gap", ["", " ", "NA", "NA ", "?", "n/a", "-", "NaN", "None"])
def test_a_row_with_a_gap_is_left_out(read, gap):
    data = read({"mass": [1.5, gap, 3.5, 4.5]})
    assert data.features["mass"].tolist() == [1.5, 3.5, 4.5]
    assert data.labels.tolist() == ["gull", "gull", "tern"]
    assert data.notes[0].startswith('Left out 1 of 4 rows (line 3) for a gap in the column "mass"')


@pytest.mark.parametrize(
    "columns, options, message",
    [
        ({}, {"label": "type"}, 'no column \'type\'.*"mass", "size" and "kind"'),
        ({}, {"label": 3}, "position from 0 to 2"),
        ({}, {"label": None}, "no column None"),
        ({}, {"label": True}, "no column True"),
        ({}, {"label": "size"}, "measurement"),
        ({}, {"features": []}, "empty"),
        ({}, {"features": ["size", -1]}, "is the label"),
        ({}, {"features": ["size", 1]}, "twice"),
        ({"mass": list("abcdef")}, {"features": ["mass"]}, 'line 2.*"mass".*"a"'),
        ({"mass": [1, 2, *"cdef"]}, {"features": ["mass", "size"]}, 'line 4.*"mass".*"c"'),
        ({"mass": list("abcdef"), "size": [0, 1] * 3}, {}, "No column of numbers.*label again"),
        ({"mass": [1.5, ""] * 3, "size": ["", 2.5] * 3}, {}, "Every row has a gap"),
        ({"kind": [""] * 6}, {}, "is empty"),
        ({"kind": ["gull"] * 6}, {}, "two classes"),
        ({"kind": list("abcdef")}, {}, "names or ids"),
        ({"kind": [310, 295, 330, 1040, 995, 995]}, {}, "measurement"),
        ({"mass": [1.5] * 600, "kind": [*range(170, 230)] * 10}, {}, "measurement"),
    ],
)
def test_refusals(read, columns, options, message):
    with pytest.raises(ValueError, match=message):
        read({"mass": [1.5, 2.5, 3.5, 4.5, 5.5, 6.5]} | columns, **options)


@pytest.mark.parametrize(
    "written, expected",
    [
        (["None", "Mild", "None", "Severe"], None),
        (["NA", "EU", "AS", "NA"], None),
        (["Na", "K", "Na", "K"], None),
        (["+", "-", "+", "-"], None),
        (["TRUE", "FALSE", "TRUE", "FALSE"], None),
        (["<b>x</b>", "$5-$10", "_other", "$5-$10"], None),
        (["$5", "$10", "$5", "$10"], None),
        (["1", "2", "3+", "1", "2"], None),
        (["Good", "Average", "Poor", "Good", "Total", "Average"], None),
        (["gull", "tern"] * 5 + ["gull", "owl"], None),
        ([*range(30), *range(15)], None),
        ([f"class {n}" for n in range(30)] * 2, None),
        ([0.5, 1.0, 0.5, 1.5], None),
        (["1.0", "2", "", "2.0", "NA"], [1, 2, 2]),
        (["gull", "NA", "tern", "?", " ", "gull"], ["gull", "tern", "gull"]),
        (["Gull", "gull ", "gull", "TERN", "tern"], ["gull"] * 3 + ["TERN"] * 2),
        (["caf\u00e9", "cafe\u0301", "tea", "tea"], ["café", "café", "tea", "tea"]),
    ],
)
def test_labels(read, written, expected):
    labels, expected = read({"kind": written}).labels.tolist(), expected or written
    assert labels == expected
    assert list(map(type, labels)) == list(map(type, expected))


def test_a_total_below_number_labels_leaves_them_numbers(read):
    data = read({"size": [1.5, 2.5, 3.5, 4.5, 12], "kind": [1, 2, 1, 2, "Total"]})
    assert data.labels.tolist() == [1, 2, 1, 2]


def test_a_last_row_that_adds_up_by_chance_is_kept(read):
    assert len(read({"size": [1, 2, 2, 5], "kind": list("abab")})) == 4


def test_a_class_lost_to_gaps_is_named(read):
    data = read({"size": [1.5, 2.5, 3.5, ""], "mass": [5, 7, 9, 9], "kind": list("abac")})
    assert data.notes[-1] == 'That leaves no rows with the label "c".'


def test_a_wide_table(read):
    pixels = np.random.default_rng(0).integers(0, 256, (40, 784))
    data = read({f"{n // 28}x{n % 28}": pixels[:, n] for n in range(784)})
    assert (data.features.to_numpy()[:, :784] == pixels).all()
    assert data.notes == []
