"""Record the README's animation from lesson 1's explorer. Run: python -m tools.animation"""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from .environments import ROOT
from .lab import Lab, running_lab

# Where the query goes, as shares of the picture.
PATH = [(0.57, 0.48), (0.42, 0.28), (0.57, 0.40), (0.76, 0.66), (0.57, 0.48)]


def record(lab: Lab) -> list[tuple[Image.Image, int]]:
    """Pictures of a real explorer, each with the milliseconds that it stays."""
    lab.open("01_movies.ipynb")
    lab.run_all()
    explorer = next(lab.explorers()).locator(".knn-explorer")
    frames = []

    def snap(milliseconds: int) -> None:
        lab.page.wait_for_timeout(400)
        lab.wait_until_idle()
        frames.append((Image.open(io.BytesIO(explorer.screenshot())).convert("RGB"), milliseconds))

    snap(1200)
    for key in ["ArrowRight"] * 4 + ["ArrowLeft"] * 2:
        explorer.get_by_role("slider", name="k", exact=True).press(key)
        snap(800)
    panel = explorer.locator(".knn-target").bounding_box()
    assert panel
    for start, end in zip(PATH, PATH[1:]):
        for x, y in np.linspace(start, end, 6)[1:]:
            lab.page.mouse.click(panel["x"] + x * panel["width"], panel["y"] + y * panel["height"])
            snap(160)
    return frames


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, running_lab(Path(folder)) as lab:
        (first, *rest), times = zip(*record(lab))
    first.save(
        ROOT / "docs/explorer.gif", save_all=True, append_images=rest, duration=times, loop=0
    )
