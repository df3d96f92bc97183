"""The lessons in a real JupyterLab, in Chromium."""

import os

import nbformat
import pytest
from playwright.sync_api import expect

from knn_helpers.support.files import lesson_paths
from tools.lab import CHROMIUM, running_lab

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not CHROMIUM and not os.environ.get("CI"), reason="there is no chromium on PATH"
    ),
]
PIXELS = """async layers => {
    const canvas = Object.assign(document.createElement('canvas'), {width: 880, height: 500})
    for (const layer of layers) {
        await layer.decode()
        canvas.getContext('2d').drawImage(layer, 0, 0)
    }
    return canvas.toDataURL()
}"""


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(running):
    yield running
    running.stop_kernels()


def settle(lab):
    """Wait until the kernel has dealt with everything that was sent, and what that led to."""
    for _ in range(3):
        lab.page.evaluate(
            "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
            ".requestExecute({code: '', silent: true}).done.then(() => {})"
        )
        lab.page.wait_for_timeout(40)


def shown(cell):
    pixels = cell.locator("img").evaluate_all(PIXELS)
    return pixels, cell.locator(".widget-html-content").inner_text()


def assert_one_picture(cell):
    """A map has two layers, which must lie exactly on each other."""
    boxes = [image.bounding_box() for image in cell.locator("img").all()]
    assert len(boxes) <= 2 and boxes[0] == boxes[-1]
    assert boxes[0]["width"] / boxes[0]["height"] == pytest.approx(880 / 422, rel=0.01)


def errors(lab):
    outputs = [out for cell in lab.notebook()["cells"] for out in cell.get("outputs", [])]
    return [out for out in outputs if out["output_type"] == "error" or out.get("name") == "stderr"]


def expect_live(lab):
    cell = next(lab.explorers())
    before = cell.locator(".widget-html-content").inner_text()
    cell.get_by_role("slider").first.press("ArrowRight")
    expect(cell.locator(".widget-html-content")).not_to_have_text(before)


@pytest.mark.parametrize("name", [path.name for path in lesson_paths()])
def test_every_slider_moves_its_picture(lab, name):
    lab.open(name)
    for cell in lab.explorers():  # before any cell has run
        expect(cell.locator("img")).to_have_count(1)
    lab.run_all()
    sliders = 0
    for cell in lab.explorers():
        box = cell.locator(".widget-vbox")
        expect(cell.locator("img.widget-image").first).to_be_visible()
        picture, caption = shown(cell)
        size = [box.bounding_box()[side] for side in ("width", "height")]
        assert size[1] <= 600  # what JupyterLab leaves of a window 768 high
        for slider in cell.locator(".widget-slider").all():
            slider.get_by_role("slider").press("ArrowRight")
            settle(lab)
            assert shown(cell)[0] != picture
            # A small move of the query need not change the vote.
            if slider.locator("label").inner_text() in ("k", "seed", "% held back"):
                assert shown(cell)[1] != caption
            picture, caption = shown(cell)
            assert [box.bounding_box()[side] for side in ("width", "height")] == size
            assert_one_picture(cell)
            sliders += 1
    assert sliders >= 5 and errors(lab) == []


def test_a_fast_drag_ends_on_the_final_value(lab):
    lab.open("02_dating.ipynb")
    lab.run_all()
    cell = next(lab.explorers())
    handle = cell.get_by_role("slider")
    handle.hover()
    start = handle.bounding_box()
    lab.page.mouse.down()
    for distance in 200, -20, 120:
        lab.page.mouse.move(start["x"] + distance, start["y"] + 5, steps=12)
    lab.page.mouse.up()
    k = cell.locator(".widget-readout").inner_text()
    expect(cell.locator(".widget-html-content")).to_contain_text(f"With k = {k} ")
    settle(lab)
    dragged = shown(cell)
    for key in "ArrowLeft", "ArrowRight":
        handle.press(key)
        settle(lab)
    assert int(k) > 5 and shown(cell) == dragged
    for width in 800, 1900, 1366:
        lab.page.set_viewport_size({"width": width, "height": 768})
        settle(lab)
        assert_one_picture(next(lab.explorers()))


def test_saving_reopening_restarting_and_running_twice(lab):
    (lab.folder / "mine.ipynb").write_bytes(lesson_paths()[0].read_bytes())
    lab.open("mine.ipynb")
    lab.run_all()
    lab.command("docmanager:save")
    lab.stop_kernels()
    lab.open("mine.ipynb")
    expect(next(lab.explorers()).get_by_text("Choose Run > Run All Cells")).to_be_visible()
    lab.run_all()
    expect_live(lab)
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_until_idle()
    lab.run_all()
    lab.run_all()
    expect_live(lab)
    assert errors(lab) == []


def test_a_missing_package_comes_with_advice(lab):
    notebook = nbformat.read(lesson_paths()[0], as_version=4)
    hide_package = "import sys; sys.modules['knn_helpers'] = None"
    notebook.cells = [nbformat.v4.new_code_cell(hide_package), *notebook.cells[:2]]
    nbformat.write(notebook, lab.folder / "wrong.ipynb")
    lab.open("wrong.ipynb")
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    output = lab.show_cell(2).locator(".jp-OutputArea")
    expect(output).to_contain_text("ModuleNotFoundError")
    expect(output).to_contain_text("If something goes wrong")
    expect(lab.page.get_by_text("using the wrong Python").last).to_be_in_viewport()


def test_odd_labels_appear_as_typed(lab):
    notebook = nbformat.read(lesson_paths()[0], as_version=4)
    sources = [
        "import knn_helpers as knn\nfrom knn_helpers import explorers\n"
        "odd = ['<b>x</b>', '$5-$10', '_other']\n"
        "data = knn.Dataset({name: [1, 2, 4] for name in odd}, odd)\ndata",
        "knn.confusion_matrix(odd, odd)",
        "explorers.neighbours(data)",
    ]
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(notebook, lab.folder / "odd.ipynb")
    lab.open("odd.ipynb")
    lab.run_all()
    lab.page.wait_for_timeout(1500)  # for MathJax, if it were going to act
    for number in range(3):
        text = lab.show_cell(number).locator(".jp-OutputArea").inner_text()
        assert all(text.count(label) >= 2 for label in ["<b>x</b>", "$5-$10", "_other"]), text
