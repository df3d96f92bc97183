"""Tables that people teach with, and surveys as classes make them, give their known results."""

from pathlib import Path

import pandas as pd
import pytest

from knn_helpers.findings.queries import encode
from knn_helpers.findings.reading import read_columns, read_table

SURVEYS = Path(__file__).parent / "surveys"


@pytest.mark.parametrize(
    "name, label, features, shape, total",
    [
        ("datingTestSet.txt", -1, None, (1000, 3), 33642813.0338),
        ("datingTestSet2.txt", -1, None, (1000, 3), 33642813.0338),
        ("datingTestSet2_crlf.txt", -1, None, (1000, 3), 33642813.0338),
        ("uci_iris.data", -1, None, (150, 4), 2078.2),
        ("phpml_iris.csv", "species", None, (150, 4), 2078.2),
        ("kaggle_Iris.csv", "species", None, (150, 4), 2078.2),
        ("penguins.csv", "species", None, (342, 5), 2213346),
        ("wdbc_kaggle_data.csv", "diagnosis", None, (569, 30), 1056474.4596),
        ("breast-cancer-wisconsin.data", -1, range(1, 10), (683, 9), 19353),
        ("breast-cancer-wisconsin.data", -1, None, (683, 9), 19353),
        ("seeds_dataset.txt", -1, None, (210, 7), 10137.3759),
        ("fruit_data_with_colors.txt", "fruit_name", None, (59, 4), 10542.11),
        ("watermelon_gbk.csv", "好瓜", None, (17, 2), 12.673),
    ],
)
def test_the_numbers_of_public_files(public, name, label, features, shape, total):
    table = read_table(public / name, label, features).features
    words = table.filter(like=" = ").columns
    assert table.drop(columns=words).shape == shape
    assert table.drop(columns=words).sum().sum() == pytest.approx(total, abs=1e-4, rel=0)
    assert len(words) == (5 if name == "penguins.csv" else 0)


@pytest.mark.parametrize(
    "name, label, rows, columns, classes",
    [
        ("car.data", "class", 1728, 6, 4),
        ("credit.csv", "default", 1000, 20, 2),
        ("kidney_disease.csv", "classification", 400, 24, 2),
        ("whitewines.csv", "quality", 4898, 11, 7),
    ],
)
def test_the_whole_of_a_public_table_is_used(public, name, label, rows, columns, classes):
    reading = read_columns(public / name, label)
    assert (len(reading.features), reading.labels.nunique()) == (rows, classes)
    assert len(reading.used) == columns
    pd.testing.assert_frame_equal(encode(reading, pd.read_csv(public / name)), reading.features)


@pytest.mark.parametrize(
    "name, label, rows, used",
    [
        ("named_max", "club", 40, "sport music maths"),
        ("class_codes", "travel", 30, "class km minutes"),
        ("three_plus", "travel", 30, "siblings km minutes"),
        ("true_false", "travel", 30, "has_pass km minutes"),
        ("follow_up", "pet", 30, "km minutes"),
        ("minus_999", "travel", 37, "km minutes"),
        ("copies", "coin", 300, "a b c"),
        ("row_order", "bed", 60, "noise"),
        ("rare_class", "travel", 100, "km minutes"),
    ],
)
def test_surveys(name, label, rows, used):
    reading = read_columns(SURVEYS / f"{name}.csv", label)
    data = read_table(SURVEYS / f"{name}.csv", label)
    assert len(data) == rows and [column.name for column in reading.used] == used.split()
    assert all(f'"{column}"' in " ".join(data.notes) for column in reading.left_out)


@pytest.mark.parametrize("name", ["class_codes", "three_plus"])
def test_codes_and_answers_are_words(name):
    assert read_columns(SURVEYS / f"{name}.csv", "travel").used[0].kind == "words"


def test_versions_are_three_classes():
    labels = read_table(SURVEYS / "version_labels.csv", "version").labels
    assert set(labels) == {"3.1", "3.10", "3.9"}


def test_mixed_units_are_refused():
    with pytest.raises(ValueError, match='"steps".*"950"'):
        read_table(SURVEYS / "mixed_units.csv", "travel")


def test_a_height_is_a_number_to_predict():
    assert read_table(SURVEYS / "height_label.csv", "height cm").regression


@pytest.mark.parametrize(
    "name, label",
    [("accents_cp1252.csv", "città"), ("birds.xls", "species"), ("birds.arff", "species")],
)
def test_other_formats(name, label):
    data, clean = read_table(SURVEYS / name, label), pd.read_csv(SURVEYS / "../typed/clean.csv")
    pd.testing.assert_frame_equal(data.features, clean.iloc[:, :2])
    assert data.labels.tolist() == clean["species"].tolist()
