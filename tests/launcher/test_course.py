"""course.py with real pip and uv, on a tiny project. Only fetching those two needs a network."""

import ast
import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.awkward import ASCII_LOCALE, AWKWARD_NAME
from tests.launcher.school import PASSWORD, school_network
from tools.environments import ROOT, python_in
from tools.hub import wait_until

pytestmark = pytest.mark.slow

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = r"""
import os, time, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    while os.path.exists("hold"):
        open("held", "w").close()
        time.sleep(0.1)
    name, info = "knn_helpers-1-py3-none-any.whl", "knn_helpers-1.dist-info"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("_editable_impl_knn_helpers.pth", os.getcwd())
        metadata = "Metadata-Version: 2.1\nName: knn-helpers\nVersion: 1\nProvides-Extra: test\n"
        if os.path.exists("tests-need-a-download"):
            metadata += 'Requires-Dist: pytest; extra == "test"\n'
        wheel.writestr(f"{info}/METADATA", metadata)
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
    return name
"""
REPORTER = """
import json, os, sys
report = dict(module=__spec__.name, arguments=sys.argv[1:], cwd=os.getcwd(), venv=sys.prefix)
print(json.dumps(report))
sys.exit(3 if "--fail" in sys.argv else 0)
"""
SETTING_UP = b"Setting up"


# No setting of this computer may lead a test's set-up to a real index.
ISOLATED = {
    name: value
    for name, value in ASCII_LOCALE.items()
    if not name.upper().startswith(("PIP_", "UV_")) and not name.upper().endswith("_PROXY")
} | {"PIP_CONFIG_FILE": os.devnull, "UV_NO_CACHE": "1", "PIP_NO_CACHE_DIR": "1", "PYTHONPATH": ""}


def start(project, *arguments, first="pass", **settings):
    """Start course.py from the folder above the project, after the `first` line of code."""
    code = f"import sys, runpy; {first}; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    return subprocess.Popen(
        [sys.executable, "-c", code, project / "course.py", *arguments],
        cwd=project.parent,
        env=ISOLATED | (settings or {"PIP_NO_INDEX": "1"}),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def finish(process):
    printed = process.communicate()
    return subprocess.CompletedProcess(process.args, process.returncode, *printed)


def course(project, *arguments, **options):
    return finish(start(project, *arguments, **options))


def report(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout.splitlines()[-1])


def new_project(parent):
    project = parent / AWKWARD_NAME
    (project / "knn_helpers/teacher").mkdir(parents=True)
    (project / "knn_helpers/support").mkdir()
    support = "language", "language_choice", "lock", "pip_settings"
    for name in "course.py", *(f"knn_helpers/support/{module}.py" for module in support):
        shutil.copy(ROOT / name, project / name)
    (project / "pyproject.toml").write_text(PYPROJECT)
    (project / "backend.py").write_text(BACKEND)
    for module in "launcher", "website", "report", "../pytest":
        (project / f"knn_helpers/{module}.py").write_text(REPORTER)
    return project


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    download = [sys.executable, "-m", "pip", "download", "--retries=0", "-d", folder, "uv", "pip"]
    if subprocess.run(download, capture_output=True, check="CI" in os.environ).returncode:
        pytest.skip("the package index cannot be reached")
    return folder


@pytest.fixture(scope="module")
def first_set_up(tmp_path_factory, packages):
    """As in a classroom with no internet: the folder of packages is used in place of the index."""
    project = new_project(tmp_path_factory.mktemp("course"))
    shutil.copytree(packages, project / "packages")
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{dead.getsockname()[1]}"
        starts = [start(project, PIP_INDEX_URL=index) for _ in range(2)]
        results = [finish(each) for each in starts]
    shutil.rmtree(project / "packages")
    return project, results


@pytest.fixture
def project(first_set_up, tmp_path):
    """A project that is set up for the lessons, and has been moved since."""
    return shutil.copytree(first_set_up[0], tmp_path / AWKWARD_NAME, symlinks=True)


def test_two_first_starts_set_up_once_in_a_few_lines(first_set_up):
    _, results = first_set_up
    assert all(report(result) and b"with pip" not in result.stdout for result in results)
    assert sorted(SETTING_UP in result.stdout for result in results) == [False, True]
    assert all(len((result.stdout + result.stderr).splitlines()) <= 5 for result in results)


def test_a_notebooks_pip_is_there(first_set_up):
    pip = [python_in(first_set_up[0] / ".venv"), "-m", "pip", "list", "--format=freeze"]
    assert b"knn-helpers" in subprocess.check_output(pip, env=ISOLATED).replace(b"_", b"-")


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the mirror's certificate")
def test_pips_mirror_proxy_and_certificate_are_used_and_no_password_shows(tmp_path, packages):
    project = new_project(tmp_path)
    show = "print(ascii(a[1]), flush=True)"
    spy = f"sys.addaudithook(lambda event, a: event == 'subprocess.Popen' and {show})"
    with school_network(packages, tmp_path) as school:
        done = course(project, first=spy, **school.pip_settings)
        log = (project / ".venv/set-up.log").read_bytes()
        (project / "tests-need-a-download").touch()
        failed = course(project, "test", first=spy, **school.pip_settings)
    assert report(done) and failed.returncode == 1
    assert b"Installing" in done.stdout and b"with pip" not in done.stdout
    assert b"--link-mode" in done.stdout  # The spy saw uv's command.
    assert {(client, True) for client in ("pip", "uv")} == school.clients
    shown = done.stdout + done.stderr + log + failed.stdout + failed.stderr
    assert PASSWORD.encode() not in shown + (project / ".venv/set-up.log").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "module", "passed_on"),
    [
        (["a b", "--port", "9999"], "knn_helpers.launcher", ["a b", "--port", "9999"]),
        (["handouts", "pages"], "knn_helpers.website", ["pages"]),
        (["report", "class"], "knn_helpers.report", ["class"]),
        (["--language=zh-TW", "report", "a"], "knn_helpers.report", ["a", "--language", "zh-TW"]),
    ],
)
def test_once_set_up_it_runs_offline_where_it_was_called(project, arguments, module, passed_on):
    result = course(project, *arguments)
    assert SETTING_UP not in result.stdout
    ran = report(result)
    assert (ran["module"], ran["arguments"]) == (module, passed_on)
    assert Path(ran["cwd"]) == project.parent


