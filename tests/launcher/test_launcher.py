import errno
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest
from traitlets.config import Config

from knn_helpers import launcher
from knn_helpers.launcher import server
from knn_helpers.lesson_files.blank import as_bytes, learner_copy
from knn_helpers.lesson_files.course import notebook_paths
from knn_helpers.support import safe_writing as copying
from tests.awkward import ASCII_LOCALE, AWKWARD_NAME, posix_only
from tools.hub import free_ports, recipe, wait_until

pytestmark = pytest.mark.slow

LAUNCHER = [sys.executable, "-m", "knn_helpers.launcher"]
FIRST = "01_movies.ipynb"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def shipped():
    return {path.name: as_bytes(learner_copy(path)) for path in notebook_paths()}


def copy_to(folder, *options):
    launcher.main([str(folder), "--copy-only", *options])


def edit(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook["cells"])
    path.write_text(json.dumps(notebook), encoding="ascii")


@pytest.fixture
def lab_options(monkeypatch, tmp_path, tmp_path_factory):
    """What JupyterLab would have been started with."""
    options = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path_factory.mktemp("runtime")))
    monkeypatch.setattr(server.LabApp, "initialize_server", lambda o: options.extend(o) or Mock())
    return options


@pytest.fixture(params=["hard links", "no hard links", "a macOS share"])
def any_file_system(request, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    if request.param != "hard links":
        monkeypatch.setattr(os, "link", refuse)
    if request.param == "a macOS share":
        monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)


def test_copies_the_notebooks_and_nothing_else(tmp_path, any_file_system, lab_options):
    launcher.main(["--copy-only"])
    assert sorted(shipped())[:3] == [FIRST, "02_dating.ipynb", "03_iris.ipynb"]
    assert contents(tmp_path / "my-lessons") == shipped()
    assert lab_options == []


def test_fresh_adds_a_copy_only_when_no_unchanged_one_is_there(tmp_path, lab_options):
    copy_to(tmp_path)
    edit(tmp_path / FIRST, lambda cells: cells[0].update(source="my notes"))
    before = contents(tmp_path)
    copy_to(tmp_path, "--fresh")
    copy_to(tmp_path, "--fresh")
    assert contents(tmp_path) == {**before, "01_movies_fresh1.ipynb": shipped()[FIRST]}

    edit(tmp_path / "01_movies_fresh1.ipynb", list.pop)
    before = contents(tmp_path)
    launcher.main([str(tmp_path), "--fresh"])
    assert contents(tmp_path) == {**before, "01_movies_fresh2.ipynb": shipped()[FIRST]}
    assert "--LabApp.default_url=/lab/tree/01_movies_fresh2.ipynb" in lab_options


@pytest.mark.parametrize("any_file_system", ["hard links", "no hard links"], indirect=True)
def test_of_many_copies_at_once_exactly_one_wins(tmp_path, monkeypatch, any_file_system):
    sources = [tmp_path / str(number) for number in range(8)]
    for source in sources:
        source.write_bytes(source.name.encode() * 1000)
    target = tmp_path / "lessons" / FIRST
    target.parent.mkdir()
    all_found_it_missing = threading.Barrier(len(sources), timeout=60)
    monkeypatch.setattr(os, "fsync", lambda _: all_found_it_missing.wait())
    with ThreadPoolExecutor(len(sources)) as pool:
        won = list(
            pool.map(lambda each: copying.write_if_missing(each.read_bytes(), target), sources)
        )
    assert won.count(True) == 1
    assert contents(target.parent) == {FIRST: sources[won.index(True)].read_bytes()}


def test_a_launcher_killed_half_way_leaves_no_broken_lesson(tmp_path):
    die_while_writing = (
        "import os; from knn_helpers.launcher import main;"
        "os.fsync = lambda file: (os.ftruncate(file, 10), os._exit(9)); main()"
    )
    killed = subprocess.run([sys.executable, "-c", die_while_writing, tmp_path, "--copy-only"])
    assert killed.returncode == 9
    assert list(tmp_path.glob("*.ipynb")) == []
    copy_to(tmp_path)
    assert contents(tmp_path).items() >= shipped().items()


def test_a_full_disk_gets_one_line_and_leaves_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SystemExit, match="^Cannot write to the folder .*: No space left.*$"):
        copy_to(tmp_path)
    assert contents(tmp_path) == {}


