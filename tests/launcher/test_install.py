"""Install the course as a teacher would, far from the checkout. Needs the package index."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from knn_helpers.lesson_files.blank import as_bytes, learner_copy
from knn_helpers.lesson_files.course import notebook_paths
from tests.awkward import ASCII_LOCALE, AWKWARD_NAME
from tools.environments import ROOT, python_in

pytestmark = pytest.mark.slow

# The `jupyter execute` command would read the notebooks in the locale's encoding.
RUN_LESSONS = """
import sys, nbclient, nbformat
for lesson in sys.argv[1:]:
    nbclient.execute(nbformat.read(lesson, as_version=4), timeout=300, force_raise_errors=True)
"""


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, **options)
    assert result.returncode == 0, (result.stdout + result.stderr).decode(errors="replace")
    return result.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    probe = [sys.executable, "-m", "pip", "index", "versions", "--retries=0", "hatchling"]
    if not os.environ.get("CI") and subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("the package index cannot be reached")
    source = tmp_path_factory.mktemp("source")
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in os.fsdecode(listing).split("\0"):
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    settings = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--message=snapshot"]):
        run("git", *settings, *arguments, cwd=source)
    return source


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """A clean environment."""
    venv = tmp_path_factory.mktemp("install") / AWKWARD_NAME
    run(sys.executable, "-m", "venv", venv)
    yield python_in(venv)
    shutil.rmtree(venv)


def install(python, requirement):
    """Gives the files that the course then has, apart from pip's records."""
    run(python, "-m", "pip", "uninstall", "--yes", "knn-helpers")
    run(python, "-m", "pip", "install", "--no-compile", requirement)
    listing = "import importlib.metadata as m; print(*m.files('knn-helpers'), sep='\\n')"
    names = run(python, "-I", "-c", listing).decode().splitlines()
    [packages] = {path.parent for path in python.parents[1].rglob("site-packages/knn_helpers")}
    return {name: (packages / name).read_bytes() for name in names if ".dist-info" not in name}


def test_a_wheel_and_a_git_url_install_the_same_course_and_it_runs(source, python, tmp_path):
    run(sys.executable, "-m", "build", source)  # builds the sdist, then the wheel from that
    [wheel] = (source / "dist").glob("*.whl")
    files = install(python, f"git+{source.as_uri()}")
    assert install(python, wheel) == files
    for ending in "/plugin.js", "/zh_TW/lesson_1.po", "/startup/knn_helpers_exercises.py":
        assert any(name.endswith(ending) for name in files)

    folder = tmp_path / AWKWARD_NAME
    folder.mkdir()
    # Someone's own "python3" kernel must not stand in for the new environment's.
    learner = {"cwd": folder, "env": {**ASCII_LOCALE, "JUPYTER_PREFER_ENV_PATH": "1"}}
    learner["env"].pop("PYTHONPATH", None)
    run(python.with_name("knn-lessons"), "--copy-only", **learner)
    lessons = sorted((folder / "my-lessons").iterdir())
    blank = {path.name: as_bytes(learner_copy(path)) for path in notebook_paths()}
    assert {copy.name: copy.read_bytes() for copy in lessons} == blank
    digits = folder / "my-lessons" / "extra_digits.ipynb"
    run(python, "-c", RUN_LESSONS, *(each for each in lessons if each != digits), **learner)
    # scikit-learn itself cannot predict from a folder whose name the locale cannot spell.
    in_utf8 = learner["env"] | {"PYTHONUTF8": "1"}
    run(python, "-c", RUN_LESSONS, digits, cwd=folder, env=in_utf8)
    [shipped] = python.parents[1].rglob(f"site-packages/knn_helpers/notebooks/{digits.name}")
    shipped.unlink()

    run(python.with_name("knn-handouts"), "--english-only", **learner)
    assert len(list((folder / "handouts").glob("*.html"))) > len(lessons)


def test_the_conda_environment_lists_every_dependency():
    """pip would quietly fetch a missing one from outside conda-forge, so any such is named."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("_", "-")
    names = re.findall(r"^ +- ([\w-]+)", environment, re.MULTILINE)
    listed = {*names, *(re.sub("-(base|core)$", "", name) for name in names)}
    assert {need.partition(">=")[0] for need in project["dependencies"]} <= listed
