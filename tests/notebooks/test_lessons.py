"""What nbval cannot see: that it compares every cell, and that the prose says what the cells do."""

import ast
import re

import nbformat
import pytest

from knn_helpers.exercises import LESSONS
from knn_helpers.lesson_files.cells import tagged_exercise
from knn_helpers.lesson_files.course import lesson_paths
from tools import refresh
from tools.lesson_text import fill_exercises
from tools.refresh import printed

NUMBER = r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?"
# Not results: code, links, headings, list markers, cross-references and values of k.
NOT_A_CLAIM = r"(?ms)```.*?```|`.*?`|\]\(.*?\)|^#[^\n]*|^(?:> )?\d\. |(?:[Ll]esson|[Ss]ection|k =) \d+"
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
    cells = [cell for cell in lesson(number).cells if not tagged_exercise(cell)]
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
    placed = [name for cell in code_cells(notebook) if (name := tagged_exercise(cell))]
    assert placed == [exercise.name for exercise in LESSONS[number]] and len(placed) >= 6


def test_the_answer_key_is_current():
    assert refresh.ANSWER_KEY.read_text(encoding="utf-8") == refresh.answer_key()


@pytest.mark.slow
@each_lesson
def test_a_solved_lesson_is_all_done_and_otherwise_the_same(number):
    solved = code_cells(refresh.execute(fill_exercises(lesson(number), solved=True)))
    for cell, untouched in zip(solved[:-1], code_cells(lesson(number))):
        if tagged_exercise(cell):
            assert printed(cell).startswith("✓")
        else:
            assert printed(cell) == printed(untouched)
    assert f"{len(LESSONS[number])} of {len(LESSONS[number])} done" in printed(solved[-1])


def test_the_scikit_learn_version_runs():
    (code,) = re.findall(r"(?s)```python\n(.*?)```", "".join(c.source for c in lesson(3).cells))
    names = {}
    exec(code, names)
    assert names["search"].score(names["X_test"], names["y_test"]) > 0.9


@each_lesson
def test_running_a_cell_again_changes_no_other_cell(number):
    """A name that two cells set is never read by a cell that did not set it itself."""
    sets, reads = [], []
    for cell in code_cells(lesson(number)):
        if not tagged_exercise(cell):
            names = [n for n in ast.walk(ast.parse(cell.source)) if isinstance(n, ast.Name)]
            sets.append({name.id for name in names if isinstance(name.ctx, ast.Store)})
            reads.append({name.id for name in names} - sets[-1])
    shared = set().union(*reads)
    assert {name for name in shared if sum(name in cell for cell in sets) > 1} == set()
    assert not shared & {exercise.name for exercise in LESSONS[number]}  # the learner sets these


@each_lesson
def test_a_lesson_has_one_break_and_is_not_too_long(number):
    prose = [cell.source for cell in lesson(number).cells if cell.cell_type == "markdown"]
    (stop,) = [place for place, text in enumerate(prose) if "A good place to stop" in text]
    assert prose[stop + 1].startswith(f"## {re.search(r'section (.)', prose[stop])[1]}.")
    assert 1500 <= len(" ".join(prose).split("## Going further")[0].split()) <= 2500
