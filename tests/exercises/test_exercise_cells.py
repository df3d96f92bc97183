"""The checker among other cells: earlier answers, hints, broken cells, loops and progress."""

import re
import textwrap
import threading
from pathlib import Path

import numpy as np
import pytest
from IPython.utils.capture import capture_output
from jupyter_client.manager import start_new_kernel

from knn_helpers.exercises import EXERCISES, LESSONS
from knn_helpers.exercises.cell_runs import run_cell
from knn_helpers.exercises.jupyter import hooks
from knn_helpers.lesson_files.fingerprints import code_fingerprint
from tests.learner import answer_cell


class Notebook:
    """Cells run by a real IPython, in this process."""

    def __init__(self, shell):
        self.shell = shell

    def run(self, code, cell_id=None):
        """What the cell shows, as text. `self.outputs` holds its displays whole."""
        with capture_output() as captured:
            self.shell.run_cell(code, store_history=True, cell_id=cell_id)
        self.outputs = captured.outputs
        return "\n".join([captured.stdout, *(each.data["text/plain"] for each in self.outputs)])

    def answer(self, name, body=None):
        code = EXERCISES[name].cell(solved=True) if body is None else answer_cell(name, body)
        return self.run(code, cell_id=name)

    @property
    def verdict(self):
        (saved,) = [each.metadata["knn_verdict"] for each in self.outputs if each.metadata]
        return saved


@pytest.fixture
def notebook(shell):
    return Notebook(shell)


UNRANKED = "return [(x, list(labels).count(x)) for x in dict.fromkeys(labels)]"


def solve(notebook, lesson):
    for exercise in LESSONS[lesson]:
        assert "✓ Right" in notebook.answer(exercise.name)


@pytest.mark.parametrize("vote", [UNRANKED, "return ...", "return labels.count(labels[0])"])
def test_a_right_classify_is_not_blamed_for_its_vote(notebook, vote):
    notebook.answer("distances"), notebook.answer("nearest"), notebook.answer("vote", vote)
    assert re.search("✓ Right.* it uses your `vote`", notebook.answer("classify"))
    assert (notebook.verdict["inherited_from"], notebook.verdict["mistakes"]) == ("vote", [])
    assert notebook.shell.user_ns["vote"].__module__ == "__main__"


def test_a_vote_that_had_to_be_stopped_does_not_hold_up_classify(notebook):
    notebook.answer("distances"), notebook.answer("nearest")
    notebook.answer("vote", "raise KeyboardInterrupt")
    assert "it uses your `vote`" in notebook.answer("classify")


def test_a_mistake_of_its_own_shows_through_a_wrong_vote(notebook):
    notebook.answer("distances"), notebook.answer("nearest"), notebook.answer("vote", UNRANKED)
    body = "return vote(labels[nearest(distances(query, features), 3)])"
    assert "up to 3 rows" in notebook.answer("classify", body)


def test_a_wrong_vote_is_found_behind_a_helper(notebook):
    notebook.answer("vote", UNRANKED)
    notebook.run("def count(labels):\n    return vote(labels)")
    notebook.answer(
        "classify", "return count(labels[knn.distances(query, features).argsort()[:k]])"
    )
    assert notebook.verdict["inherited_from"] == "vote"


def test_right_parts_that_do_not_fit_are_named(notebook):
    notebook.answer("distances", "return list(np.linalg.norm(features - query, axis=1))")
    notebook.answer("nearest", "return distances.argsort()[:k]"), notebook.answer("vote")
    assert "In `distances`, put `np.array" in notebook.answer("classify")


def test_hints_and_verdicts_show_once_from_any_line(notebook, monkeypatch):
    monkeypatch.setattr(EXERCISES["nearest"], "_hints_given", 0)
    shown = notebook.run('EXERCISES["nearest"].hint()\n' + EXERCISES["nearest"].cell())
    assert shown.count(EXERCISES["nearest"].hints[0]) == shown.count("Your turn.") == 1
    shown = notebook.run('EXERCISES["odd_k"].check("b")\nEXERCISES["odd_k"].solution()')
    assert shown.count("✓ Right") == 1 and len(notebook.outputs) == 2


