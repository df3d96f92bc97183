"""Surveys as people type them: the files in answers/, and five properties of any such table."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import knn_helpers as knn
from knn_helpers.findings.choosing import why_left_out
from knn_helpers.findings.queries import encode
from knn_helpers.findings.reading import read_columns
from knn_helpers.tables import read_sheet

TABLES = Path(__file__).parents[1] / "tables"
ANSWERS = TABLES / "answers"
CLEAN = pd.read_csv(ANSWERS / "clean.csv")
SEEDS = range(5)


def study_of(name, **options):
    return knn.Study(ANSWERS / f"{name}.csv", -1, **options)


def refusal(source, **options):
    with pytest.raises(ValueError) as raised:
        knn.read_table(source, -1, **options)
    return str(raised.value)


def pasted(message):
    return eval(re.search(r"^ +replace=(.*),$", message, re.MULTILINE)[1])


def line_of(study, name):
    return next(line.split() for line in repr(study).splitlines() if line.startswith(f"  {name} "))


def on_both_sides(study, people):
    is_training = np.isin(range(len(people)), study.train.labels.index)
    return set(people[is_training]) & set(people[~is_training])


def with_column(name, values):
    return pd.concat([pd.Series(values, name=name), CLEAN], axis=1)


@pytest.mark.parametrize(
    "name, replace",
    [("clean", None), ("some_with_unit", None), ("none_for_zero", {"siblings": {"none": 0}})],
)
def test_files_that_give_the_clean_table(name, replace):
    features = knn.read_table(ANSWERS / f"{name}.csv", -1, replace=replace).features
    assert features.sum().tolist() == pytest.approx([332.9, 2430, 126])
    assert features.equals(CLEAN.iloc[:, :3].astype(float))


def test_none_and_ranges_are_asked_about():
    assert pasted(refusal(ANSWERS / "none_for_zero.csv")) == {"siblings": {"none": 0}}
    message = refusal(ANSWERS / "range_and_unit.csv")
    assert re.search('line 6, .*"15-20"', message) and re.search('32 and 63.*"10 mins"', message)


def test_a_value_far_out_is_used_and_named():
    study = study_of("one_in_metres")
    assert '"km" on line 12.' in repr(study) and line_of(study, "km")[3] == "900"
    assert "Far from" not in repr(study_of("clean"))


def test_prices():
    study = study_of("prices")
    row = encode(study._reading, {"minutes": 30, "price": "$471,000", "pocket": "NT$2,500"})
    first = knn.read_table(ANSWERS / "prices.csv", -1).features.iloc[0]
    assert first.tolist() == row.iloc[0].tolist() == [30, 471000, 2500]


@pytest.mark.parametrize(
    "name, column, joint, count",
    [("tick_all", "sports", ";", 5), ("wenjuanxing", "3、你喜欢哪些运动？", "┋", 4)],
)
def test_each_ticked_choice_is_a_feature(name, column, joint, count):
    reading = read_columns(ANSWERS / f"{name}.csv", -1)
    typed = pd.read_csv(ANSWERS / f"{name}.csv")
    expected = typed[column].str.get_dummies(joint).add_prefix(f"{column} = ").astype(float)
    assert expected.shape == (90, count) and reading.features[expected.columns].equals(expected)
    assert encode(reading, typed).equals(reading.features)


def test_missing_values_are_counted_among_words_and_numbers():
    assert line_of(study_of("tick_all"), "bike")[1] == "20"
    survey = study_of("wenjuanxing")
    assert line_of(survey, "2、你的身高（厘米）")[4] == "5"
    assert "dates" not in line_of(survey, "来自IP") and "dates" in line_of(survey, "提交答卷时间")


@pytest.mark.parametrize(
    "name, column", [("sorted_scores", "score"), ("months", "month"), ("rare_blanks", "km")]
)
def test_good_columns_are_used(name, column):
    study = study_of(name)
    assert column in study.train.features and not study.train.notes
    assert name != "sorted_scores" or study.test().accuracy > 0.9


# 1. Neither the order of the rows nor the seed changes what becomes of a column.


def fates(path):
    try:
        reading = read_columns(path, -1)
    except ValueError as error:
        return sorted(re.findall('holds (".*")', str(error)))
    return reading.left_out, list(reading.features), reading.features.sum().round(6).tolist()


@pytest.mark.parametrize(
    "path",
    [
        *sorted(ANSWERS.iterdir()),
        *(TABLES / f"surveys/{n}.csv" for n in ["row_order", "follow_up"]),
    ],
    ids=lambda path: path.stem,
)
def test_the_order_of_the_rows_changes_no_column(path, tmp_path):
    cells = pd.read_csv(path, dtype=str, keep_default_na=False)
    orders = [cells.sample(frac=1, random_state=seed) for seed in range(2)]
    for name in cells.columns[[0, -1]]:
        orders.append(cells.iloc[pd.to_numeric(cells[name], "coerce").fillna(0).argsort()])
        orders.append(cells.sort_values(name, ascending=False))
    for order in orders:
        order.to_csv(tmp_path / "t.csv", index=False)
        assert fates(tmp_path / "t.csv") == fates(path)


def test_the_seed_changes_no_column():
    shown = {repr(study_of("rare_blanks", seed=seed)).split("The classes")[0] for seed in SEEDS}
    assert len(shown) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_twenty_evenly_spaced_numbers_are_a_running_number(seed):
    random = np.random.default_rng(seed)
    for rows in 19, 20, 90:
        numbers = random.integers(-50, 5000) + random.integers(1, 30) * random.permutation(rows)
        assert ("x" in read_columns(CLEAN[:rows].assign(x=numbers), "travel").left_out) == (
            rows > 19
        )


# 2. Numbers with a few odd spellings are never words or free text.

ODD = ["none", "None", "15-20", "about 10", "two", "10 mins", "1h", "1O", "idk", "5?", "1/2", "~3"]


@pytest.mark.parametrize("seed", range(40))
def test_one_refusal_lists_every_odd_cell_and_its_argument_settles_them(seed, tmp_path):
    random = np.random.default_rng(seed)
    table = CLEAN.assign(pets=random.integers(0, 4, 90)).iloc[:, [0, 1, 4, 3]].astype(object)
    lines = {}
    for row in random.choice(90, random.integers(1, 25), replace=False):
        name, spelling = str(random.choice(table.columns[:3])), str(random.choice(ODD))
        if (name, spelling) != ("pets", "15-20"):  # which could top that short scale
            table.loc[row, name] = spelling
            lines.setdefault((name, spelling), set()).add(row + 2)
    table.to_csv(path := tmp_path / "t.csv", index=False)
    message = refusal(path)
    listed = re.findall('On lines? (.*), the column "(.*)" holds "(.*)"', message)
    assert {(n, s): set(map(int, re.findall(r"\d+", at))) for at, n, s in listed} == lines
    assert list(read_columns(path, -1, replace=pasted(message)).features) == list(table)[:3]


@pytest.mark.parametrize(
    "answers, kind",
    [
        ([0, 1, 2, "3+"], "words"),
        (["none", 1, 2, "3 or more"], "words"),
        ([0, "1-2", "3-5", 0, 0], "words"),
        (["1st", "2nd", "3rd"], "words"),
        (["30 minutes", "1 hour", "2 hours"], "words"),
        ([f"PC {n}" if n % 4 == 0 else 7000 + n * n for n in range(90)], "text"),
        ([1, 2, "unknown", "missing", 5], "numbers"),
    ],
)
def test_what_needs_no_refusal(answers, kind):
    table = with_column("x", np.resize(np.array(answers, object), 90))
    assert read_columns(table, -1).sheet.columns["x"].kind == kind


def test_none_is_asked_about_even_where_most_wrote_it():
    assert pasted(refusal(with_column("pets", ["none"] * 80 + [1, 2] * 5))) == {"pets": {"none": 0}}


def test_only_the_headers_own_unit_is_taken_on_trust():
    table = with_column("height in cm", [150, "151 cm", 163] * 29 + ["65 in", "1.6 m", 170])
    assert list(pasted(refusal(table))["height in cm"]) == ["65 in", "1.6 m"]


# 3. A strong predictor is not a leak.


@pytest.mark.parametrize("seed", SEEDS)
def test_numbers_that_settle_the_label_are_used_and_named(seed):
    random = np.random.default_rng(seed)
    values = np.sort(random.integers(0, 6 * (seed + 1), 200))
    kinds = np.where(values % 2 if seed == 1 else values > np.median(values), "a", "b")
    study = knn.Study(pd.DataFrame({"x": values, "noise": random.random(200), "kind": kinds}), -1)
    assert list(study.train.features) == ["x", "noise"]
    for shown in repr(study), repr(study.test()):
        assert '"x" alone' in shown and '"noise" alone' not in shown


def test_no_column_is_named_where_it_takes_two_or_none_helps():
    x, y, z = np.random.default_rng(0).random((3, 200))
    for kinds in x > y, z > 0.5:
        assert '" alone' not in repr(knn.Study(pd.DataFrame({"x": x, "y": y, "kind": kinds}), -1))


@pytest.mark.parametrize("rows", [3, 5, 15, 40])
@pytest.mark.parametrize("usual, rare", [([1], [2]), (["p", "q"], ["r"]), ([1, 2, 3], [None])])
def test_a_leak_needs_evidence_from_many_rows(usual, rare, rows):
    table = pd.DataFrame({"x": usual * 60 + rare * rows})
    table = table.assign(noise=np.sin(table.index), kind=table.index < len(table) - rows)
    assert ("x" in read_columns(table, -1).left_out) == (rows >= 15)


def test_columns_can_be_judged_for_a_label_that_is_a_measurement():
    sheet = read_sheet(CLEAN.assign(id=range(90)), "km")
    assert sheet.label.is_measurement and sheet.label.as_series().equals(CLEAN["km"])
    assert [name for name, c in sheet.columns.items() if why_left_out(c, sheet.label)] == ["id"]


# 4. A column that says whose row it is is never a feature.


@pytest.mark.parametrize("people", [3, 4, 5, 8, 20])
@pytest.mark.parametrize(
    "name, pattern, groups",
    [("student", "{}", None), ("Name", "Kim {}", None), ("subject", "S{}", None)]
    + [("学号", "20{}", None), ("desk", "{}", "desk")],
)
def test_peoples_rows_stay_together_or_the_study_says_why_not(name, pattern, groups, people):
    random, who = np.random.default_rng(people), np.repeat(range(people), 6)
    table = pd.DataFrame({name: map(pattern.format, who), "x": who + random.random(len(who))})
    study = knn.Study(table.assign(house=who % 2), -1, seed=people, groups=groups)
    assert list(study.train.features) == ["x"]
    assert bool(on_both_sides(study, who)) == ("too few groups" in repr(study)) == (people < 5)
    assert ("too few groups" in repr(study.test())) == (people < 5)


def test_eight_pupils():
    who = pd.read_csv(ANSWERS / "eight_pupils.csv")["student"]
    for seed in SEEDS:
        study = study_of("eight_pupils", seed=seed)
        assert "student" not in study.train.features and not on_both_sides(study, who)
        assert study.test().verdict.startswith("No")
    assert not on_both_sides(study_of("eight_pupils", leave_out="student"), who)
    assert on_both_sides(study_of("eight_pupils", groups=False), who)


@pytest.mark.parametrize(
    "name, values",
    [("subject", ["maths", "art", "PE", "music", "French"]), ("month", range(1, 13))]
    + [("student", ["yes", "no"]), ("student", [0, 1]), ("student", ["yes", "no", "part-time"])],
)
def test_what_is_no_person(name, values):
    study = knn.Study(with_column(name, np.resize(list(values), 90)), -1)
    assert name in study.example_query() and not study.train.notes


# 5. The learner can see every reading, and overrule it.


@pytest.mark.parametrize("seed", SEEDS)
def test_the_lowest_middle_highest_and_missing_are_pandas_own(seed):
    random = np.random.default_rng(seed)
    table = CLEAN.mask(random.random(CLEAN.shape) < [0.1, 0.3, 0, 0])
    study = knn.Study(table, -1)
    for name, cells in table.iloc[:, :3].items():
        expected = [cells.min(), cells.median(), cells.max(), cells.isna().sum()]
        assert list(map(float, line_of(study, name)[1:5])) == pytest.approx(expected)


@pytest.mark.parametrize(
    "replace",
    [
        {"Disagree": 1, "Neutral": 2, "Agree": 3},
        {"view": {"Disagree": 3, "Neutral": 2, "Agree": 1}, "siblings": {0: 3, 3: 0}},
        {"view": {"Neutral": "Agree"}, "travel": {"bike": "walk"}},
        {8.3: 0.83},
    ],
)
def test_replace_is_as_in_pandas_for_the_file_and_for_queries(replace, tmp_path):
    table = with_column("view", np.resize(["Agree", "Disagree", "Neutral", "Agree"], 90))
    table.to_csv(tmp_path / "t.csv", index=False)
    study = knn.Study(tmp_path / "t.csv", -1, replace=replace)
    edited = knn.Study(table.astype(object).replace(replace), -1)
    assert study.train.features.equals(edited.train.features)
    assert study.train.labels.equals(edited.train.labels)
    assert encode(study._reading, table).equals(edited._reading.features)
    example = encode(study._reading, study.example_query())
    assert example.equals(encode(edited._reading, edited.example_query()))


def test_replace_reaches_marks_for_missing_values_and_empty_cells(tmp_path):
    (tmp_path / "t.csv").write_text("pets,kind\n1,a\n-,b\n,a\n2,b\n7,a\n")
    data = knn.read_table(tmp_path / "t.csv", -1, replace={"pets": {"-": 0, None: 5, 7: None}})
    assert data.features["pets"].tolist() == [1, 0, 5, 2]


def test_a_replacement_is_accepted_among_numbers_with_a_unit():
    data = knn.read_table(TABLES / "surveys/mixed_units.csv", -1, replace={"950": 0.95})
    assert data.features["steps"][:3].tolist() == [1.2, 3.4, 0.95]


def test_a_replacement_that_changes_nothing_is_named():
    assert '"nnoe"' in refusal(ANSWERS / "none_for_zero.csv", replace={"nnoe": 0})


def test_the_argument_to_paste_keeps_what_was_settled():
    path = ANSWERS / "range_and_unit.csv"
    assert pasted(refusal(path, replace={"minutes": {"15-20": 17.5}})) == {
        "minutes": {"15-20": 17.5, "10 mins": None}
    }


def test_leave_out_spares_a_refusal():
    data = knn.read_table(ANSWERS / "range_and_unit.csv", -1, leave_out=["Minutes"])
    assert list(data.features) == ["km", "siblings"] and data.notes == []


@pytest.mark.parametrize(
    "options",
    [{"leave_out": "travel"}, {"groups": -1}, {"groups": "km", "features": ["km"]}]
    + [{"groups": ["km", "minutes"]}, {"groups": "nobody"}, {"replace": ["none", 0]}],
)
def test_arguments_that_cannot_be_followed(options):
    with pytest.raises(ValueError, match="groups|replace|nobody"):
        study_of("clean", **options)


def test_a_shortened_name_can_be_pasted_back():
    name = 'On a "normal" school day, ' + "and we really do mean it, " * 3 + "how far do you go?"
    table = CLEAN.rename(columns={"km": name})
    with pytest.raises(ValueError, match="lacks") as raised:
        (study := knn.Study(table, -1)).predict({"minutes": 5, "siblings": 1})
    short = eval(re.search('".*"', str(raised.value))[0])
    assert short != name and study.predict({short: 0.5, "minutes": 5, "siblings": 1}) == "walk"
    assert name not in knn.read_table(table, -1, leave_out=short).features


def test_an_answer_from_a_replaced_file_says_so_first(tmp_path, capsys):
    CLEAN.to_csv(path := tmp_path / "t.csv", index=False)
    study = knn.Study(path, -1)
    CLEAN.to_csv(path, index=False)
    study.test()
    assert capsys.readouterr().out == ""
    for change in lambda: CLEAN[::-1].to_csv(path, index=False), path.unlink:
        change()
        for ask in study.test, lambda: study.predict(study.example_query()):
            ask()
            assert re.match('The file "t.csv" has changed.*knn.Study', capsys.readouterr().out)


# More ways in which pupils answer.


@pytest.mark.parametrize(
    "usual, odd",
    [
        (range(6), "3+"),
        (range(5), "less than 2"),
        (range(4), "no idea any more, sorry"),
        (range(150, 180), "5'7\""),
        (["£3", "£12", "£2.50"], "50p"),
        (["40%", "85%"], "0.75"),
        (["1h", "2h", "3h"], "90m"),
        ([5, 5.5, 6, 7], "6½"),
    ],
)
def test_a_stray_answer_among_numbers_is_asked_about(usual, odd):
    table = with_column("x", [odd, *np.resize(np.array(usual, object), 89)])
    assert pasted(refusal(table)) == {"x": {odd: None}}


@pytest.mark.parametrize(
    "name, answers, count",
    [
        ("colour", ["Blue", "blue", "Red", "red", "green"], 3),
        ("sport", [f"{a}, {b}" for a in ["Yes", "No"] for b in ["often", "rarely", "daily"]], 6),
        ("marks", ["a", ";"], 1),
        ("version", ["1.2.3", "1.2.4", "2.0.1"], 3),
        ("player", ["goalkeeper", "defender", "striker"], 3),
    ],
)
def test_plain_words_stay_words(name, answers, count):
    assert len(read_columns(with_column(name, np.resize(answers, 90)), -1).words[name]) == count


def test_on_noise_no_column_is_said_to_score_alone():
    for seed in range(10):
        x, y, z = np.random.default_rng(seed).random((3, 60))
        noise = pd.DataFrame({"x": x, "y": y, "kind": z > 0.5})
        assert '" alone' not in repr(knn.Study(noise, -1))
