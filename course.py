"""Set the course up in .venv, if that is not done yet, and run it.

python3 course.py [FOLDER] [options]    open your lessons, in FOLDER or else in my-lessons
    --upgrade                           get the new lessons, with your answers in them
    --fresh                             get a blank copy beside each lesson of yours
    --copy-only                         copy the lessons, and do not open them
    --no-browser, --port 9999, ...      other options go to JupyterLab
python3 course.py test [options]        run the tests
python3 course.py handouts [FOLDER]     export the lessons as HTML
python3 course.py report FOLDER         mark a class's notebooks
"""

import errno
import hashlib
import importlib.util
import os
import runpy
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import IO

# Older Pythons must get this far, so the whole file keeps to syntax that they can read.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"This course needs Python 3.11 or later, and this is Python {sys.version.split()[0]}. "
        "Get a newer one from python.org, or use uvx, as docs/classroom.md describes."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
SITE_PACKAGES = "Lib/site-packages" if sys.platform == "win32" else "lib/*/site-packages"
LOCK, LOG = VENV / "set-up.lock", VENV / "set-up.log"
LONGEST_PATH_IN_VENV = 155  # characters, in JupyterLab 4.7

COMMANDS = {
    "test": "pytest",
    "handout": "knn_helpers.website",
    "report": "knn_helpers.report",
}


class SetUpFailed(Exception):
    """The message says what to do."""


def environment() -> dict[str, str]:
    """Python skips a .pth file that macOS has flagged as hidden, so PYTHONPATH names the course."""
    python_path = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
    return {
        **os.environ,
        "PATH": os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()]),
        "PYTHONPATH": os.pathsep.join(python_path),
    }


def can_run(code: str) -> bool:
    """Whether .venv has a Python that starts, and that runs the code without an error."""
    try:
        probe = subprocess.run([PYTHON, "-P", "-c", code], env=environment(), capture_output=True)
    except OSError:
        return False
    return probe.returncode == 0


def is_installed(package: str) -> bool:
    return can_run(f"import importlib.metadata as m; m.version({package!r})")


def run_step(title: str, command: list[str], failure: str, lock: IO[bytes]) -> None:
    """Show a dot every two seconds. What the command prints is shown only if it fails."""
    print(f"  {title} ", end="", flush=True)
    with LOG.open("wb") as log:
        # In UTF-8 mode, venv and pip cope with any folder name in any locale.
        # As the step's input, the lock lasts as long as the step, even if we are killed.
        utf8 = {**os.environ, "PYTHONUTF8": "1"}
        step = subprocess.Popen(command, cwd=ROOT, env=utf8, stdin=lock, stdout=log, stderr=log)
    while step.returncode is None:
        try:
            step.wait(2)
        except subprocess.TimeoutExpired:
            print(".", end="", flush=True)
    print(" failed." if step.returncode else " done.", flush=True)
    if step.returncode:
        sys.stderr.buffer.writelines(LOG.read_bytes().splitlines(keepends=True)[-20:])
        print(f"All the details are in {LOG.relative_to(ROOT)}", file=sys.stderr)
        raise SetUpFailed(failure)


def check_path_length() -> None:
    """Windows allows 259 characters, unless long paths are turned on. Trying is the sure test."""
    half = LONGEST_PATH_IN_VENV // 2
    probe = VENV / ("x" * half) / ("x" * (LONGEST_PATH_IN_VENV - half - 1))
    try:
        probe.parent.mkdir(exist_ok=True)
        probe.touch()
    except OSError as error:
        if not isinstance(error, FileNotFoundError) and error.errno != errno.ENAMETOOLONG:
            raise
        raise SetUpFailed(
            f"The path of the course's folder has {len(str(ROOT))} characters, which is too long "
            r"for set-up on this computer. Move the folder to a short path, such as C:\knn."
        ) from None
    finally:
        shutil.rmtree(probe.parent, ignore_errors=True)


