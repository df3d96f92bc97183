"""The lessons in a real JupyterLab, in Chromium."""

import os
import re

import nbformat
import pytest
from playwright.sync_api import expect

import knn_helpers as knn
from knn_helpers import explorers
from knn_helpers.lesson_files.course import lesson_paths
from tools.accessibility import violations
from tools.lab import CHROMIUM

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not CHROMIUM and not os.environ.get("CI"), reason="there is no chromium on PATH"
    ),
]
START = """import knn_helpers as knn
from knn_helpers import explorers
movies, dating = knn.load_movies(), knn.load_dating()"""
NEIGHBOURS, MAP = "explorers.neighbours(movies, [49.5, 46])", "explorers.decision_map(dating)"
MOVIES, ODD = knn.load_movies(), ["<b>x</b>", "$5-$10", "_other"]
ODD_CELLS = [
    f"data = knn.Dataset(dict.fromkeys({ODD}, [1, 2, 4]), {ODD})\ndata",
    "knn.confusion_matrix(data.labels, data.labels)",
    "explorers.neighbours(data)",
]
MATHS = "display({'text/latex': '$x$'}, raw=True)"
CHECKS = """from knn_helpers.exercises import EXERCISES, show_progress
exercise = EXERCISES["odd_k"]
display(*[exercise.check(answer) for answer in [..., "a", "b", "c"]])
display(exercise.hint(), exercise.solution(), show_progress(2))"""
PLOT = "from knn_helpers import plots; plots.scatter(movies)"
TYPED_IN, CURVES = "explorers.neighbours(movies, [49, 46])", "explorers.choose_k(movies)"
BUSY_MAP = "explorers.decision_map(dating, k=2)"
CELLS = [CHECKS, PLOT, *ODD_CELLS, MATHS, BUSY_MAP, NEIGHBOURS, TYPED_IN, CURVES, MAP]
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"


@pytest.fixture
def lab(running):
    yield running
    running.page.set_viewport_size({"width": 1366, "height": 768})
    running.stop_kernels()


def run_new(lab, name, *sources):
    """Run a notebook with these cells, and return the last."""
    notebook = nbformat.read(lesson_paths()[0], as_version=4)
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in (START, *sources)]
    nbformat.write(notebook, lab.folder / name)
    lab.open(name)
    lab.run_all()
    return lab.show_cell(len(sources))


def cell_of(lab, source):
    return lab.show_cell(1 + CELLS.index(source))


def settle(lab):
    """Wait until the kernel has dealt with everything that was sent, and what that led to."""
    for _ in range(3):
        lab.page.evaluate(f"{KERNEL}.requestExecute({{code: '', silent: true}}).done.then(() => 0)")
        lab.wait_until_idle()


def sentence(cell):
    return cell.locator(".knn-sentence p:visible")


def k_slider(cell):
    return cell.get_by_role("slider", name="k", exact=True)


def picture(cell):
    """The shapes that are showing."""
    return cell.locator(".knn-panel").evaluate_all(
        """panels => panels.flatMap(panel => [...panel.querySelectorAll('g')])
            .filter(g => getComputedStyle(g).display !== 'none')
            .filter(g => getComputedStyle(g).fillOpacity > 0)
            .map(g => g.innerHTML).join()"""
    )


def step_k(cell):
    k = int(float(k_slider(cell).get_attribute("aria-valuenow")))
    k_slider(cell).press("ArrowRight")
    expect(sentence(cell)).to_contain_text(re.compile(rf"k = {k + 1}\b"))


def errors(lab):
    outputs = [out for cell in lab.notebook()["cells"] for out in cell.get("outputs", [])]
    return [out for out in outputs if out["output_type"] == "error" or out.get("name") == "stderr"]


def faults_in_outputs(lab):
    """JupyterLab leaves cells that are out of view unrendered, so the window shows them all."""
    lab.page.set_viewport_size({"width": 1366, "height": 40_000})
    expect(lab.show_cell(len(lab.notebook()["cells"]) - 1)).to_be_visible()
    expect(lab.page.locator(".jp-OutputArea-output img").first).to_be_attached()
    found = violations(lab.page, ".jp-OutputArea-output", least="moderate")
    lab.page.set_viewport_size({"width": 1366, "height": 768})
    return found


