"""The second day, in a real JupyterLab: nothing leaves a learner stuck, or loses their answers."""

import csv
import os
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from knn_helpers import report
from knn_helpers.exercises import EXERCISES
from knn_helpers.lesson_files.blank import as_bytes, learner_copy
from knn_helpers.lesson_files.course import lesson_paths
from knn_helpers.lesson_files.names import name_in
from knn_helpers.lesson_files.verdicts import stored_in
from tools.lab import CHROMIUM, PATIENCE_MS

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not CHROMIUM and not os.environ.get("CI"), reason="there is no chromium on PATH"
    ),
]
LESSON = "01_movies.ipynb"
VOTE, IMPORTS, PROGRESS = "def vote(", "import knn_helpers", "show_progress(lesson"
CHECK = '\n\n\nEXERCISES["vote"].check(vote)'
NEAREST, DISTANCES, NAME = "def nearest(", "def distances(", "# Name:"
AN_AUTOSAVE_MS = 6_000


@pytest.fixture
def lab(running):
    """A blank copy of lesson 1, open."""
    running.open(LESSON)
    yield running
    running.page.unroute_all(behavior="ignoreErrors")
    running.stop_kernels()
    running.page.goto("about:blank")
    (running.folder / LESSON).write_bytes(as_bytes(learner_copy(lesson_paths()[0])))


def run(lab, code):
    cell = lab.show_cell(lab.place(code))
    lab.command("notebook:run-cell")
    return cell.locator(".jp-OutputArea")


def on_disk(lab):
    return (lab.folder / LESSON).read_text(encoding="utf-8")


def saved_cells(lab):
    return nbformat.reads(on_disk(lab), as_version=4).cells


def saved_marks(lab):
    verdicts = [verdict for cell in saved_cells(lab) for verdict in stored_in(cell)]
    return {verdict["exercise"]: verdict["mark"] for verdict in verdicts}


def edit_on_disk(lab, old, new):
    """As another editor would."""
    assert old in on_disk(lab)
    (lab.folder / LESSON).write_text(on_disk(lab).replace(old, new, 1), encoding="utf-8")


def solve(lab, *names):
    for name in names:
        lab.type_in(f"def {name}(", EXERCISES[name].cell(solved=True))


def add_cell(lab, after, code):
    lab.show_cell(lab.place(after))
    lab.command("notebook:insert-cell-below")
    lab.command("notebook:enter-edit-mode")
    lab.command("notebook:replace-selection", text=code)


def autosaved(lab):
    lab.wait_until("!panel.model.dirty")


def notice(lab, text):
    return lab.page.locator(".Toastify__toast", has_text=text)


