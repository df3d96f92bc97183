"""The second day, in a real JupyterLab: nothing leaves a learner stuck, or loses their answers."""

import os
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from knn_helpers.exercises import EXERCISES
from knn_helpers.lesson_files.blank import as_bytes, learner_copy
from knn_helpers.lesson_files.course import lesson_paths
from tools.lab import CHROMIUM

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not CHROMIUM and not os.environ.get("CI"), reason="there is no chromium on PATH"
    ),
]
LESSON = "01_movies.ipynb"
VOTE, IMPORTS, PROGRESS = "def vote(", "import knn_helpers", "show_progress(lesson"
CHECK = '\n\n\nEXERCISES["vote"].check(vote)'
TWO_AUTOSAVES_MS = 11_000


@pytest.fixture
def lab(running):
    """A blank copy of lesson 1, open."""
    running.open(LESSON)
    yield running
    running.stop_kernels()
    running.page.goto("about:blank")
    (running.folder / LESSON).write_bytes(as_bytes(learner_copy(lesson_paths()[0])))


def place(lab, code):
    cells = enumerate(lab.notebook()["cells"])
    return next(n for n, cell in cells if cell["cell_type"] == "code" and code in cell["source"])


def type_in(lab, code, text):
    editor = lab.show_cell(place(lab, code)).locator(".cm-content")
    editor.click()
    editor.press("ControlOrMeta+a")
    lab.page.keyboard.insert_text(text)


def run(lab, code):
    cell = lab.show_cell(place(lab, code))
    lab.command("notebook:run-cell")
    return cell.locator(".jp-OutputArea")


def output(lab, code):
    return lab.show_cell(place(lab, code)).locator(".jp-OutputArea")


def on_disk(lab):
    return (lab.folder / LESSON).read_text(encoding="utf-8")


def save_and_start_again(lab):
    lab.command("docmanager:save")
    lab.stop_kernels()
    lab.open(LESSON)


def assert_every_cell_ran(lab):
    cells = [c for c in lab.notebook()["cells"] if c["cell_type"] == "code" and c["source"]]
    assert [cell["source"] for cell in cells if not cell["execution_count"]] == []


def test_run_all_goes_past_a_half_typed_answer_and_points_it_out(lab):
    type_in(lab, VOTE, "def vote(labels):\n    for label in" + CHECK)
    save_and_start_again(lab)
    lab.run_all()
    assert_every_cell_ran(lab)
    expect(output(lab, VOTE)).to_contain_text("SyntaxError")
    expect(output(lab, PROGRESS)).to_contain_text(f"! broken {EXERCISES['vote'].title}")


def test_the_lesson_tells_the_way_out_of_an_endless_loop(lab):
    introduction = lab.notebook()["cells"][: place(lab, IMPORTS)]
    assert any("stop button" in cell["source"] for cell in introduction)
    type_in(lab, VOTE, "def vote(labels):\n    while True:\n        pass" + CHECK)
    save_and_start_again(lab)
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    advice = lab.page.locator(".jp-OutputArea").get_by_text("stop button")
    expect(advice).to_be_in_viewport(timeout=120_000)
    lab.page.locator('.jp-NotebookPanel [data-command="notebook:interrupt-kernel"]').click()
    lab.wait_until(
        "panel.model.toJSON().cells.findLast(c => c.outputs && c.source).execution_count"
    )
    assert_every_cell_ran(lab)
    expect(output(lab, VOTE)).to_contain_text("You stopped")


def test_a_lessons_cell_cannot_be_cut_but_the_learners_own_can(lab):
    before = [cell["source"] for cell in lab.notebook()["cells"]]
    lab.show_cell(place(lab, "knn.load_movies()")).locator(".jp-InputPrompt").click()
    for key in "xdd":
        lab.page.keyboard.press(key)
    lab.command("notebook:cut-cell")
    lab.command("notebook:insert-cell-below")
    assert len(lab.notebook()["cells"]) == len(before) + 1
    lab.command("notebook:cut-cell")
    save_and_start_again(lab)
    assert [cell["source"] for cell in lab.notebook()["cells"]] == before


@pytest.mark.parametrize("copy", ["today's", "the first release's"])
def test_an_untouched_tab_saves_nothing_and_the_other_saves_by_itself(lab, copy):
    if copy == "the first release's":
        released = Path(__file__).parents[1] / "released" / f"{LESSON}.json"
        (lab.folder / LESSON).write_bytes(released.read_bytes())
        lab.open(LESSON)
    untouched, saves = lab.second_tab(), []
    untouched.page.on(
        "request", lambda sent: sent.method == "PUT" and LESSON in sent.url and saves.append(sent)
    )
    with untouched.page:
        untouched.open(LESSON)
        type_in(lab, VOTE, "def vote(labels):\n    return 'my answer'" + CHECK)
        lab.run_all()  # The tabs share a kernel, so its explorers reach both.
        lab.wait_until("!panel.model.dirty")
        saved = on_disk(lab)
        assert "my answer" in saved
        if copy == "today's":
            untouched.open(LESSON)  # Opening saved explorers is no change either.
        untouched.page.wait_for_timeout(TWO_AUTOSAVES_MS)
        for tab in lab, untouched:
            expect(tab.page.locator(".jp-Dialog")).to_have_count(0)
    assert saves == [] and on_disk(lab) == saved

    notebook = nbformat.reads(saved, as_version=4)
    [state] = notebook.metadata.widgets.values()
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    views = [view for data in shown for kind, view in data.items() if "widget-view" in kind]
    assert views and all(view.model_id in state.state for view in views)


def test_an_autosave_that_falls_due_as_a_widget_appears_finds_nothing_to_save(lab):
    seen_by_the_next_timer = """() => new Promise(answer => {
        const { model } = jupyterapp.shell.currentWidget
        setTimeout(() => answer(model.dirty))
        model.dirty = true  // as the widget manager does
    })"""
    assert lab.page.evaluate(seen_by_the_next_timer) is False


def test_progress_never_says_what_is_no_longer_so(lab):
    type_in(lab, VOTE, EXERCISES["vote"].cell(solved=True))
    lab.run_all()
    expect(output(lab, PROGRESS)).to_contain_text("1 of ")

    type_in(lab, VOTE, "def vote(labels)\n    return 1" + CHECK)
    expect(run(lab, VOTE)).to_contain_text("SyntaxError")
    expect(run(lab, PROGRESS)).to_contain_text("! broken")
    expect(output(lab, PROGRESS)).to_contain_text("0 of ")


def test_progress_after_a_restart_asks_for_the_lesson_to_be_run(lab):
    type_in(lab, VOTE, EXERCISES["vote"].cell(solved=True))
    lab.run_all()
    expect(output(lab, PROGRESS)).to_contain_text("1 of ")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_until_idle()
    run(lab, IMPORTS)
    expect(run(lab, PROGRESS)).to_contain_text("Run the lesson first")
    expect(output(lab, PROGRESS)).not_to_contain_text("0 of ")
