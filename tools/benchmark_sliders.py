"""Time each control from key press to decoded picture, against `interact` with scikit-learn."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import nbformat
from playwright.sync_api import Locator

from knn_helpers.support.files import lesson_paths

from .lab import Lab, running_lab

PEER = """
import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interact
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.neighbors import KNeighborsClassifier
import knn_helpers as knn

data = knn.load_dating().select("miles", "gaming")
X, y = knn.fit_scaler(data.features).transform(data.features), data.labels.factorize()[0]

@interact(k=IntSlider(3, 1, 25))
def show(k):
    model = KNeighborsClassifier(k, algorithm={algorithm!r}, n_jobs={jobs}).fit(X, y)
    shown = DecisionBoundaryDisplay.from_estimator(
        model, X, grid_resolution=200, eps=0.05, response_method="predict", alpha=0.3
    )
    shown.ax_.scatter(*X.T, c=y, s=12)
    plt.show()
"""
FLOOR = """
import io
import ipywidgets as widgets
from PIL import Image
files = [io.BytesIO() for _ in range(12)]
for shade, file in enumerate(files):
    Image.new("L", (9, 9), shade).save(file, "png")
slider, picture = widgets.IntSlider(max=11), widgets.Image(value=files[0].getvalue())
slider.observe(lambda change: setattr(picture, "value", files[change.new].getvalue()), "value")
widgets.VBox([slider, picture])
"""
LARGE = """
import numpy as np
import knn_helpers as knn
from knn_helpers import explorers
features = np.random.default_rng(0).normal(size=(100_000, 4))
data = knn.Dataset(features, (features[:, :3].sum(axis=1) // 2).clip(-1, 1).astype(int))
"""
WATCH = """cell => { window.timing = new Promise(done => {
    let pressed, finish
    for (const kind of ['keydown', 'input'])
        cell.addEventListener(kind, e => { pressed ??= e.timeStamp }, {capture: true, once: true})
    cell.addEventListener('load', async e => {
        await e.target.decode()
        const now = performance.now()
        clearTimeout(finish)  // a map has two layers: wait for the later one
        finish = setTimeout(() => done(now - pressed), 100)
    }, {capture: true})
    setTimeout(() => done(null), 5000)
}) }"""
KERNEL_PEAK = """async () => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel
    const peak = "__import__('resource').getrusage(0).ru_maxrss"
    const reply = await kernel.requestExecute({code: '', user_expressions: {peak}}).done
    return Number(reply.content.user_expressions.peak.data['text/plain']) / 1024
}"""


def slider_table() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, running_lab(Path(folder)) as lab:
        peer, setting = min(_peer_times(lab))
        yield f"Peer: `interact` with scikit-learn at its best ({setting}): {peer:.0f} ms a step.\n"
        floor = _time_cell(lab, "floor", FLOOR)
        yield f"Floor: swapping ready-made 9 x 9 pictures: {floor:.0f} ms ({peer / floor:.1f}x).\n"
        yield "| explorer | k | ratio (target 8x) | other controls (target 3x) |\n|---|---|---|---|"
        costs = []
        for lesson in lesson_paths():
            lab.open(lesson.name)
            start = time.perf_counter()
            lab.run_all()
            seconds, peak = time.perf_counter() - start, lab.page.evaluate(KERNEL_PEAK)
            costs.append(f"| {lesson.stem} | {seconds:.1f} s | {peak:.0f} MB |")
            yield from _explorer_rows(lab, lesson.stem, peer)
        kinds = "neighbours", "decision_map", "split_luck", "choose_k"
        _run_new(lab, "large", [LARGE, *(f"explorers.{kind}(data)" for kind in kinds)])
        yield from _explorer_rows(lab, "100,000 rows", peer)
        yield "\n| lesson | Run All (at most 10 s) | kernel's peak (at most 300 MB) |"
        yield "|---|---|---|"
        yield from costs


def _peer_times(lab: Lab) -> Iterator[tuple[float, str]]:
    for algorithm in "kd_tree", "brute":
        for jobs in None, -1:
            source = PEER.format(algorithm=algorithm, jobs=jobs)
            yield _time_cell(lab, f"{algorithm}{jobs}", source), f"{algorithm}, n_jobs={jobs}"


def _time_cell(lab: Lab, name: str, source: str) -> float:
    """At the end of a lesson, like our own explorers: a long notebook slows every widget."""
    cell = lab.show_cell(_run_new(lab, name, [source], after_lesson=True) - 1)
    milliseconds = _time_control(lab, cell, cell.get_by_role("slider"))
    lab.stop_kernels()
    return milliseconds


def _run_new(lab: Lab, name: str, sources: list[str], after_lesson: bool = False) -> int:
    """Open and run a notebook with these cells. Returns how many cells it has."""
    notebook = nbformat.read(lesson_paths()[0], as_version=4)
    notebook.cells = notebook.cells if after_lesson else []
    notebook.cells += [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(notebook, lab.folder / f"{name}.ipynb")
    lab.open(f"{name}.ipynb")
    lab.run_all()
    return len(notebook.cells)


def _explorer_rows(lab: Lab, place: str, peer: float) -> Iterator[str]:
    for cell in lab.explorers():
        cell.locator("img").first.wait_for()
        times = {}
        boxes = cell.locator(".widget-slider, .widget-dropdown, .widget-checkbox").all()
        for box in sorted(
            boxes, key=lambda box: box.locator("label:visible").last.inner_text() == "k"
        ):
            control = box.locator("[role=slider], select, input")
            times[box.locator("label:visible").last.inner_text()] = _time_control(
                lab, cell, control
            )
        k = times.pop("k")
        others = ", ".join(f"{name} {peer / ms:.1f}x" for name, ms in times.items())
        kind = cell.locator(".cm-content").inner_text().split("explorers.")[1].split("(")[0]
        yield f"| {place}: `{kind}` | {k:.0f} ms | {peer / k:.1f}x | {others} |"
    lab.stop_kernels()


def _time_control(lab: Lab, cell: Locator, control: Locator) -> float:
    """The median time of up to nine steps. A slider only ever goes to values not shown before."""
    control.focus()
    steps: Sequence[Callable[[], object]]
    if control.get_attribute("role") == "slider":
        steps = [partial(lab.page.keyboard.press, "ArrowRight")] * 9
    elif control.get_attribute("type") == "checkbox":
        steps = [control.click] * 6
    else:  # a menu: only the current choice is kept, so each step is new work
        now, count = control.evaluate("menu => [menu.selectedIndex, menu.length]")
        steps = [
            partial(control.select_option, index=(now + n) % count) for n in range(1, count + 1)
        ] * 2
    times = []
    for step in steps:
        place = control.get_attribute("aria-valuenow")
        if place and place == control.get_attribute("aria-valuemax"):
            break
        lab.page.wait_for_timeout(150)
        lab.wait_until_idle()
        cell.evaluate(WATCH)
        step()
        times.append(lab.page.evaluate("window.timing"))
    # A step that leaves the picture as it was has no time: k = 2 always draws the map of k = 1.
    return float(statistics.median(filter(None, times)))