def test_a_file_in_place_of_the_folder_gets_one_line(tmp_path):
    (tmp_path / "notes").write_bytes(b"mine")
    with pytest.raises(SystemExit, match="^Cannot write to .*notes: that name is taken.*$"):
        copy_to(tmp_path / "notes")
    assert contents(tmp_path) == {"notes": b"mine"}


def test_a_read_only_folder_is_refused_even_with_the_lessons_in_it(tmp_path, monkeypatch):
    copy_to(tmp_path)
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root
    with pytest.raises(SystemExit, match="Permission denied"):
        copy_to(tmp_path)


@pytest.mark.parametrize(
    ("arguments", "folder", "passed_on"),
    [
        ("--port 9999", "my-lessons", "--port 9999"),
        ("--ServerApp.port 9999", "my-lessons", "--ServerApp.port 9999"),
        ("--port 9999 work", "work", "--port 9999"),
        ("--no-browser work --port=9999", "work", "--no-browser --port=9999"),
        ("work --fresh --browser work", "work", "--browser work"),
    ],
)
def test_an_options_value_is_not_the_folder(tmp_path, lab_options, arguments, folder, passed_on):
    launcher.main(arguments.split())
    assert [path.name for path in tmp_path.iterdir()] == [folder]
    assert " ".join(lab_options).endswith(passed_on)


def test_the_learners_option_replaces_ours(lab_options):
    launcher.main(["--ip", "localhost"])
    assert "--ServerApp.ip=127.0.0.1" not in lab_options
    assert lab_options[-2:] == ["--ip", "localhost"]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("my lessons", "Put quotes"),
        ("--frsh work", "no option --frsh"),
        ("upgrade", "no command upgrade"),
        ("tests", "no command tests"),
        ("report class", "knn-report"),
        ("help", "^0$"),
    ],
)
def test_a_mistyped_command_is_refused(tmp_path, lab_options, arguments, advice):
    with pytest.raises(SystemExit, match=advice):
        launcher.main(arguments.split())
    assert contents(tmp_path) == {}


# What colorama does to a redirected stream on Windows, as soon as Jupyter is imported.
WRAP_THE_STREAM = """
import sys
class Wrapper:
    def __getattr__(self, name):
        return getattr(sys.__stdout__, name)
sys.stdout = Wrapper()
"""