def hold_the_save_of(lab, words):
    """Type, and give the request that saves it. That waits, unsent, until the test lets it go."""
    held = []

    def hold(route):
        if not held and route.request.method == "PUT" and words in route.request.post_data:
            held.append(route)
        else:
            route.fallback()

    lab.page.route(f"**/api/contents/{LESSON}?*", hold)
    lab.page.keyboard.insert_text(words)
    lab.page.evaluate("void jupyterapp.shell.currentWidget.context.save()")
    for _ in range(PATIENCE_MS // 50):
        if held:
            return held[0]
        lab.page.wait_for_timeout(50)
    raise TimeoutError("no save was sent")


def save_and_start_again(lab):
    lab.command("docmanager:save")
    lab.stop_kernels()
    lab.open(LESSON)


def assert_every_cell_ran(lab):
    cells = [c for c in lab.notebook()["cells"] if c["cell_type"] == "code" and c["source"]]
    assert [cell["source"] for cell in cells if not cell["execution_count"]] == []


def test_run_all_goes_past_a_half_typed_answer_and_points_it_out(lab):
    lab.type_in(VOTE, "def vote(labels):\n    for label in" + CHECK)
    save_and_start_again(lab)
    lab.run_all()
    assert_every_cell_ran(lab)
    expect(lab.output(VOTE)).to_contain_text("SyntaxError")
    expect(lab.output(PROGRESS)).to_contain_text(f"! broken {EXERCISES['vote'].title}")


def test_the_lesson_tells_the_way_out_of_an_endless_loop(lab):
    introduction = lab.notebook()["cells"][: lab.place(IMPORTS)]
    assert any("stop button" in cell["source"] for cell in introduction)
    lab.type_in(VOTE, "def vote(labels):\n    while True:\n        pass" + CHECK)
    save_and_start_again(lab)
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(lab.output(VOTE)).to_contain_text("stop button", timeout=120_000)
    lab.page.locator('.jp-NotebookPanel [data-command="notebook:interrupt-kernel"]').click()
    lab.wait_until(
        "panel.model.toJSON().cells.findLast(c => c.outputs && c.source).execution_count"
    )
    assert_every_cell_ran(lab)
    expect(lab.output(VOTE)).to_contain_text("You stopped")


def test_a_stray_key_changes_no_cell_of_the_lessons_but_may_change_the_learners_own(lab):
    def cells():
        return [(cell["id"], cell["cell_type"], cell["source"]) for cell in lab.notebook()["cells"]]

    def press(number, *keys):
        lab.show_cell(number).locator(".jp-InputPrompt").click()
        for key in keys:
            lab.page.keyboard.press(key)

    imports = lab.place(IMPORTS)
    press(imports, "r")
    notice(lab, "Nothing was changed").get_by_role("button", name="Do it anyway").click()
    assert cells()[imports][1] == "raw"

    before, code = cells(), lab.place("knn.load_movies()")
    joins = "Shift+M", "Control+Backspace", "Control+Shift+M"
    press(code, *"xddmr1", *joins, "Enter", "Control+Shift+Minus", "Escape")
    press(code - 1, *"yr2")
    assert cells() == before

    press(code, "b", "m", *joins)
    assert cells()[code + 1][1:] == ("markdown", "")
    press(code + 1, "x")
    assert cells() == before


def test_two_tabs_and_a_broken_cell_lose_nothing_and_the_report_agrees(lab, tmp_path):
    behind = lab.second_tab()
    with behind.page:
        behind.open(LESSON)
        lab.type_in(NAME, "# Name: Ann Mabry")
        solve(lab, "distances", "nearest")
        add_cell(lab, IMPORTS, "hint_please")
        lab.run_all()
        assert_every_cell_ran(lab)
        expect(lab.output("hint_please")).to_contain_text("NameError")
        expect(lab.output(PROGRESS)).to_contain_text("2 of 9 done")
        autosaved(lab)
        answers, marks = [cell.source for cell in saved_cells(lab)], saved_marks(lab)

        behind.show_cell(behind.place(DISTANCES)).locator(".cm-content").click()
        for key in ["Enter", *["Shift+Enter"] * 3]:
            behind.page.keyboard.press(key)
        expect(notice(behind, "This tab now has those changes too")).to_be_visible()
        behind.page.keyboard.press("Shift+Enter")
        behind.wait_until_idle()
        autosaved(behind)
        assert [cell.source for cell in saved_cells(lab)] == answers
        assert saved_marks(lab) == marks
        expect(behind.output(DISTANCES)).to_contain_text("Right")
        expect(behind.output(PROGRESS)).to_contain_text("2 of 9 done")
        expect(behind.page.locator(".jp-Dialog")).to_have_count(0)

    (tmp_path / "in").mkdir()
    shutil.copy(lab.folder / LESSON, tmp_path / "in")
    report.main([str(tmp_path / "in"), "--out", str(tmp_path / "out")])
    [row] = csv.DictReader((tmp_path / "out/scores.csv").read_text("utf-8-sig").splitlines())
    assert (row["learner"], row["lesson 1 total"]) == ("Ann Mabry", "2")
    assert row["distances"] == row["nearest"] == "right"


def test_a_save_that_was_overtaken_on_its_way_keeps_both_versions(lab):
    count = len(saved_cells(lab))
    add_cell(lab, IMPORTS, "# added here")
    lab.show_cell(lab.place(VOTE)).locator(".cm-content").click()
    late = hold_the_save_of(lab, "#mine")
    edit_on_disk(lab, "def vote(labels):", "def vote(labels):  # theirs")
    late.continue_()
    expect(notice(lab, "two versions")).to_be_visible()
    expect(lab.page.get_by_role("heading", name="count the votes")).to_be_visible()
    autosaved(lab)
    cells, vote = saved_cells(lab), lab.place(VOTE)
    assert "# theirs" in cells[vote].source and "#mine" not in cells[vote].source
    assert "#mine" in cells[vote + 1].source and cells[vote + 1].cell_type == "markdown"
    assert cells[lab.place(IMPORTS) + 1].source == "# added here"
    assert len(cells) == count + 2

    edit_on_disk(lab, "def nearest(distances, k):", "def nearest(distances, k):  # theirs")
    lab.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(notice(lab, "This tab now has those changes too")).to_be_visible()
    shown = [cell["source"] for cell in lab.notebook()["cells"]]
    assert shown == [cell.source for cell in saved_cells(lab)]
    assert lab.page.evaluate("jupyterapp.shell.currentWidget.model.dirty") is False


def test_what_happens_to_the_file_outside_loses_nothing_that_was_typed(lab):
    file, blank = lab.folder / LESSON, on_disk(lab)
    edit_on_disk(lab, "def nearest(distances, k):", "def nearest(distances, k):  # outside")
    lab.type_in(VOTE, "def vote(labels):  # inside")
    lab.command("docmanager:save")
    assert "# outside" in on_disk(lab) and "# inside" in on_disk(lab)

    file.write_text(blank, encoding="utf-8")
    lab.command("docmanager:save")
    assert "# inside" in on_disk(lab)

    file.write_text("damaged")
    lab.type_in(DISTANCES, "def distances():  # meanwhile")
    expect(notice(lab, "is not saved")).to_be_visible()
    assert on_disk(lab) == "damaged"

    file.unlink()
    autosaved(lab)
    assert "# meanwhile" in on_disk(lab)
    expect(notice(lab, "is not saved")).to_have_count(0)


def test_a_notebook_whose_cells_have_no_ids_is_saved_with_each_cell_once(lab):
    old = nbformat.v4.new_notebook(nbformat_minor=4, metadata=lab.notebook()["metadata"])
    old.cells = [nbformat.v4.new_code_cell(code) for code in ("a = 1", "b = 2", "b = 2")]
    for cell in old.cells:
        del cell["id"]
    nbformat.write(old, lab.folder / "old.ipynb")
    lab.open("old.ipynb")
    lab.type_in("a = 1", "a = 3")
    lab.command("docmanager:save")
    saved = nbformat.read(lab.folder / "old.ipynb", as_version=4)
    nbformat.validate(saved)
    assert [cell.source for cell in saved.cells] == ["a = 3", "b = 2", "b = 2"]


def test_saving_goes_on_after_a_slow_save_and_after_the_server_was_away(lab):
    lab.type_in(VOTE, "def vote(labels):  #")
    slow = hold_the_save_of(lab, " before a slow save")
    lab.page.keyboard.insert_text(" and during")
    lab.page.evaluate("Date.prototype.getTime = () => Date.now() + 600_000")  # a slow save
    slow.continue_()
    autosaved(lab)
    assert "# before a slow save and during" in on_disk(lab)

    slow = hold_the_save_of(lab, " and by Ctrl+S")
    written = slow.fetch()
    lab.page.keyboard.press("ControlOrMeta+s")  # The file is new, and the tab has not heard yet.
    lab.page.wait_for_timeout(1000)
    slow.fulfill(response=written)
    autosaved(lab)
    expect(lab.page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)

    lab.page.route("**/api/contents/**", lambda route: route.abort())
    lab.page.keyboard.insert_text(" and while away")
    expect(notice(lab, "Keep this tab open")).to_be_visible()
    lab.page.unroute("**/api/contents/**")
    autosaved(lab)
    assert "# before a slow save and during and by Ctrl+S and while away" in on_disk(lab)


def test_a_cell_that_was_queued_and_never_ran_keeps_its_verdict(lab):
    solve(lab, "nearest")
    lab.run_all()
    lab.command("docmanager:save")
    marks = saved_marks(lab)
    assert marks["nearest"] == "right"

    lab.type_in("knn.load_movies()", "knn.load_movies(); 1 / 0")
    lab.run_all()
    expect(notice(lab, "The run stopped")).to_be_visible()
    expect(lab.page.get_by_text("division by zero")).to_be_in_viewport()
    expect(lab.output(NEAREST)).to_contain_text("Right")

    lab.type_in("knn.load_movies()", "knn.load_movies(); import time; time.sleep(600)")
    interrupt = "sessionContext.session.kernel.interrupt()"
    for way_out in interrupt, "sessionContext.restartKernel()":
        for _ in range(2):  # as someone does whom the first seems to have ignored
            lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        lab.command("docmanager:save")
        assert saved_marks(lab) == marks
        lab.page.wait_for_timeout(1000)
        lab.page.evaluate(f"jupyterapp.shell.currentWidget.{way_out}")
        expect(lab.output(NEAREST)).to_contain_text("Right")


@pytest.mark.parametrize("copy", ["today's", "the first release's"])
def test_an_untouched_tab_saves_nothing_and_the_other_saves_by_itself(lab, copy):
    if copy == "the first release's":
        released = Path(__file__).parents[1] / "released" / "0.1.0" / f"{LESSON}.json"
        (lab.folder / LESSON).write_bytes(released.read_bytes())
        lab.open(LESSON)
    untouched, saves = lab.second_tab(), []
    untouched.page.on(
        "request", lambda sent: sent.method == "PUT" and LESSON in sent.url and saves.append(sent)
    )
    with untouched.page:
        untouched.open(LESSON)
        lab.type_in(VOTE, "def vote(labels):\n    return 'my answer'" + CHECK)
        lab.run_all()  # The tabs share a kernel, so its explorers reach both.
        lab.wait_until("!panel.model.dirty")
        saved = on_disk(lab)
        assert "my answer" in saved
        if copy == "today's":
            untouched.open(LESSON)  # Opening saved explorers is no change either.
        untouched.page.wait_for_timeout(AN_AUTOSAVE_MS)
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
    lab.type_in(VOTE, EXERCISES["vote"].cell(solved=True))
    lab.run_all()
    expect(lab.output(PROGRESS)).to_contain_text("1 of ")

    lab.type_in(VOTE, "def vote(labels)\n    return 1" + CHECK)
    expect(run(lab, VOTE)).to_contain_text("SyntaxError")
    expect(run(lab, PROGRESS)).to_contain_text("! broken")
    expect(lab.output(PROGRESS)).to_contain_text("0 of ")


def test_after_a_restart_an_exercise_is_checked_and_progress_gives_no_false_count(lab):
    def restart():
        lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        lab.wait_until_idle()

    lab.type_in(VOTE, EXERCISES["vote"].cell(solved=True))
    lab.run_all()
    expect(lab.output(PROGRESS)).to_contain_text("1 of ")
    lab.command("docmanager:save")
    restart()
    expect(run(lab, VOTE)).to_contain_text("Right")
    expect(run(lab, PROGRESS)).to_contain_text("1 of ")  # as the report would count it
    restart()
    run(lab, IMPORTS)
    expect(run(lab, PROGRESS)).to_contain_text("Run the lesson first")
    expect(lab.output(PROGRESS)).not_to_contain_text("0 of ")


def test_a_name_is_given_by_a_click_or_a_double_click_and_typing(lab):
    number, cell_count = lab.place(NAME), len(lab.notebook()["cells"])
    line = lab.show_cell(number).locator(".cm-line")
    dots = line.locator("span").bounding_box()
    on_the_dots = {"x": dots["width"] - 8, "y": 8}
    for clicks, position in [(1, None), (2, None), (1, on_the_dots), (2, on_the_dots)]:
        line.click(click_count=clicks, position=position)
        lab.page.keyboard.type("Ann Mabry")
        lab.page.keyboard.press("Shift+Enter")
        cells = lab.notebook()["cells"]
        assert (name_in(cells), len(cells)) == ("Ann Mabry", cell_count), cells[number]["source"]
        lab.type_in(NAME, "# Name: ...")
        lab.page.keyboard.press("Escape")
