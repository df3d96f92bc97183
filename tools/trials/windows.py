"""Use the last commit as a learner and a teacher would, with Windows' Python under Wine.

python3 -m tools.trials.windows FOLDER [--code-page cp936] [STEP ...]

Needs Linux, wine, MinGW, localedef, micromamba and Chromium. FOLDER keeps Wine, Python and the
clone for another run. Each step needs those before it to have passed once.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from ..environments import ROOT, run
from ..hub import free_ports, wait_until
from ..lab import CHROMIUM, Lab
from .wine import LOCALES, Wine

LESSON, NAME = "01_movies.ipynb", "张伟 Müller"
ANSWER = """def nearest(distances, k):
    return np.argsort(distances)[:k]  # 最近的 k 个, für alle

EXERCISES["nearest"].check(nearest)"""
ADDRESS = re.compile(r"(http://127\.0\.0\.1:\d+)/lab/tree/\S+\?token=(\w+)")


class Learner:
    """A clone in a folder with a Chinese name, and the commands that are typed there."""

    def __init__(self, wine: Wine, name: str) -> None:
        self.wine, self.clone = wine, wine.drive_c / name
        self.lessons = self.clone / "my-lessons"

    def start(self, *arguments: str, keyboard: int = subprocess.DEVNULL) -> "Command":
        log = self.wine.folder / f"output-{time.time_ns()}.log"
        # Under Wine, Python cannot start with a Linux file as its output, but can with a pipe.
        log.touch()
        tee = subprocess.Popen(["tee", log], stdin=subprocess.PIPE)
        assert tee.stdin
        with tee.stdin as output:
            streams = {"stdin": keyboard, "stdout": output, "stderr": output}
            process = self.wine.python("course.py", *arguments, cwd=self.clone, **streams)
        return Command(process, log)

    def course(self, *arguments: str, exit_code: int = 0) -> str:
        return self.start(*arguments).finish(exit_code)


class Command:
    """A run of course.py, with its output redirected."""

    def __init__(self, process: "subprocess.Popen[bytes]", log: Path) -> None:
        self.process, self.log = process, log

    def output(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, pattern: str | re.Pattern[str]) -> re.Match[str]:
        while not (match := re.search(pattern, self.output())):
            assert self.process.poll() is None
            time.sleep(0.2)
        return match

    def finish(self, exit_code: int = 0) -> str:
        assert self.process.wait() == exit_code
        time.sleep(1)  # for tee, which lives as long as any program that has the pipe
        return self.output()


def set_up(learner: Learner) -> None:
    """The first start is killed in mid-install. The second must wait for what is left of it."""
    shutil.rmtree(learner.clone, ignore_errors=True)
    run("git", "clone", "--quiet", "--config=core.autocrlf=true", ROOT, learner.clone)
    first = learner.start("--copy-only")
    first.wait_for(r"Installing the packages \.")
    first.process.kill()
    output = learner.course("--copy-only")
    assert "Waiting" in output and "with pip" not in output
    assert f"C:\\{learner.clone.name}\\my-lessons" in output
    assert "Setting up" not in learner.course("--copy-only")


def lesson(learner: Learner) -> None:
    """Answer in a browser, start a second time, and stop with Ctrl-C."""
    with running_course(learner) as (address, token), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.set_default_timeout(300_000)
        lab = Lab(page, address, token, learner.lessons)
        lab.open(LESSON)
        lab.type_in("# Name:", f"# Name: {NAME}")
        lab.type_in("def nearest(", ANSWER)
        lab.run_all()
        outputs = [each for cell in lab.notebook()["cells"] for each in cell.get("outputs", [])]
        assert not [each for each in outputs if "ename" in each or each.get("name") == "stderr"]
        next(lab.explorers()).get_by_role("slider", name="k", exact=True).wait_for()
        page.screenshot(path=learner.wine.folder / "lesson.png")
        wait_until(lambda: has_right_answer(learner.lessons / LESSON))
        assert token in learner.course("--no-browser")
        assert "The course is running" in learner.course("--upgrade", exit_code=1)


@contextmanager
def running_course(learner: Learner) -> Iterator[tuple[str, str]]:
    runtime = "users/*/AppData/Roaming/jupyter/runtime/*.json"  # a file for a server or a kernel
    left_before = set(learner.wine.drive_c.glob(runtime))
    keyboard, terminal = os.openpty()
    options = ["--no-browser", f"--port={free_ports(1)[0]}", "--expose-app-in-browser"]
    server = learner.start(*options, keyboard=terminal)
    address, token = server.wait_for(ADDRESS).groups()
    yield address, token
    os.write(keyboard, b"\x03")
    server.process.wait(120)
    assert "Traceback" not in server.finish()
    assert set(learner.wine.drive_c.glob(runtime)) <= left_before


def has_right_answer(path: Path) -> bool:
    try:
        cells = json.loads(path.read_bytes())["cells"]
    except (OSError, ValueError):  # It is being saved.
        return False
    answers = [cell for cell in cells if "".join(cell["source"]) == ANSWER]
    return '"mark": "right"' in json.dumps(answers)


def upgrade(learner: Learner) -> None:
    """The teacher changes a lesson, and the learner has one from an earlier release too."""
    changed = learner.clone / "notebooks" / LESSON
    before = changed.read_bytes()
    changed.write_bytes(before.replace(b"You can probably guess.", b"Have a guess."))
    shutil.copy(
        ROOT / "tests/released/0.2.0/02_dating.ipynb.json", learner.lessons / "02_dating.ipynb"
    )
    (learner.lessons / "鸟类.csv").write_bytes(b"wing,kind\r\n")
    try:
        assert "鸟类.csv" in learner.course("--upgrade", "--copy-only")
    finally:
        changed.write_bytes(before)
    new = max(learner.lessons.glob("upgrade-*"))
    assert has_right_answer(new / LESSON) and b"Have a guess." in (new / LESSON).read_bytes()


def report(learner: Learner) -> None:
    shutil.make_archive(str(learner.clone / "作业"), "zip", learner.lessons)
    assert "Learners marked: 1." in learner.course("report", "作业.zip", "--out", "报告")
    assert NAME in (learner.clone / "报告/scores.csv").read_text(encoding="utf-8-sig")


def website(learner: Learner) -> None:
    learner.course("handouts", "网站")
    assert "Romance" in (learner.clone / "网站/01_movies.html").read_text(encoding="utf-8")


def tests(learner: Learner) -> None:
    """Those that the workflow's Windows job runs."""
    workflow = (ROOT / ".github/workflows/ci.yml").read_text(encoding="utf-8")
    for options in re.findall(r"python course\.py test (.*)", workflow):
        learner.course("test", "--quiet", *options.split())


STEPS: dict[str, Callable[[Learner], None]] = {
    step.__name__: step for step in (set_up, lesson, upgrade, report, website, tests)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"default: {' '.join(STEPS)}")
    parser.add_argument("--code-page", choices=LOCALES, default="cp1252")
    request = parser.parse_intermixed_args()
    if unknown := set(request.steps) - set(STEPS):
        parser.error(f"choose from {list(STEPS)}, not {sorted(unknown)}")
    wine = Wine(request.folder.resolve(), request.code_page)
    wine.install()
    learner = Learner(wine, f"我的 knn {request.code_page}")
    try:
        assert wine.code_page() == request.code_page
        for name in request.steps or STEPS:
            print(f"== {name}", flush=True)
            STEPS[name](learner)
    finally:
        wine.stop()
    print("Passed under Wine, which is not Windows.")


if __name__ == "__main__":
    main()
