"""What nbval cannot see: that it compares every cell, and that the prose says what the cells do."""

import re

import nbformat
import numpy as np
import pytest

from knn_helpers.exercises import LESSONS
from knn_helpers.support.files import lesson_paths
from tools import refresh
from tools.lesson_text import exercise_in, fill_exercises
from tools.refresh import printed

NUMBER = r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?"
# Not results: code, links, headings, list markers, cross-references and values of k.
NOT_A_CLAIM = r"(?ms)```.*?```|`.*?`|\]\(.*?\)|^#[^\n]*|^\d\. |(?:[Ll]esson|[Ss]ection|k =) \d+"
each_lesson = pytest.mark.parametrize("number", LESSONS)


def lesson(number):
    return nbformat.read(lesson_paths()[number - 1], as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def numbers(text):
    return {number.replace(",", "") for number in re.findall(NUMBER, text)}


@each_lesson
def test_every_cell_was_run_and_is_compared(number):
    notebook = lesson(number)
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert not any(re.search("(?i)nbval", f"{cell.source} {cell.metadata}") for cell in cells)
    assert not any(out.get("name") == "stderr" for cell in cells for out in cell.outputs)
    assert max(len(cell.source.splitlines()) for cell in cells) <= 15
    assert "widgets" not in notebook.metadata
    for cell in cells:
        if re.search(r"(explorers|plots)\.", cell.source):
            assert any("image/png" in out.get("data", {}) for out in cell.outputs), cell.source


@each_lesson
def test_numbers_in_the_prose_come_from_the_cells(number):
    """A result (it has a point or a % sign) is printed in its section, a count somewhere."""
    cells = [cell for cell in lesson(number).cells if not exercise_in(cell)]
    code = [cell for cell in cells if cell.cell_type == "code"]
    anywhere = numbers(" ".join(f"{printed(cell)} {cell.source}" for cell in code))
    sections = [{"prose": "", "printed": ""}]
    for cell in cells:
        if cell.cell_type == "code":
            sections[-1]["printed"] += printed(cell) + "\n"
            continue
        first, *rest = re.split(r"(?m)^(?=## )", cell.source)
        sections[-1]["prose"] += first + "\n"
        sections += [{"prose": text + "\n", "printed": ""} for text in rest]
    for section in sections:
        for claim in numbers(re.sub(NOT_A_CLAIM, " ", section["prose"])):
            local = section["printed"].strip() and not claim.isdecimal()
            assert claim in (numbers(section["printed"]) if local else anywhere), section["prose"]


@each_lesson
def test_the_exercises_in_a_lesson_are_current(number):
    notebook = lesson(number)
    assert fill_exercises(lesson(number)) == notebook
    placed = [name for cell in code_cells(notebook) if (name := exercise_in(cell))]
    assert placed == [exercise.name for exercise in LESSONS[number]] and len(placed) >= 6


def test_the_answer_key_is_current():
    assert refresh.ANSWER_KEY.read_text(encoding="utf-8") == refresh.answer_key()


@each_lesson
def test_a_solved_lesson_is_all_done_and_otherwise_the_same(number):
    solved = code_cells(refresh.execute(fill_exercises(lesson(number), solved=True)))
    for cell, untouched in zip(solved[:-1], code_cells(lesson(number))):
        if exercise_in(cell):
            assert printed(cell).startswith("✓")
        else:
            assert printed(cell) == printed(untouched)
    assert f"{len(LESSONS[number])} of {len(LESSONS[number])} done" in printed(solved[-1])


def test_the_scikit_learn_version_runs():
    (code,) = re.findall(r"(?s)```python\n(.*?)```", "".join(c.source for c in lesson(3).cells))
    names = {}
    exec(code, names)
    assert names["search"].score(names["X_test"], names["y_test"]) > 0.9


def run_own_table(path, label):
    """The end of lesson 3, with another file named in it."""
    sources = [cell.source for cell in code_cells(lesson(3))]
    start = next(place for place, source in enumerate(sources) if "my_file =" in source)
    named = re.sub(r"(?m)^my_(file|label) = .*", "", sources[start])
    names = {"my_file": path, "my_label": label}
    for source in [sources[0], named, *sources[start + 1 :]]:
        exec(source, names)
    return names


@pytest.mark.parametrize(
    "width, sizes", [(1, [6, 6]), (60, [8] * 30), (3, [6, 5, 1]), (2, [300, 4]), (2, [2, 2])]
)
def test_own_tables_of_every_shape(tmp_path, width, sizes):
    labels = np.repeat(range(len(sizes)), sizes)
    features = np.random.default_rng(0).random((len(labels), width)) + 9 * labels[:, None]
    lines = [",".join([*map(str, row), f"class {label}"]) for row, label in zip(features, labels)]
    (tmp_path / "own.csv").write_text("\n".join(lines))
    names = run_own_table(tmp_path / "own.csv", -1)
    assert names["my_predicted"].tolist() == names["my_test"].labels.tolist()


@pytest.mark.parametrize(
    "name, label",
    [
        ("datingTestSet.txt", -1),
        ("kaggle_Iris.csv", "species"),
        ("penguins.csv", "species"),
        ("wdbc_kaggle_data.csv", "diagnosis"),
        ("seeds_dataset.txt", -1),
        ("fruit_data_with_colors.txt", "fruit_name"),
    ],
)
def test_public_tables_beat_their_baseline(public, name, label):
    names = run_own_table(public / name, label)
    assert np.mean(names["my_predicted"] == names["my_test"].labels) > 0.8
