"""From cells to a Dataset: which columns and rows are used, and what the labels become."""

import numpy as np
import pandas as pd
import pytest

from knn_helpers.findings.reading import read_columns, read_table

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
        return read_table(tmp_path / "table.csv", label, features)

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
        ("call", ["kyow", "kik", "ha", "kik", "kyow", "kee", "ha", "kee"] * 4),
        ("created_at", [1_700_000_000 + 977 * n**2 for n in SHUFFLED]),
        ("startTime", [1_700_000_000_000 + 977 * n**2 for n in SHUFFLED]),
        ("Timestamp", [45000.5, 45001.25, 45000.75, 45002.5]),
        ("eggs", [3, "", "", 1, "", "", "", 2]),
        ("if gull, which", ["herring", "", "black", "", "herring", ""] * 4),
        ("legs", [2, 4] * 12),
        ("country", ["Wales"] * 4),
        ("ticket", [f"PC {n}" if n % 4 == 0 else n for n in range(60)]),
        ("nothing", [""] * 6),
        ("y", [0, 1] * 12),
        ("y", [1, -1] * 12),
        ("kind_code", [20, 10] * 12),
    ],
)
def test_left_out_unless_asked_for(read, name, values):
    data = read({name: values})
    assert data.features.columns.tolist() == ["size"]
    assert len(data) == len(values)
    assert data.notes[0].startswith(f'Column "{name}": Left out')
    assert "features=" in data.notes[-1]


@pytest.mark.parametrize("name", ["revenue", "revenue to date", "stamp duty", "population"])
def test_billions_are_not_taken_for_unix_times(read, name):
    data = read({name: [1_100_000_000 + 200_003 * n**2 for n in SHUFFLED]})
    assert name in data.features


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
        ("ID card?", [0, 1, 0, 1, 1, 1]),
        ("constant", [1] * 6),
        ("hours", range(1, 13)),
        ("balance", [-2000, -999, 500, 4000]),
        ("height", [150, 999, 160, -99]),
    ],
)
def test_real_features_are_kept_without_a_note(read, name, values):
    data = read({name: values})
    assert data.features[name].tolist() == list(values)
    assert data.notes == []


@pytest.mark.parametrize(
    "values, expected",
    [
        (list("nswnsw"), {"x = n": "100100", "x = s": "010010", "x = w": "001001"}),
        (["n", "", "s", "s", "NA", "n"], {"x = n": "100001", "x = s": "001100"}),
        (list("fmmffm"), {"x = m": "011001"}),
        ([True, False, False, True], {"x": "1001"}),
        (["yes", "Yes", "no", "no", "yes", "yes"], {"x": "110011"}),
        (["yes", "Yes", "NO", "no"] * 2, {"x": "11001100"}),
        (["none", "own", "own", "none"], {"x = own": "0110"}),
        (["7A", "8A", "8A", "7A"], {"x = 8A": "0110"}),
        ([0, 1, "3+", 0, 0, 1], {"x = 0": "100110", "x = 1": "010001", "x = 3+": "001000"}),
        (["AA", "Aa", "aa"] * 2, {"x = AA": "100100", "x = Aa": "010010", "x = aa": "001001"}),
    ],
)
def test_words_become_features_and_cost_no_row(read, values, expected):
    features = read({"x": values}).features.drop(columns="size").astype(int).astype(str)
    assert {name: "".join(features[name]) for name in features} == expected


def test_features_overrules_words_that_give_the_label_away(read):
    assert read({"call": ["ha", "kik"] * 3}, features="call").features.shape == (6, 1)


def test_numbers_with_many_slips_are_asked_about(read):
    with pytest.raises(ValueError, match='line 59, the column "mass" holds "57\\?"'):
        read({"mass": [f"{n}?" if n % 3 == 0 else n for n in range(60)]})


@pytest.mark.parametrize("code", [-999, -9999])
def test_a_code_far_outside_its_column_is_missing(read, code):
    data = read({"heat": [-5, code, 20, 31, 8]})
    assert data.features["heat"].tolist() == [-5, 20, 31, 8] and str(code) in data.notes[0]


def test_a_code_close_to_its_column_is_kept(read):
    data = read({"balance": [-700, -999, 900, 31, 8]})
    assert data.features["balance"].min() == -999


def test_words_cannot_make_a_table_too_large(monkeypatch):
    monkeypatch.setattr("knn_helpers.tables.MOST_VALUES", 17)
    with pytest.raises(ValueError, match="6 rows of 3 features"):
        read_columns(pd.DataFrame({"x": list("nswnsw"), "kind": list("ababab")}), "kind")


@pytest.mark.parametrize("label", ["pass", -1])
def test_a_columns_name_may_be_one_of_its_values(tmp_path, label):
    (tmp_path / "t.csv").write_text("hours,pass\n5.5,pass\n2,fail\n7,pass\n1,fail\n")
    assert read_table(tmp_path / "t.csv", label).features["hours"].tolist() == [5.5, 2, 7, 1]