@pytest.mark.parametrize("first", ["", WRAP_THE_STREAM], ids=["plain", "wrapped"])
def test_a_chinese_folder_name_prints_where_the_terminal_is_ascii(tmp_path, first):
    code = f"{first}\nfrom knn_helpers.launcher import main; main()"
    printed = subprocess.check_output(
        [sys.executable, "-c", code, tmp_path / AWKWARD_NAME, "--copy-only"],
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert AWKWARD_NAME in printed.decode()


def fetch(url, body=None):
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return without_proxy.open(url, body, timeout=60)


def wait_for_server(process, runtime):
    for _ in range(1200):
        assert process.poll() is None
        try:
            [info] = [json.loads(file.read_bytes()) for file in runtime.glob("jpserver-*.json")]
            fetch(info["url"] + "api").close()
            return info
        except (OSError, ValueError):
            time.sleep(0.1)
    pytest.fail("JupyterLab did not start")


def is_kernel(process):
    try:
        return "ipykernel_launcher" in process.cmdline()
    except psutil.NoSuchProcess:  # JupyterLab also has children that end at once.
        return False


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_jupyterlab_from_start_to_stop(tmp_path, stop):
    other_kernel = tmp_path / "jupyter" / "kernels" / "python3" / "kernel.json"
    other_kernel.parent.mkdir(parents=True)
    other_kernel.write_text('{"argv": ["false"], "display_name": "Other", "language": "python"}')
    home = {"JUPYTER_PATH": str(tmp_path / "jupyter"), "HOME": str(tmp_path)}
    environment = {**ASCII_LOCALE, **home, "JUPYTER_RUNTIME_DIR": str(tmp_path), "PATH": os.defpath}
    [port] = free_ports(1)
    keyboard, terminal = os.openpty()  # On a terminal, Jupyter would ask before it stops.
    process = psutil.Popen(
        [*LAUNCHER, "--no-browser", "--port", str(port), tmp_path / AWKWARD_NAME],
        env=environment,
        stdin=terminal,
    )
    try:
        info = wait_for_server(process, tmp_path)
        url, token = info["url"], f"?token={info['token']}"
        assert url == f"http://127.0.0.1:{port}/"
        with pytest.raises(urllib.error.HTTPError, match="403"):
            fetch(f"{url}api/contents")

        page = fetch(url + token)
        assert f"/lab/tree/{FIRST}" in page.url
        [disabled] = re.findall(r'"disabledExtensions": \[.*?\]', page.read().decode())
        assert "@jupyterlab/apputils-extension:announcements" in disabled
        listing = json.load(fetch(f"{url}api/contents{token}"))["content"]
        assert {file["name"] for file in listing} == set(shipped())

        fetch(f"{url}api/kernels{token}", b'{"name": "python3"}').close()
        [kernel] = filter(is_kernel, process.children())
        assert kernel.cmdline()[0] == sys.executable

        process.send_signal(stop)
        assert psutil.wait_procs([process, kernel], timeout=60)[1] == []
    finally:
        if process.poll() is None:
            process.kill()
        os.close(keyboard)
        os.close(terminal)


def test_two_starts_at_once_share_one_server(tmp_path):
    browser = tmp_path / "browser.py"
    browser.write_text("import sys; print(sys.argv[1], file=open(sys.argv[0] + '.log', 'a'))")
    environment = {**os.environ, "JUPYTER_RUNTIME_DIR": str(tmp_path)}
    environment["BROWSER"] = f'"{Path(sys.executable).as_posix()}" "{browser.as_posix()}" %s'
    command = [*LAUNCHER, tmp_path / "lessons", f"--port={free_ports(1)[0]}"]
    starts = [psutil.Popen(command, env=environment, stdout=subprocess.PIPE) for _ in range(2)]
    try:
        wait_until(lambda: any(start.poll() is not None for start in starts))
        [first] = [start for start in starts if start.poll() is None]
        [second] = [start for start in starts if start.poll() == 0]
        info = wait_for_server(first, tmp_path)
        address = f"{info['url']}lab/tree/{FIRST}?token={info['token']}"
        assert address in second.stdout.read().decode().split()
        assert next(line for line in first.stdout if b"lab/tree" in line).split() == [
            address.encode()
        ]

        opened = tmp_path / "browser.py.log"
        assert "knn-open.html" in opened.read_text() and info["token"] not in opened.read_text()
        assert address in (tmp_path / "knn-open.html").read_text()
        refused = subprocess.run([*command, "--upgrade"], env=environment, capture_output=True)
        assert refused.returncode == 1 and b"The course is running" in refused.stderr
    finally:
        for start in starts:
            for process in [*start.children(), start] if start.poll() is None else []:
                with suppress(psutil.NoSuchProcess):  # On Windows, it ends with its child.
                    process.kill()
            start.communicate()
    # A server that was killed is not mistaken for one that runs.
    subprocess.run([*command, "--upgrade", "--copy-only"], env=environment, check=True, timeout=120)


@posix_only
def test_the_hub_recipe_copies_the_lessons_then_starts_the_server(tmp_path):
    config = Config()
    exec(recipe(), {"get_config": lambda: config})
    assert config.PAMAuthenticator.allowed_groups
    assert "authenticator_class" not in config.JupyterHub
    assert "spawner_class" not in config.JupyterHub
    servers = [SimpleNamespace(user=SimpleNamespace(id=number)) for number in range(30)]
    for each in servers:
        config.Spawner.pre_spawn_hook(each)
    assert len({each.port for each in servers}) == 30

    server = tmp_path / "jupyterhub-singleuser"
    server.write_text('#!/bin/sh\necho "threads=$OMP_NUM_THREADS" "$JUPYTERHUB_DEFAULT_URL" "$@"\n')
    server.chmod(0o755)
    spawner = config.Spawner
    search_path = f"{tmp_path}:{spawner.environment['PATH']}"
    printed = subprocess.check_output(
        spawner.cmd + spawner.args,
        cwd=tmp_path,
        env={**os.environ, **spawner.environment, "PATH": search_path, "TMPDIR": str(tmp_path)},
        encoding="utf-8",
    )
    opens = f"/lab/tree/my-lessons/{FIRST}?reset"
    assert printed.splitlines()[-1] == " ".join(["threads=1", opens, *spawner.args])
    assert contents(tmp_path / "my-lessons") == shipped()
