"""What nbval cannot see: that it compares every cell, and that the prose says what the cells do."""

import ast
import re

import nbformat
import pytest

from knn_helpers.exercises import EXERCISES
from knn_helpers.lesson_files.cells import LEARNER_NAME, tagged_exercise, tags
from knn_helpers.lesson_files.course import is_optional, lesson_paths, notebook_paths
from knn_helpers.lesson_files.names import name_in, name_line
from tools import refresh
from tools.lesson_text import fill_exercises
from tools.refresh import printed

NUMBER = r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?"
# Not results: code, links, headings, list markers, cross-references, values of k, and a query.
NOT_A_CLAIM = (
    r"(?ms)```.*?```|`.*?`|\]\(.*?\)|^#[^\n]*|^(?:> )?\d\. |(?:[Ll]esson|[Ss]ection|k =) \d+"
    r"|video games \d+%"
)


def read(path):
    return nbformat.read(path, as_version=4)


def each(paths):
    return pytest.mark.parametrize("path", list(paths), ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def prose(cells):
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def exercises(notebook):
    return [name for cell in code_cells(notebook) if (name := tagged_exercise(cell))]


def numbers(text):
    return {number.replace(",", "") for number in re.findall(NUMBER, text)}


@each(notebook_paths())
def test_every_cell_was_run_and_is_compared(path):
    notebook = read(path)
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert not any(re.search("(?i)nbval", f"{cell.source} {cell.metadata}") for cell in cells)
    assert not any(out.get("name") == "stderr" for cell in cells for out in cell.outputs)
    assert max(len(cell.source.splitlines()) for cell in cells) <= 15
    assert "widgets" not in notebook.metadata
    for cell in cells:
        if re.search(r"(explorers|plots)\.", cell.source):
            assert any("image/png" in out.get("data", {}) for out in cell.outputs), cell.source


@each(notebook_paths())
def test_numbers_in_the_prose_come_from_the_cells(path):
    """A result (it has a point or a % sign) is printed in its section, a count somewhere."""
    cells = [cell for cell in read(path).cells if not tagged_exercise(cell)]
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


@each(notebook_paths())
def test_the_exercises_are_current_and_in_the_answer_keys_order(path):
    """A teacher may drop any of them, so none has to be there."""
    notebook = read(path)
    assert fill_exercises(read(path)) == notebook
    placed = exercises(notebook)
    assert placed == [name for name in EXERCISES if name in placed]


@each(notebook_paths())
def test_the_name_line_is_a_code_cell_that_names_nobody_until_it_is_filled_in(path):
    cells = read(path).cells
    (line,) = [cell for cell in cells if LEARNER_NAME in tags(cell)]
    assert (line.cell_type, line.source) == ("code", name_line())
    assert name_in(cells) == name_in([cell for cell in cells if cell is not line]) == ""


def test_the_answer_key_is_current():
    assert refresh.ANSWER_KEY.read_text(encoding="utf-8") == refresh.answer_key()


@pytest.mark.slow
@each(path for path in notebook_paths() if exercises(read(path)))
def test_a_solved_lesson_is_all_done_and_otherwise_the_same(path):
    """The only run here. Every other test reads the stored outputs, which nbval has compared."""
    solved, count = refresh.execute(fill_exercises(read(path), True)), len(exercises(read(path)))
    (progress,) = [cell for cell in code_cells(solved) if "show_progress(" in cell.source]
    assert f"{count} of {count} done" in printed(progress)
    for cell, untouched in zip(code_cells(solved), code_cells(read(path)), strict=True):
        if tagged_exercise(cell):
            assert printed(cell).startswith("✓")
        elif cell is not progress:
            assert printed(cell) == printed(untouched)


@each(notebook_paths())
def test_running_a_cell_again_changes_no_other_cell(path):
    """A name that two cells set is never read by a cell that did not set it itself."""
    sets, reads = [], []
    for cell in code_cells(read(path)):
        if not tagged_exercise(cell):
            names = [n for n in ast.walk(ast.parse(cell.source)) if isinstance(n, ast.Name)]
            sets.append({name.id for name in names if isinstance(name.ctx, ast.Store)})
            reads.append({name.id for name in names} - sets[-1])
    shared = set().union(*reads)
    assert {name for name in shared if sum(name in cell for cell in sets) > 1} == set()
    assert not shared & set(exercises(read(path)))  # the learner sets these


@each(lesson_paths())
def test_a_lesson_has_one_break_which_names_the_next_section(path):
    _, after = prose(read(path).cells).split("A good place to stop")
    note, next_section, *_ = after.split("\n## ")
    assert next_section.startswith(re.search(r"section (\d+\.)", note)[1])


@each(lesson_paths())
def test_a_lesson_is_neither_too_long_nor_too_short(path):
    cells = read(path).cells
    assert len(prose(cells).split("## Going further")[0].split()) <= 2500
    assert len(prose(cell for cell in cells if not tagged_exercise(cell)).split()) >= 1500


@each(filter(is_optional, notebook_paths()))
def test_an_extra_fits_one_class(path):
    assert len(prose(read(path).cells).split()) <= 1200
