"""Time a first start against the usual recipe, from a fresh clone to the first explorer on screen.

python -m tools.benchmarks.first_start      uses the last commit, and downloads everything twice
"""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from knn_helpers.lesson_files.blank import as_bytes, learner_copy
from knn_helpers.lesson_files.course import lesson_paths

from ..environments import ROOT, python_in
from ..hub import free_ports
from ..lab import CHROMIUM, Lab

USUAL_PACKAGES = ["jupyterlab", "numpy", "pandas", "matplotlib", "ipywidgets", "scikit-learn"]
LESSON = lesson_paths()[0]

# Given a clone and the variables to run with, a route does what comes before its last command.
Route = Callable[[Path, dict[str, str]], list[str]]


def course_py(clone: Path, variables: dict[str, str]) -> list[str]:
    return [sys.executable, "course.py"]


def usual_recipe(clone: Path, variables: dict[str, str]) -> list[str]:
    """It shows the same explorer, and gets the course's own code for nothing."""
    python = str(python_in(clone / ".venv"))
    subprocess.run([sys.executable, "-m", "venv", clone / ".venv"], env=variables, check=True)
    subprocess.run(
        [python, "-m", "pip", "install", "-qq", *USUAL_PACKAGES], env=variables, check=True
    )
    (clone / LESSON.name).write_bytes(as_bytes(learner_copy(LESSON)))
    variables["PATH"] = os.pathsep.join([str(Path(python).parent), variables["PATH"]])
    return [python, "-m", "jupyterlab", "--allow-root", "--ip=127.0.0.1"]


def cold_variables(folder: Path, token: str) -> dict[str, str]:
    """Every cache and every setting of Jupyter's is in a new, empty folder."""
    places = ["PIP_CACHE_DIR", "UV_CACHE_DIR", "MPLCONFIGDIR", "IPYTHONDIR"]
    places += [f"JUPYTER_{kind}_DIR" for kind in ("CONFIG", "DATA", "RUNTIME")]
    empty = {name: str(folder / name) for name in places}
    unset = {"PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": ""}  # as on a learner's computer
    return {**os.environ, **empty, **unset, "JUPYTER_TOKEN": token}


def wait_for_port(server: "subprocess.Popen[bytes]", port: int, log: Path) -> None:
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    sys.exit(log.read_text(errors="replace"))


def show_first_explorer(lab: Lab) -> None:
    lab.open(LESSON.name)
    next(lab.explorers())
    lab.command("notebook:run-all-above")
    next(lab.explorers())
    lab.command("notebook:run-cell")
    lab.wait_until("panel.content.activeCell.node.querySelector('.knn-explorer[data-k]')")


def seconds(route: Route, browser: Browser, folder: Path) -> tuple[float, float]:
    """Until JupyterLab answers, and until the explorer shows."""
    (port,), token = free_ports(1), secrets.token_hex()
    clone, log, variables = folder / "knn", folder / "log", cold_variables(folder, token)
    start = time.perf_counter()
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    command = route(clone, variables)
    command += ["--no-browser", f"--port={port}", "--port-retries=0", "--expose-app-in-browser"]
    with log.open("wb") as output:
        server = subprocess.Popen(command, cwd=clone, env=variables, stdout=output, stderr=output)
    try:
        wait_for_port(server, port, log)
        serving = time.perf_counter() - start
        with browser.new_page() as page:
            page.set_default_timeout(120_000)
            show_first_explorer(Lab(page, f"http://127.0.0.1:{port}", token, clone))
            return serving, time.perf_counter() - start
    finally:
        server.terminate()
        server.wait(60)


def main() -> None:
    totals = []
    print("| route | until JupyterLab answers | until the first explorer |\n|---|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for name, route in ("`python3 course.py`", course_py), ("the usual recipe", usual_recipe):
            with tempfile.TemporaryDirectory() as folder:
                serving, total = seconds(route, browser, Path(folder))
            print(f"| {name} | {serving:.0f} s | {total:.0f} s |", flush=True)
            totals.append(total)
    print(f"\ncourse.py is {totals[1] / totals[0]:.1f} times as quick.")


if __name__ == "__main__":
    main()
