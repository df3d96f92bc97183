"""Time the digit explorer from the end of a stroke to its neighbours, in a real JupyterLab.

python -m tools.benchmarks.drawing
"""

import tempfile
from pathlib import Path

import numpy as np

from ..lab import running_lab
from .sliders import WATCH

STROKES = 15


def stroke_times() -> str:
    with tempfile.TemporaryDirectory() as folder, running_lab(Path(folder)) as lab:
        lab.open("extra_digits.ipynb")
        lab.run_all()
        (cell,) = lab.explorers()
        pad, mouse, times = cell.locator(".knn-pad svg"), lab.page.mouse, []
        for corners in np.random.default_rng(0).uniform(20, 200, (STROKES, 4, 2)):
            cell.get_by_role("button", name="Clear").click()
            lab.wait_until_idle()
            box = pad.bounding_box()
            assert box
            first, *rest = (corners + [box["x"], box["y"]]).tolist()
            mouse.move(*first)
            mouse.down()
            for x, y in rest:
                mouse.move(x, y, steps=5)
            cell.evaluate(WATCH.replace("pointermove", "pointerup"))
            mouse.up()
            times.append(lab.page.evaluate("window.timing"))
    ready, painted = np.median(times, axis=0)
    return f"Median of {STROKES} strokes: ready in {ready:.0f} ms, and painted in {painted:.0f} ms."


if __name__ == "__main__":
    print(stroke_times())
