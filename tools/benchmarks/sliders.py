"""Time each control from the user's action to the painted frame, against `interact` with sklearn.

python -m tools.benchmarks.sliders [NAME ...]      NAME picks 01, 02, 03 or large
"""

import itertools
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
from playwright.sync_api import Locator

from knn_helpers.lesson_files.course import notebook_paths

from ..lab import Lab, running_lab

# With the k-d tree, since algorithm="brute" is slower on this table.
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
    model = KNeighborsClassifier(k, algorithm="kd_tree", n_jobs={jobs}).fit(X, y)
    shown = DecisionBoundaryDisplay.from_estimator(
        model, X, grid_resolution=200, eps=0.05, response_method="predict", alpha=0.3
    )
    shown.ax_.scatter(*X.T, c=y, s=12)
    plt.show()
"""
LARGE = """
import numpy as np
import knn_helpers as knn
from knn_helpers import explorers
features = np.random.default_rng(0).normal(size=(100_000, 4))
data = knn.Dataset(features, (features[:, :3].sum(axis=1) // 2).clip(-1, 1).astype(int))
"""
Times = tuple[float, float]  # milliseconds until a frame is ready, and until it is painted
KINDS = "neighbours", "decision_map", "split_luck", "choose_k"
# Two times for each side: until the new frame is ready (laid out, and its image loaded), and until
# the browser has painted it, which includes the wait for the screen's next refresh.
WATCH = """cell => { window.timing = new Promise(done => {
    let began
    for (const kind of ['keydown', 'input', 'pointermove'])
        cell.addEventListener(kind, e => { began ??= e.timeStamp }, {capture: true, once: true})
    const painted = () => {
        cell.getBoundingClientRect()
        const ready = performance.now() - began, channel = new MessageChannel()
        channel.port1.onmessage = () => done([ready, performance.now() - began])
        requestAnimationFrame(() => channel.port2.postMessage(0))
    }
    const explorer = cell.querySelector('.knn-explorer')
    if (!explorer) return cell.addEventListener('load', painted, {capture: true, once: true})
    const watcher = new MutationObserver(() => { watcher.disconnect(); painted() })
    watcher.observe(explorer, {attributeFilter: ['data-k']})
    watcher.observe(explorer.querySelector('.knn-sheet'), {childList: true, subtree: true})
    setTimeout(() => done(null), 5000)
}) }"""
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
VALUE = f"""async value => {{
    const reply = await {KERNEL}.requestExecute({{code: '', user_expressions: {{value}}}}).done
    return Number(reply.content.user_expressions.value.data['text/plain'])
}}"""
BUSY = f"void {KERNEL}.requestExecute({{code: 'while True: pass', silent: true}})"


def slider_table(wanted: Sequence[str] = ()) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, running_lab(Path(folder)) as lab:
        peer, setting = min(_peer_times(lab))
        yield (
            f"Peer: `interact` with scikit-learn at its best ({setting}) has a step ready in "
            f"{peer[0]:.0f} ms, and painted in {peer[1]:.0f} ms. Ratios in brackets are to the "
            "painted frame.\n"
        )
        yield "| explorer | k | k, kernel busy | other sliders, and dragging | menus |"
        yield "|---|---|---|---|---|"
        costs, firsts = [], []
        for lesson in notebook_paths():
            if not wanted or any(part in lesson.name for part in wanted):
                lab.open(lesson.name)
                costs.append(f"| {lesson.stem} | {_cost_of_run_all(lab, lesson.name)} |")
                yield from _explorer_rows(lab, lesson.stem, peer)
        if not wanted or "large" in wanted:
            _open_new(lab, "large", [LARGE, *(f"explorers.{kind}(data)" for kind in KINDS)])
            seconds = [_seconds_to_run(lab, number) for number in range(1 + len(KINDS))]
            firsts = [f"`{kind}` {taken:.2f} s" for kind, taken in zip(KINDS, seconds[1:])]
            yield from _explorer_rows(lab, "100,000 rows", peer)
            yield f"\nFirst drawing on 100,000 rows: {', '.join(firsts)}."
        if costs:
            yield "\n| lesson | Run All | kernel's peak | saved |\n|---|---|---|---|"
            yield from costs


def _peer_times(lab: Lab) -> Iterator[tuple[Times, str]]:
    """At the end of a lesson, like our own explorers: a long notebook slows every widget."""
    settings = [None, -1]
    sources = [PEER.format(jobs=jobs) for jobs in settings]
    first = _open_new(lab, "peer", sources, after_lesson=True)
    for number, jobs in enumerate(settings, first):
        _seconds_to_run(lab, number)
        cell = lab.show_cell(number)
        steps = _steps_of(lab, cell.get_by_role("slider"))
        yield _median_time(lab, cell, itertools.islice(steps, 5)), f"n_jobs={jobs}"
    lab.stop_kernels()


def _open_new(lab: Lab, name: str, sources: list[str], after_lesson: bool = False) -> int:
    """Open a notebook with these cells. Returns the number of the first."""
    notebook = nbformat.read(notebook_paths()[0], as_version=4)
    before = notebook.cells if after_lesson else []
    notebook.cells = before + [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(notebook, lab.folder / f"{name}.ipynb")
    lab.open(f"{name}.ipynb")
    return len(before)


def _seconds_to_run(lab: Lab, number: int) -> float:
    lab.show_cell(number)
    source, start = lab.notebook()["cells"][number]["source"], time.perf_counter()
    lab.command("notebook:run-cell")
    if "explorers." in source:
        # This looks at every frame. A locator would look only every half second.
        lab.wait_until("panel.content.activeCell.node.querySelector('.knn-explorer[data-k]')")
    return time.perf_counter() - start


def _cost_of_run_all(lab: Lab, name: str) -> str:
    start = time.perf_counter()
    lab.run_all()
    seconds = time.perf_counter() - start
    peak = lab.page.evaluate(VALUE, "__import__('resource').getrusage(0).ru_maxrss") / 1024
    lab.command("docmanager:save")
    return f"{seconds:.1f} s | {peak:.0f} MB | {(lab.folder / name).stat().st_size / 1e6:.1f} MB"


def _explorer_rows(lab: Lab, place: str, peer: Times) -> Iterator[str]:
    def result(cell: Locator, steps: Iterable[Callable[[], object]], idle: bool = True) -> str:
        ready, painted = _median_time(lab, cell, steps, idle)
        return f"{ready:.0f} ms, {peer[0] / ready:.1f}x ({peer[1] / painted:.1f}x)"

    for cell in lab.explorers():
        k = cell.locator(".knn-k [role=slider]")
        sliders, menus = list[str](), list[str]()
        for box in cell.locator(".knn-control:not(.knn-k)").all():
            control = box.locator("[role=slider], select, input")
            times = sliders if control.get_attribute("role") == "slider" else menus
            name = box.locator("label:visible").last.inner_text()
            times.append(f"{name} {result(cell, _steps_of(lab, control))}")
        if cell.locator(".knn-target").count():
            sliders.append(f"drag {result(cell, _drag(lab, cell.locator('.knn-target')))}")
        idle = result(cell, _steps_of(lab, k))
        lab.wait_until_idle()
        lab.page.evaluate(BUSY)
        busy = result(cell, _steps_of(lab, k), idle=False)
        lab.page.evaluate(f"{KERNEL}.interrupt()")
        kind = cell.locator(".cm-content").inner_text().split("explorers.")[1].split("(")[0]
        yield f"| {place}: `{kind}` | {idle} | {busy} | {'; '.join(sliders)} | {'; '.join(menus)} |"
    lab.stop_kernels()


def _steps_of(lab: Lab, control: Locator) -> Iterator[Callable[[], object]]:
    """A few steps. A slider goes only one way, so that no answer can have been kept."""
    control.focus()
    if control.get_attribute("role") == "slider":
        low, now, high = (
            float(control.get_attribute(f"aria-value{end}") or 0) for end in ("min", "now", "max")
        )
        key, end = ("ArrowRight", high) if high - now > now - low else ("ArrowLeft", low)
        for _ in range(7):
            if float(control.get_attribute("aria-valuenow") or 0) != end:
                yield partial(lab.page.keyboard.press, key)
    elif control.get_attribute("type") == "checkbox":
        yield from [partial(lab.page.keyboard.press, "Space")] * 4
    else:
        now, count = control.evaluate("menu => [menu.selectedIndex, menu.length]")
        for step in [*range(1, min(count, 5)), 0]:
            yield partial(control.select_option, index=(now + step) % count)


def _drag(lab: Lab, picture: Locator) -> Iterator[Callable[[], object]]:
    picture.hover()
    left, top, width, height = picture.evaluate(
        "p => ['x', 'y', 'width', 'height'].map(side => p.getBoundingClientRect()[side])"
    )
    lab.page.mouse.down()
    for step in range(9):
        share = 0.4 + step / 30
        yield partial(lab.page.mouse.move, left + share * width, top + share * height)
    lab.page.mouse.up()


def _median_time(
    lab: Lab, cell: Locator, steps: Iterable[Callable[[], object]], idle: bool = True
) -> Times:
    times = []
    for step in steps:
        for _ in range(2):  # the last step, and then the frames that follow it
            if idle:
                lab.page.evaluate(VALUE, "0")
                lab.wait_until_idle()
            lab.page.wait_for_timeout(80)
        cell.evaluate(WATCH)
        step()
        times.append(lab.page.evaluate("window.timing"))
    ready, painted = np.median(list(filter(None, times)), axis=0)
    return ready, painted


if __name__ == "__main__":
    for line in slider_table(sys.argv[1:]):
        print(line, flush=True)