def test_the_tests_are_set_up_once_and_run_in_the_project(project):
    result = course(project, "test", "-k", "vote")
    assert SETTING_UP in result.stdout
    ran = report(result)
    assert (ran["module"], ran["arguments"]) == ("pytest", ["-k", "vote"])
    assert Path(ran["venv"]) == Path(ran["cwd"]) / ".venv"
    assert Path(ran["cwd"]).parent == project.parent

    failing = course(project, "tests", "--fail")
    assert SETTING_UP not in failing.stdout
    assert failing.returncode == 3


def test_a_failed_set_up_says_so_and_spoils_nothing(project):
    (project / "tests-need-a-download").touch()
    failed = course(project, "test")
    assert failed.returncode == 1
    assert failed.stderr.splitlines()[-1].startswith(b"Set-up failed")
    assert b"No matching distribution found for pytest" in failed.stderr
    assert report(course(project))["module"] == "knn_helpers.launcher"


def test_a_start_waits_for_the_installer_that_a_killed_start_left_running(project):
    (project / "pyproject.toml").write_text(PYPROJECT + "# upgraded\n")
    (project / "hold").touch()
    try:
        with start(project) as killed:
            wait_until((project / "held").exists)
            killed.kill()
        second = start(project)
        assert b"Waiting" in second.stdout.readline()
    finally:
        (project / "hold").unlink()
    assert report(finish(second))


def test_pip_installs_when_uv_cannot_run(project):
    [uv] = project.glob(".venv/*/uv.exe" if sys.platform == "win32" else ".venv/bin/uv")
    uv.write_bytes(b"")  # as a virus scanner may leave it
    result = course(project, "test")
    assert b"with pip" in result.stdout and report(result)["module"] == "pytest"


def test_pip_installs_when_uv_cannot_be_had(tmp_path, packages):
    project = new_project(tmp_path)
    shutil.copytree(packages, project / "packages", ignore=shutil.ignore_patterns("uv-*"))
    result = course(project)
    assert b"with pip" in result.stdout and report(result)
    assert SETTING_UP not in course(project).stdout


def test_an_upgrade_with_no_network_uses_the_packages_from_before(project):
    (project / "pyproject.toml").write_text(PYPROJECT.replace("[]", '["a-download"]'))
    result = course(project)
    assert b"could not be updated" in result.stdout and report(result)

    (project / "knn_helpers/launcher.py").write_text("import a_download")
    result = course(project)
    assert result.returncode == 1 and result.stderr.splitlines()[-1].startswith(b"Set-up failed")


def test_it_runs_when_python_skips_the_pth_file(project):
    [pointer] = project.glob(".venv/[Ll]ib/**/*knn_helpers.pth")
    pointer.unlink()
    result = course(project)
    assert SETTING_UP not in result.stdout and report(result)


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limit in place of Windows'")
@pytest.mark.parametrize(("length", "refused"), [(97, False), (98, True)])
def test_a_path_that_is_too_long_is_refused_first(tmp_path, length, refused):
    length += 4095 - 259  # the longest path on Linux, and on Windows
    parent = tmp_path
    while len(str(parent)) < length - 200:
        parent /= "x" * 100
    project = new_project(parent)
    project = project.rename(parent / ("x" * (length - len(str(parent)) - 1)))
    result = course(project, first="sys.executable = 'false'")
    assert (b"too long" in result.stderr, b"Making" in result.stdout) == (refused, not refused)


@pytest.mark.parametrize("word", ["help", "--help"])
def test_help_needs_no_set_up(tmp_path, word):
    project = new_project(tmp_path)
    result = course(project, word)
    assert result.returncode == 0 and b"--upgrade" in result.stdout
    assert list(tmp_path.iterdir()) == [project] and not (project / ".venv").exists()


def test_a_changed_project_is_set_up_again_and_half_installed_packages_are_forgotten(project):
    [installed] = project.glob(".venv/[Ll]ib/**/knn_helpers-1.dist-info")
    cut_off = installed.with_name("numpy-2.dist-info")
    cut_off.mkdir()
    (cut_off / "METADATA").write_text("Name: numpy\nVersion: 2\n")
    (project / "pyproject.toml").write_text(PYPROJECT + "# upgraded\n")
    result = course(project)
    assert SETTING_UP in result.stdout and report(result)
    assert not cut_off.exists()


def test_an_environment_without_its_python_is_made_again(project, packages):
    shutil.copytree(packages, project / "packages")
    python_in(project / ".venv").unlink()
    assert report(course(project))["module"] == "knn_helpers.launcher"


@pytest.mark.parametrize(
    ("pretend", "advice"),
    [
        ("sys.version_info = (3, 10, 0)", b"needs Python 3.11 or later"),
        ("sys.modules['ensurepip'] = None", b"apt install python3."),
    ],
)
def test_an_unfit_python_gets_one_line(tmp_path, pretend, advice):
    project = new_project(tmp_path)
    result = course(project, first=pretend)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and advice in line
    assert not (project / ".venv").exists()


def test_an_old_python_can_read_as_far_as_the_advice():
    assert ast.parse((ROOT / "course.py").read_bytes(), feature_version=(3, 7)).body