@pytest.mark.parametrize("first", ["unknown", "?", "3+", ""])
def test_an_odd_first_row_is_no_header(tmp_path, first):
    rows = "2,n,fail\n1,s,pass\n1,s,fail\n2,n,pass\n1,n,fail\n"
    (tmp_path / "t.csv").write_text(f"{first},n,pass\n{rows}")
    assert len(read_columns(tmp_path / "t.csv", -1).labels) == 6


def test_advice_on_times_can_be_followed(read):
    seconds = [90, 95, 130, 61, 200, 77]
    with pytest.raises(ValueError, match=r"90 \(seconds\) for 1:30"):
        read({"lap": [f"{n // 60}:{n % 60:02}" for n in seconds]}, features="lap")
    assert read({"lap": seconds}).features["lap"].tolist() == seconds


def test_a_measurement_may_settle_the_class_in_several_stretches(read):
    hours = np.tile(range(24), 3)
    kinds = np.where(np.isin(hours, [7, 8, 9, 16, 17, 18]), "busy", "quiet")
    assert "hour" in read({"hour": hours, "kind": kinds}).features


def test_row_numbers_with_no_header(read):
    data = read({"n": range(1, 21)}, -1, header=False)
    assert data.features.columns.tolist() == ["column 1"]


def test_a_column_that_marks_one_class_by_name(read):
    owls = [0, 0, 1] * 9
    data = read({"is_owl": owls, "hunts": owls, "kind": ["gull", "tern", "owl"] * 9})
    assert data.features.columns.tolist() == ["hunts", "size"]


@pytest.mark.parametrize("features", [["size", " ID"], [1, 0], np.array([1, 0]), (-2, "id")])
def test_features_says_exactly_which(read, features):
    data = read({"id": [1, 2, 3, 4]}, features=features)
    assert data.features.columns.tolist() == ["size", "id"]
    assert data.notes == []


def test_missing_values_and_typos_in_other_columns_cost_nothing(read):
    assert len(read({"mass": [1, "", "3x3", 4]}, features="size")) == 4


@pytest.mark.parametrize("mark", ["", " ", "NA", "NA ", "?", "n/a", "-", "NaN", "unknown"])
def test_a_row_with_a_missing_value_is_left_out(read, mark):
    data = read({"mass": [1.5, mark, 3.5, 4.5, 5.5, 6.5]})
    assert data.features["mass"].tolist() == [1.5, 3.5, 4.5, 5.5, 6.5]
    assert data.labels.tolist() == ["gull", "gull", "tern", "gull", "tern"]
    assert data.notes == [
        'Left out 1 of 6 rows (line 3) for a missing value in "mass". A Study keeps such rows.'
    ]


@pytest.mark.parametrize(
    "columns, options, message",
    [
        ({}, {"label": "type"}, 'no column \'type\'.*"mass", "size" and "kind"'),
        ({}, {"label": 3}, "no column 3"),
        ({}, {"label": None}, "no column None"),
        ({}, {"label": True}, "no column True"),
        ({}, {"features": []}, "at least one"),
        ({}, {"features": ["size", -1]}, "not the label"),
        ({}, {"features": ["size", 1]}, "twice"),
        ({"mass": list("abcdef")}, {"features": ["mass"]}, '"mass" has no numbers'),
        ({"mass": list("abcdef"), "size": ["a"] * 6}, {}, "No column.*same in every row"),
        (
            {"mass": [1, 2, 4, "", "", ""], "size": ["", "", "", 5, 2, 3]},
            {},
            "The missing values in",
        ),
        ({"mass": ["1.2K", "3K", 950, "8K", "2K", "1K"]}, {}, 'line 4.*"mass".*"950"'),
        ({"kind": [""] * 6}, {}, "is empty"),
        ({"kind": ["gull"] * 6}, {}, "two classes"),
        ({"kind": list("abcdef")}, {}, "names or ids"),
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
        (["AA"] * 9 + ["Aa"] * 2 + ["aa"], None),
        (["AA", "Aa", "aa", "BB"] * 3, None),
        (["3.1", "3.10", "3.9"] * 2, None),
        ([0, 1, -999, 1, 0], [0, 1, 1, 0]),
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


def test_a_class_lost_to_missing_values_is_named(read):
    data = read({"size": [1.5, 2.5, 3.5, ""], "mass": [5, 7, 9, 9], "kind": list("abac")})
    assert 'That leaves no rows with the label "c".' in data.notes


def test_a_wide_table(read):
    pixels = np.random.default_rng(0).integers(0, 256, (40, 784))
    data = read({f"{n // 28}x{n % 28}": pixels[:, n] for n in range(784)})
    assert (data.features.to_numpy()[:, :784] == pixels).all()
    assert data.notes == []


@pytest.mark.parametrize(
    "labels",
    [
        [3, 5, 7, 8, 12, 14, 15, 17, 19, 20, 5, 7],
        [310, 295, 330, 1040, 995, 995],
        [*range(170, 230)] * 10,
    ],
)
def test_a_measurement_is_a_number_to_predict(read, labels):
    data = read({"mass": [1.5] * len(labels), "kind": labels})
    assert data.regression and data.labels.tolist() == labels