@pytest.mark.parametrize("name", [path.name for path in lesson_paths()[:3]])
def test_a_lessons_explorers_work_fit_and_can_be_read(lab, name):
    lab.open(name)
    lab.run_all()
    lab.page.set_viewport_size({"width": 911, "height": 512})  # 1366 x 768 at 150%
    for cell in lab.explorers():
        expect(sentence(cell)).to_have_count(1)
        expect(cell.locator(".knn-still")).to_be_hidden()
        for slider in cell.get_by_role("slider").all():
            before = picture(cell)
            slider.press("ArrowRight")
            settle(lab)
            assert picture(cell) != before
        expect(cell.get_by_role("status")).to_have_text(sentence(cell).inner_text())
        cell.locator(".knn-k").evaluate("k => k.scrollIntoView()")
        for part in k_slider(cell), *cell.locator(".knn-panel").all(), sentence(cell):
            expect(part).to_be_in_viewport(ratio=0.99)
    for number, cell in enumerate(lab.notebook()["cells"]):
        if name == "01_movies.ipynb" and "<table" in str(cell.get("outputs")):
            expect(lab.show_cell(number).locator("thead th").last).to_be_in_viewport(ratio=0.99)
    assert errors(lab) == [] and faults_in_outputs(lab) == []
    lab.command("docmanager:save")
    assert (lab.folder / name).stat().st_size < 5_000_000


