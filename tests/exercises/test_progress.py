"""show_progress gives the marks that the teacher's report gives."""

import json
import os
import time

import pytest
from IPython.utils.capture import capture_output

from knn_helpers.exercises import EXERCISES, LESSONS
from knn_helpers.exercises.jupyter.hooks import runs
from knn_helpers.lesson_files import course
from knn_helpers.report import read_class
from tests.learner import answer_cell

NAMES = [exercise.name for exercise in LESSONS[1]]
WRONG_VOTE = answer_cell("vote", "return 1")


class Notebook:
    """Lesson 1's answers, run by a real IPython and saved as JupyterLab would."""

    def __init__(self, shell, path):
        self.shell, self.path, self.cells = shell, path, {}

    def run(self, cell_id, code=None):
        code = code or EXERCISES[cell_id].cell(solved=True)
        with capture_output() as shown:
            self.shell.run_cell(code, store_history=True, cell_id=cell_id)
        outputs = [{"output_type": "display_data", "metadata": o.metadata} for o in shown.outputs]
        tags = [f"exercise:{cell_id}"] if cell_id in NAMES else []
        cell = {"id": cell_id, "cell_type": "code", "source": code, "metadata": {"tags": tags}}
        self.cells[cell_id] = cell | {"outputs": outputs}
        return "".join(output.data["text/plain"] for output in shown.outputs)

    def solve(self, but=None):
        for name in NAMES:
            if name != but:
                self.run(name)

    def save(self, cells=None, seconds_ago=0):
        self.path.write_text(json.dumps({"cells": list((cells or self.cells).values())}))
        os.utime(self.path, (time.time() - seconds_ago,) * 2)

    def progress(self):
        with capture_output() as shown:
            self.shell.run_cell("show_progress(lesson=1)", cell_id="progress")
        return shown.stdout

    def count(self):
        """On the screen, before and after a save, and in the report: all must be the same."""
        before = self.progress()
        self.save()
        (learner,) = read_class(self.path).learners
        count = f"{len(learner.with_mark('right'))} of {len(learner.answers)}"
        assert f"{count} done" in before and self.progress() == before
        return count


@pytest.fixture
def notebook(shell, tmp_path):
    return Notebook(shell, tmp_path / "lesson.ipynb")


def test_there_is_no_count_until_every_answer_has_run(notebook):
    assert notebook.progress().startswith("Run the lesson first")
    notebook.run("vote")
    shown = notebook.progress()
    assert "Run the lesson first" in shown and " of 9" not in shown and shown.count("✓") == 1


def test_a_right_classify_on_a_wrong_nearest_is_right_in_its_box_too(notebook):
    notebook.solve()
    notebook.run("nearest", answer_cell("nearest", "return np.argsort(-distances)[:k]"))
    assert notebook.run("classify").startswith("✓")
    assert notebook.count() == "8 of 9"


@pytest.mark.parametrize("right, wrong", [("vote", "copy"), ("copy", "vote")])
def test_a_right_answer_in_either_of_two_cells_counts(notebook, right, wrong):
    notebook.solve()
    notebook.run(right, EXERCISES["vote"].cell(solved=True))
    notebook.run(wrong, WRONG_VOTE)
    assert notebook.count() == "9 of 9" and "The right one counts" in notebook.progress()
    notebook.run(right, WRONG_VOTE)
    assert notebook.count() == "8 of 9"


def test_a_deleted_copy_no_longer_counts(notebook):
    notebook.solve()
    notebook.run("vote", WRONG_VOTE)
    notebook.run("copy", EXERCISES["vote"].cell(solved=True))
    del notebook.cells["copy"]
    notebook.save()
    assert notebook.count() == "8 of 9"


def test_a_passed_answer_that_breaks_is_not_done(notebook):
    notebook.solve()
    notebook.save()
    notebook.run("vote", EXERCISES["vote"].cell(solved=True).replace('"].check', '".check'))
    assert notebook.count() == "8 of 9" and "! broken   count the votes" in notebook.progress()


def test_an_answer_edited_but_not_run_is_not_done(notebook):
    notebook.solve()
    notebook.cells["vote"]["source"] = WRONG_VOTE
    notebook.save()
    assert notebook.count() == "8 of 9" and "! changed  count the votes" in notebook.progress()
    notebook.save(seconds_ago=600)  # now the edit is older than the check
    assert "9 of 9 done" in notebook.progress()


@pytest.mark.parametrize("had_run", [True, False])
def test_a_slow_save_from_before_an_answer_ran_is_no_edit(notebook, had_run):
    notebook.run("vote", EXERCISES["vote"].cell())
    earlier = notebook.cells["vote"] | ({} if had_run else {"outputs": []})
    notebook.solve()
    notebook.save(notebook.cells | {"vote": earlier})
    assert "9 of 9 done" in notebook.progress()


def test_saved_answers_count_after_a_restart(notebook):
    notebook.solve()
    notebook.save()
    runs.clear()
    notebook.run("vote", WRONG_VOTE)
    assert notebook.count() == "8 of 9"


def test_a_copy_from_before_an_exercise_was_added_is_counted_without_it(notebook):
    notebook.solve(but="manhattan")
    notebook.save()
    assert notebook.count() == "8 of 8"


@pytest.mark.parametrize("left_out, count", [("manhattan", "8 of 8"), (None, "9 of 9")])
def test_a_dropped_exercise_counts_only_in_an_older_copy(
    notebook, tmp_path, monkeypatch, left_out, count
):
    notebook.solve(but=left_out)
    (tmp_path / "notebooks").mkdir()
    cells = [cell for name, cell in notebook.cells.items() if name != "manhattan"]
    (tmp_path / "notebooks/01_movies.ipynb").write_text(json.dumps({"cells": cells}))
    monkeypatch.setattr(course, "HOME", tmp_path)
    assert notebook.count() == count
