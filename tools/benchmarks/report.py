"""Time knn-report against running the notebooks again, for classes of 30 and 300.

python -m tools.benchmarks.report [--picture]      --picture also redraws the manual's picture
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nbformat import NotebookNode
from playwright.sync_api import sync_playwright

from ..environments import ROOT
from ..example_class import KINDS, answered, hand_in, run
from ..lab import CHROMIUM


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def seconds_to_run(notebook: NotebookNode) -> float:
    """At most the kernel's processor time, so that a busy machine does not flatter the report."""
    before = os.times()
    clock = seconds(partial(run, notebook))
    after = os.times()
    processor = sum(after[2:4]) - sum(before[2:4])  # of child processes; 0 on Windows
    return min(clock, processor or clock)


def report(submissions: Path, out: Path) -> None:
    """The whole command, with Python's start."""
    command = [sys.executable, "-m", "knn_helpers.report", str(submissions), f"--out={out}"]
    subprocess.run(command, check=True, capture_output=True)


def draw(page_file: Path, picture: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1060, "height": 1340})
        page.goto(page_file.as_uri())
        foot = page.locator(".mistake").first.evaluate("box => box.getBoundingClientRect().bottom")
        page.set_viewport_size({"width": 1060, "height": round(foot) + 10})
        page.screenshot(path=picture)


def main(arguments: list[str]) -> None:
    notebooks = [answered(kind) for kind in KINDS]
    # The quickest run stands for them all.
    one_run = min(map(seconds_to_run, notebooks))
    print(f"{os.cpu_count()} cores. Running one notebook again takes {one_run:.1f} s at best.\n")
    print("| notebooks | given as | knn-report | running them one by one (estimated) | ratio |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for size in 30, 300:
            folder, out = Path(scratch, f"class of {size}"), Path(scratch, f"report on {size}")
            hand_in(notebooks, size, folder)
            packed = Path(shutil.make_archive(str(folder), "zip", folder))
            for form, submissions in ("folder", folder), ("zip", packed):
                taken = statistics.median(seconds(partial(report, submissions, out)) for _ in "123")
                again = size * one_run
                print(f"| {size} | {form} | {taken:.1f} s | {again:.0f} s | {again / taken:.0f}x |")
        if "--picture" in arguments:
            draw(Path(scratch, "report on 30", "report.html"), ROOT / "docs" / "class-report.png")


if __name__ == "__main__":
    main(sys.argv[1:])