@pytest.mark.parametrize("solved_before", [False, True])
def test_a_misspelt_def_does_not_get_the_older_functions_verdict(notebook, solved_before):
    notebook.run(EXERCISES["vote"].cell(solved_before))
    misspelt = answer_cell("vote", UNRANKED).replace("def vote", "def votes")
    assert "Keep the first line as `def vote(labels):`" in notebook.run(misspelt)


def test_an_answer_may_come_from_another_cell_or_have_another_name(notebook):
    check = '\nEXERCISES["nearest"].check(nearest)'
    notebook.run("def nearest(distances, k):\n    return order(distances)[:k]")
    assert "✓ Right" in notebook.run("def order(values):\n    return values.argsort()" + check)
    assert "✓ Right" in notebook.run(check)
    assert "✓ Right" in notebook.run("def f(d, k):\n    return order(d)[:k]\nnearest = f" + check)


def test_an_indented_check_is_not_silent(notebook):
    indented = EXERCISES["vote"].cell(solved=True).replace("EXERCISES", "    EXERCISES")
    assert "Delete the spaces" in notebook.run(indented)
    assert notebook.verdict["mark"] == "error"
    assert "✓ Right" in notebook.run('if True:\n    EXERCISES["vote"].check(vote)')
    assert notebook.verdict["mark"] == "right"


def test_a_letter_without_quotes(notebook):
    assert EXERCISES["argsort"].cell().endswith('.check("...")')
    assert "in quotes" in notebook.run('EXERCISES["argsort"].check(c)')
    assert notebook.verdict["mark"] == "error"


def test_a_misspelt_exercise_is_one_sentence(notebook):
    assert notebook.run('EXERCISES["votes"].hint()').strip().count("\n") == 0


def test_an_interrupt_is_answered_with_the_learners_line(notebook):
    shown = notebook.answer("vote", "raise KeyboardInterrupt")
    assert "You stopped" in shown and "line 2 of its cell:  raise KeyboardInterrupt" in shown
    assert "knn_helpers" not in shown and notebook.shell.last_execution_succeeded
    assert notebook.verdict["mark"] == "error"


@pytest.mark.parametrize(
    "old, new",
    [
        ("in labels:", "in labels"),
        ('"vote"].check', '"vote".check'),
        ("def vote", "1 / 0\ndef vote"),
        ("def vote", "raise KeyboardInterrupt\ndef vote"),
    ],
)
def test_a_passed_answer_that_breaks_is_not_done(notebook, old, new):
    solve(notebook, 1)
    assert "9 of 9 done" in notebook.run("show_progress(lesson=1)")
    notebook.run(EXERCISES["vote"].cell(solved=True).replace(old, new), cell_id="vote")
    assert notebook.verdict["mark"] == "error"
    shown = notebook.run("show_progress(lesson=1)")
    assert "8 of 9 done" in shown and "! broken   count the votes" in shown
    notebook.answer("vote")
    assert "9 of 9 done" in notebook.run("show_progress(lesson=1)")


@pytest.mark.slow
@pytest.mark.parametrize(
    "loop", ["while True:\n    label = labels[0]", "while True:\n    print(knn.vote(labels))"]
)
def test_an_endless_loop_tells_the_way_out_and_the_next_cell_runs(loop):
    manager, kernel = start_new_kernel()
    try:
        kernel.execute("import knn_helpers as knn\nfrom knn_helpers.exercises import EXERCISES")
        endless = kernel.execute(answer_cell("vote", loop))
        kernel.execute("print('next cell')")
        shown = []
        while "next cell" not in str(shown[-1:]):
            message = kernel.get_iopub_msg(timeout=120)
            if message["msg_type"] in ("display_data", "stream", "error"):
                shown.append(message["content"])
                if "stop button" in str(shown[-1]):
                    assert message["parent_header"]["msg_id"] == endless
                    manager.interrupt_kernel()
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)
    # The notices come from another thread, so the verdict need not be the last thing shown.
    [data] = [out["data"] for out in shown if "knn_verdict" in out.get("metadata", {})]
    verdict = data["text/plain"]
    assert not any("traceback" in out for out in shown)
    assert "You stopped" in verdict and "In vote, line" in verdict and len(verdict) < 400