def make_venv(lock: IO[bytes]) -> None:
    # An environment whose Python starts is never cleared: it may be all that works offline.
    if can_run("pass"):
        command = [str(PYTHON), "-m", "ensurepip"]
    else:
        for old in set(VENV.iterdir()) - {LOCK}:
            shutil.rmtree(old) if old.is_dir() and not old.is_symlink() else old.unlink()
        command = [sys.executable, "-m", "venv", str(VENV)]
    failure = "Could not make the environment, and the lines above say why."
    run_step("Making the environment", command, failure, lock)


def install(requirement: str, lock: IO[bytes]) -> None:
    check_path_length()
    # pip writes INSTALLER after a package's files, but trusts a package that was cut off before.
    for record in VENV.glob(f"{SITE_PACKAGES}/*.dist-info"):
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)
    if not is_installed("pip"):
        make_venv(lock)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]
    run_step(
        "Downloading and installing the packages",
        [*pip, "--retries=2", "--editable", requirement],
        "Set-up failed, and the lines above say why. It needs the internet. "
        "Run the same command to try again.",
        lock,
    )
    # Python 3.11 reads this file in the locale's encoding, which garbles a Chinese folder name.
    # A relative path is plain ASCII, and stays right when the course is moved.
    for pointer in VENV.glob(f"{SITE_PACKAGES}/*knn_helpers.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent), encoding="ascii")


def wait_for_turn(lock: IO[bytes]) -> None:
    # The package cannot be imported yet, since that needs NumPy.
    try_lock = runpy.run_path(str(ROOT / "knn_helpers/support/lock.py"))["try_lock"]
    if not try_lock(lock):
        print("The course is being set up in another window. Waiting for that.", flush=True)
        while not try_lock(lock):
            time.sleep(0.5)


def set_up(with_tests: bool) -> None:
    """Install the project, unless that was finished for this very pyproject.toml."""
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    lessons_ready, tests_ready = VENV / f"lessons-{version}", VENV / f"tests-{version}"
    ready = tests_ready if with_tests else lessons_ready

    def is_ready() -> bool:
        return ready.exists() and is_installed("knn-helpers")

    if is_ready():
        return
    if importlib.util.find_spec("ensurepip") is None and not is_installed("pip"):
        raise SetUpFailed(
            "This Python cannot make an environment, because it has no ensurepip. On Debian or "
            f"Ubuntu, run: sudo apt install python3.{sys.version_info.minor}-venv"
        )
    try:
        VENV.mkdir(exist_ok=True)
        with LOCK.open("a+b") as lock:
            wait_for_turn(lock)
            if not is_ready():
                print("Setting up in .venv. This needs the internet, and a few minutes.")
                install(".[test]" if with_tests else ".", lock)
                lessons_ready.touch()
                ready.touch()
    except OSError as error:
        raise SetUpFailed(
            f"Set-up cannot write to .venv: {error.strerror}. "
            "Move the course to a folder that you can write to."
        ) from None


def hand_over(module: str, arguments: list[str]) -> None:
    """Become the module, so that Ctrl-C and the exit code are its own."""
    # -P: a learner's own random.py in the working folder must not replace Python's.
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if sys.platform == "win32":
        # Windows has no true exec, but sends Ctrl-C to the child too.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command, env=environment()))
    os.execve(PYTHON, command, environment())


def main(arguments: list[str]) -> None:
    word = arguments[0].lower() if arguments else ""
    if word in ("help", "--help", "-h"):
        print(__doc__)
        return
    module = COMMANDS.get(word.removesuffix("s"), "knn_helpers.launcher")
    if module in COMMANDS.values():
        arguments = arguments[1:]
    testing = module == "pytest"
    try:
        set_up(with_tests=testing)
    except KeyboardInterrupt:
        sys.exit("\nSet-up was interrupted. Run the same command to finish it.")
    except SetUpFailed as failure:
        if testing or not any(VENV.glob("lessons-*")) or not can_run(f"import {module}"):
            sys.exit(str(failure))
        print(
            "The packages could not be updated, so the course is using those from last time. "
            "Anything that needs a new package will fail until a start with the internet.",
            flush=True,
        )
    if testing:
        os.chdir(ROOT)
    hand_over(module, arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
