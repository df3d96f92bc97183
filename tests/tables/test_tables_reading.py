"""A DataFrame as the source, the record of each column, and queries in the table's own terms."""

import numpy as np
import pandas as pd
import pytest

from knn_helpers.findings.queries import decode, encode
from knn_helpers.findings.reading import read_columns, read_table

BIRDS = pd.DataFrame(
    {
        "id": [1, 2, 3, 4, 5, 6],
        "wing": ["20 cm", "21 cm", None, "12 cm", "13 cm", "11 cm"],
        "mass": pd.array([990, -999, 1040, 310, None, 300], "Int64"),
        "beach": ["north", "south", "south", "south", None, "north"],
        "ringed": [True, False, True, False, False, True],
        "zone": pd.Categorical([1, 2, 3, 3, 2, 1]),
        "seen": pd.date_range("2024-03-01", periods=6),
        "tags": [[n] for n in range(6)],
        "is gull": [True] * 3 + [False] * 3,
    }
).set_axis([9, 9, 4, 2, 1, 0])
QUERY = {"wing": 20, "mass": 990, "beach": "north", "ringed": True, "zone": 1}


@pytest.fixture(scope="module")
def reading():
    return read_columns(BIRDS, "is gull")


def test_each_column_has_a_record(reading):
    kinds = {name: column.kind for name, column in reading.sheet.columns.items()}
    assert list(kinds.values()) == ["numbers"] * 3 + ["words"] * 3 + ["dates", "text"]
    assert list(reading.left_out) == ["id", "seen", "tags"]
    assert reading.words == {
        "beach": ["beach = north", "beach = south"],
        "ringed": ["ringed"],
        "zone": ["zone = 1", "zone = 2", "zone = 3"],
    }
    np.testing.assert_array_equal(reading.features["mass"], [990, np.nan, 1040, 310, np.nan, 300])
    assert reading.labels.tolist() == BIRDS["is gull"].tolist()


def test_the_callers_frame_is_left_alone():
    frame = BIRDS.copy()
    data = read_table(frame, "is gull")
    data.features.iloc[:] = 0
    pd.testing.assert_frame_equal(frame, BIRDS)
    assert "rows 1, 2 and 4" in " ".join(data.notes)


def test_a_frames_numbered_columns_go_by_name():
    frame = pd.DataFrame({1: [1.5, 2.5, 3.5, 9], 2: [7, 8, 9, 5], 3: list("abab")})
    assert read_table(frame, 3, [1]).features["1"].tolist() == [1.5, 2.5, 3.5, 9]


def test_a_query_becomes_the_same_features_as_a_row(reading):
    assert encode(reading, QUERY).to_numpy().tolist() == [[20, 990, 1, 0, 1, 1, 0, 0]]
    assert encode(reading, QUERY | {"wing": "20 cm", "beach": "North"}).equals(
        encode(reading, QUERY)
    )
    for rows in (BIRDS.iloc[:, ::-1], [decode(reading, row) for row in range(6)]):
        pd.testing.assert_frame_equal(
            encode(reading, rows).reset_index(drop=True), reading.features
        )


def test_a_missing_value_in_a_query(reading):
    missing = encode(reading, dict.fromkeys(QUERY)).iloc[0]
    np.testing.assert_array_equal(missing, [np.nan, np.nan, 0, 0, np.nan, 0, 0, 0])


@pytest.mark.parametrize(
    "query, message",
    [
        (QUERY | {"wng": 20}, "no column 'wng'.*\"wing\""),
        (QUERY | {"beach": "east"}, '"east".*"north" and "south"'),
        (QUERY | {"wing": "20 m"}, '"wing".*"20 m"'),
        (QUERY | {"wing": np.inf}, "plain number"),
        (QUERY | {"mass": "1,040"}, "plain number"),
        ({"wing": 20}, 'lacks "mass", "beach"'),
        ([20, 990, "north", True, 1], "name of its column"),
        (QUERY | {"wing": [1, 2], "mass": [1]}, "name of its column"),
    ],
)
def test_queries_that_are_refused(reading, query, message):
    with pytest.raises(ValueError, match=message):
        encode(reading, query)