VOTE = EXERCISES["vote"].cell(solved=True)


@pytest.mark.parametrize(
    "name, code, mark",
    [
        ("vote", VOTE, "right"),
        ("vote", textwrap.indent(VOTE, "  "), "right"),
        ("vote", answer_cell("vote", UNRANKED), "wrong"),
        ("vote", answer_cell("vote", "return labels.count(1)"), "wrong"),
        ("vote", VOTE.replace("def vote", "def votes"), "wrong"),
        ("vote", VOTE.replace("in labels:", "in labels"), "error"),
        ("vote", VOTE.replace("    ", "\u3000"), "error"),
        ("vote", VOTE.replace('"vote"].check', '"vote".check'), "error"),
        ("vote", VOTE.replace("EXERCISES", "    EXERCISES"), "error"),
        ("vote", f"1 / 0\n{VOTE}", "error"),
        ("vote", f"{VOTE}\n1 / 0", "right"),
        ("classify", EXERCISES["classify"].cell(solved=True), "wrong"),
        ("manhattan", EXERCISES["manhattan"].cell(), "not tried"),
        ("odd_k", 'EXERCISES["odd_k"].check(b)', "error"),
    ],
)
def test_a_cell_earns_the_same_with_no_jupyter(notebook, name, code, mark):
    namespace = {"EXERCISES": EXERCISES, "np": np}
    for text in EXERCISES[name].cell(), code:
        shown = notebook.run(text, cell_id=name)
        run = run_cell(text, namespace, name)
    assert [each.as_metadata() for each in run.verdicts] == [{"knn_verdict": notebook.verdict}]
    assert notebook.verdict["mark"] == mark and str(run.shown[0]) in shown


def test_an_unknown_name_elsewhere_is_not_put_down_to_missing_quotes(notebook):
    assert "Nothing is called `prnt`" in notebook.run('prnt(1)\nEXERCISES["odd_k"].check("b")')


def test_an_answer_that_needs_a_cell_which_has_not_run(notebook):
    shown = notebook.answer("classify")
    assert "Python does not have yet" in shown and "Run All Above" in shown
    assert notebook.verdict["inherited_from"] == "distances"
    assert {"distances", "nearest", "vote"}.isdisjoint(notebook.shell.user_ns)
    notebook.answer("classify", "return vote(labels[nearest(distances(query, features), 3)])")
    assert [each["id"] for each in notebook.verdict["mistakes"]] == ["always_three"]
    notebook.run("del np")
    assert re.search("`np` is not imported(?s:.*)Run All Above", notebook.answer("nearest"))


def test_only_a_check_starts_a_thread(notebook):
    count = "import threading\nprint(threading.active_count())"
    assert int(notebook.run(count)) == threading.active_count()


@pytest.mark.slow
def test_a_new_kernel_checks_an_exercise_and_leaves_other_notebooks_alone(tmp_path, monkeypatch):
    (tmp_path / "lesson.ipynb").write_text('{"metadata": {"knn_language": "zh-TW"}}')
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "lesson.ipynb"))
    startup = Path(hooks.__file__).with_name("startup.py")
    manager, kernel = start_new_kernel(extra_arguments=[f"--IPKernelApp.exec_files={startup}"])

    def shown_by(code):
        messages = []
        kernel.execute_interactive(code, output_hook=messages.append, timeout=120)
        kinds = ("display_data", "execute_result", "stream", "error")
        return [each["content"] for each in messages if each["msg_type"] in kinds]

    try:
        [before] = shown_by("import sys\nprint('knn_helpers' in sys.modules, 'np' in dir())")
        [after] = shown_by(code := EXERCISES["baseline"].cell(solved=True))
        [language] = shown_by("print(knn.support.language.current_language())")
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)
    assert before["text"] == "False False\n" and language["text"] == "zh-TW\n"
    verdict = after["metadata"]["knn_verdict"]
    assert (verdict["mark"], verdict["code"]) == ("right", code_fingerprint(code))