class TestInOneNotebook:
    """It is run once, so a test that reads an explorer's first values has one to itself."""

    @pytest.fixture(scope="class")
    @classmethod
    def lab(cls, running):
        run_new(running, "shared.ipynb", *CELLS)
        yield running
        running.stop_kernels()

    def test_outputs_can_be_read_in_both_themes(self, lab):
        assert errors(lab) == []
        for theme in "JupyterLab Dark", "JupyterLab Light":
            lab.command("apputils:change-theme", theme=theme)
            expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
            expect(lab.page.locator("#jupyterlab-splash")).to_have_count(0)
            assert faults_in_outputs(lab) == []

    def test_odd_labels_appear_as_typed(self, lab):
        expect(
            cell_of(lab, MATHS).locator("mjx-container")
        ).to_be_visible()  # MathJax has had its turn
        expect(sentence(cell_of(lab, ODD_CELLS[-1]))).to_be_visible()
        for source in ODD_CELLS:
            text = cell_of(lab, source).locator(".jp-OutputArea").inner_text()
            assert all(text.count(label) >= 2 for label in ODD), text

    def test_k_needs_no_kernel(self, lab):
        cell = cell_of(lab, BUSY_MAP)
        expect(sentence(cell)).to_be_visible()
        cell.get_by_label("scaling").select_option(index=2)
        expect(sentence(cell)).to_contain_text("min-max")
        expect(cell.locator(".knn-sentence p")).to_have_count(25)
        lab.page.evaluate(f"void {KERNEL}.requestExecute({{code: 'import time; time.sleep(600)'}})")
        lab.wait_until("panel.sessionContext.session.kernel.status === 'busy'")
        step_k(cell)
        k_slider(cell).hover()
        start = k_slider(cell).bounding_box()
        lab.page.mouse.down()
        for distance in 300, -20, 200:
            lab.page.mouse.move(start["x"] + distance, start["y"] + 5, steps=6)
        k = cell.locator(".knn-k .widget-readout").inner_text()
        expect(sentence(cell)).to_contain_text(f"With k = {k} and min-max")  # before letting go
        lab.page.mouse.up()
        assert int(k) > 8
        lab.page.evaluate(f"{KERNEL}.interrupt()")
        lab.wait_until_idle()

    def test_a_fast_drag_of_the_query_ends_under_the_pointer(self, lab):
        cell = cell_of(lab, NEIGHBOURS)
        readouts = cell.locator(".widget-readout")
        expect(readouts).to_have_text(["49.50", "46", "3"])
        twin = explorers.neighbours(MOVIES, [49.5, 46])
        cell.locator(".knn-target").hover()
        box = cell.locator(".knn-target").bounding_box()

        def place(fights, kisses):
            (_, x), (_, y) = twin.place_of("feature_0", fights), twin.place_of("feature_1", kisses)
            return box["x"] + x * box["width"], box["y"] + y * box["height"]

        lab.page.mouse.click(*place(90.5, 10))
        expect(readouts).to_have_text(["90.50", "10", "3"])
        lab.page.mouse.down()
        for stop in (5, 5), (140, 100), (20.5, 80):
            lab.page.mouse.move(*place(*stop), steps=15)
        lab.page.mouse.up()
        lab.page.mouse.move(*place(60, 60))  # with the button up, nothing follows
        settle(lab)
        expect(readouts).to_have_text(["20.50", "80", "3"])
        expect(sentence(cell)).to_have_text(twin.frames(feature_0=20.5, feature_1=80).sentences[3])
        nearest = f"{((20.5 - 1) ** 2 + (80 - 81) ** 2) ** 0.5:.2f}"
        expect(cell.get_by_role("row").nth(1).get_by_role("cell").last).to_have_text(nearest)
        star = cell.locator(".knn-target path[fill='#f0e442']").bounding_box()
        middle = star["x"] + star["width"] / 2, star["y"] + star["height"] / 2
        assert middle == pytest.approx(place(20.5, 80), abs=4)

    def test_a_typed_number_counts_on_leaving_it(self, lab):
        cell = cell_of(lab, TYPED_IN)
        readouts, twin = cell.locator(".widget-readout"), explorers.neighbours(MOVIES, [49, 46])
        # Past the end, between two steps, and no number at all.
        for typed, fights in ("55", 55), ("999", 110), ("20.2", 20), ("many", 20):
            readouts.first.fill(typed)
            lab.page.keyboard.press("Tab")
            expect(readouts.first).to_have_text(str(fights))
            expect(cell.get_by_role("img", name=f"fights = {fights} and")).to_be_visible()
        readouts.last.fill("99")
        sentence(cell).click()
        expect(readouts.last).to_have_text("6")
        expect(sentence(cell)).to_have_text(twin.frames(feature_0=20).sentences[6])

    def test_a_click_anywhere_leaves_the_keys_with_the_explorer(self, lab):
        parts = {
            TYPED_IN: [
                ".noUi-base",
                ".knn-k .noUi-base",
                ".widget-label",
                ".knn-target",
                "caption",
            ],
            CURVES: [".knn-panel", ".knn-legend", "[type=checkbox]", ".widget-dropdown label"],
        }
        for source, selectors in parts.items():
            for selector in selectors:
                cell = cell_of(lab, source)
                cell.locator(".jp-InputPrompt").click()  # now the keys are JupyterLab's
                cell.locator(f"{selector}:visible").first.click()
                settle(lab)
                expect(cell.locator(".knn-control :focus")).to_have_count(1)
                lab.page.keyboard.type("mxa")
        assert [cell["source"] for cell in lab.notebook()["cells"]] == [START, *CELLS]
        cell = cell_of(lab, TYPED_IN)
        cell.locator(".noUi-base").nth(1).click(position={"x": 3, "y": 2})
        expect(cell.get_by_role("slider", name="kisses")).to_be_focused()

    def test_keys_stay_in_a_control(self, lab):
        cell = cell_of(lab, MAP)
        menu, before = cell.get_by_label("scaling"), [c["source"] for c in lab.notebook()["cells"]]
        for key, scaling in ("m", "min-max"), ("ArrowDown", "z-score"), ("Home", "no scaling"):
            menu.press(key)
            expect(sentence(cell)).to_contain_text(scaling)
            expect(menu).to_be_focused()
        settle(lab)
        expect(menu).to_have_value("none")
        for key in "x", "d", "d", "a", "ArrowUp":
            k_slider(cell).press(key)
        expect(sentence(cell)).to_contain_text("k = 4")
        cells = lab.notebook()["cells"]
        assert [c["source"] for c in cells] == before and {c["cell_type"] for c in cells} == {
            "code"
        }
        lab.page.evaluate(
            "void jupyterapp.commands.commandExecuted.connect((_, {id}) => window.ran = id)"
        )
        menu.press("ControlOrMeta+s")
        lab.wait_until("window.ran === 'docmanager:save'")
        menu.press("Shift+Enter")
        lab.wait_until(
            f"panel.content.widgets[{len(CELLS)}].model.executionCount > {len(CELLS) + 1}"
        )


def save(lab):
    expect(sentence(lab.show_cell(2))).to_be_visible()
    settle(lab)
    lab.command("docmanager:save")
    return (lab.folder / "mine.ipynb").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def saved(running):
    """The text of mine.ipynb, with two explorers."""
    run_new(running, "mine.ipynb", NEIGHBOURS, MAP)
    text = save(running)
    running.stop_kernels()
    return text


def test_reopening_and_running_again(lab, saved):
    lab.open("mine.ipynb")
    for cell in lab.explorers():
        step_k(cell)
        expect(cell.get_by_text("Only k works for now")).to_be_visible()
        expect(cell.locator(".knn-control:not([inert])")).to_have_count(1)
    for _ in range(2):
        lab.run_all()
    assert len(save(lab)) < 1.1 * len(saved)  # the earlier explorers are not kept
    cell = lab.show_cell(2)
    expect(cell.get_by_text("Only k works for now")).to_be_hidden()
    cell.get_by_label("scaling").select_option(index=3)
    expect(sentence(cell)).to_contain_text("z-score")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(cell.get_by_text("Only k works for now")).to_be_visible()
    assert errors(lab) == []


def test_someone_elses_notebook_runs_no_saved_script(lab, saved):
    assert "root.knnReady = true" in saved
    changed = saved.replace("root.knnReady = true", "window.marker = root.knnReady = true")
    (lab.folder / "unsigned.ipynb").write_text(changed, encoding="utf-8")
    lab.open("unsigned.ipynb")
    expect(lab.show_cell(1).locator(".knn-still")).to_be_visible()
    settle(lab)
    assert lab.page.locator(".knn-explorer").count() == 0
    assert lab.page.evaluate("window.marker") is None


def test_saved_without_its_widgets_an_explorer_still_has_a_picture(lab, saved):
    notebook = nbformat.reads(saved, as_version=4)
    del notebook.metadata["widgets"]
    nbformat.write(notebook, lab.folder / "plain.ipynb")
    lab.open("plain.ipynb")
    cell = lab.show_cell(1)
    expect(cell.get_by_role("img", name=re.compile("A star marks the query"))).to_be_visible()
    expect(cell.get_by_text("The prediction is Action.")).to_be_visible()


def test_a_missing_package_comes_with_advice(lab):
    notebook = nbformat.read(lesson_paths()[0], as_version=4)
    hide_package = "import sys; sys.modules['knn_helpers'] = None"
    first_code = ["import knn_helpers" in cell.source for cell in notebook.cells].index(True)
    notebook.cells = [nbformat.v4.new_code_cell(hide_package), *notebook.cells[: first_code + 1]]
    nbformat.write(notebook, lab.folder / "wrong.ipynb")
    lab.open("wrong.ipynb")
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    output = lab.show_cell(first_code + 1).locator(".jp-OutputArea")
    expect(output).to_contain_text("ModuleNotFoundError")
    expect(output).to_contain_text("If something goes wrong")
    expect(lab.page.get_by_text("using the wrong Python").last).to_be_in_viewport()


def test_drawing_a_digit(lab):
    lab.open("extra_digits.ipynb")
    lab.run_all()
    (cell,) = lab.explorers()
    pad, mouse = cell.locator(".knn-pad svg"), lab.page.mouse
    expect(sentence(cell)).to_contain_text("Test picture 0")
    pad.hover()
    box = pad.bounding_box()
    assert box["width"] > 200
    seven = [[(40, 30), (160, 30), (90, 190)], [(80, 110), (170, 110)]]
    for stroke in seven:
        first, *rest = ((box["x"] + x, box["y"] + y) for x, y in stroke)
        mouse.move(*first)
        mouse.down()
        for point in rest:
            mouse.move(*point, steps=4)
        mouse.up()
    settle(lab)
    expect(sentence(cell)).to_contain_text(re.compile("Your drawing.*prediction is “7”"))
    step_k(cell)
    expect(sentence(cell)).to_contain_text("Your drawing")
    cell.get_by_role("slider", name="move right").press("ArrowRight")
    expect(sentence(cell)).to_contain_text("has been moved")
    cell.get_by_role("button", name="Clear").press("Enter")
    expect(pad.locator("path")).to_have_attribute("d", "")

    touch = lab.page.context.new_cdp_session(lab.page)
    box = pad.bounding_box()
    for kind, ys in (
        ("touchStart", [180]),
        ("touchMove", [110]),
        ("touchMove", [40]),
        ("touchEnd", []),
    ):
        points = [{"x": box["x"] + 60, "y": box["y"] + y} for y in ys]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(sentence(cell)).to_contain_text(re.compile("Your drawing.*prediction is “1”"))
    assert pad.bounding_box() == box  # the finger did not scroll the page
    assert not errors(lab) and not faults_in_outputs(lab)
