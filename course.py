"""Set the course up in .venv, if that is not done yet, and run it.

python3 course.py [FOLDER] [options]    open the lessons
python3 course.py test [options]        run the tests
python3 course.py handouts [FOLDER]     export the lessons as HTML
python3 course.py report FOLDER         mark a class's notebooks
"""

import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

# Older Pythons must get this far, so the whole file keeps to syntax that they can read.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"This course needs Python 3.11 or later, and this is Python {sys.version.split()[0]}. "
        "Get a newer one from python.org."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
SITE_PACKAGES = "Lib/site-packages" if sys.platform == "win32" else "lib/*/site-packages"


def is_installed(package: str) -> bool:
    """Whether .venv has a Python that starts, and that has the package."""
    probe = f"import importlib.metadata as m; m.version({package!r})"
    command = [str(PYTHON), "-I", "-c", probe]
    return PYTHON.exists() and subprocess.run(command, capture_output=True).returncode == 0


def run_step(command: list[str], failure: str) -> None:
    # In UTF-8 mode, venv and pip cope with any folder name in any locale.
    if subprocess.run(command, cwd=ROOT, env={**os.environ, "PYTHONUTF8": "1"}).returncode:
        sys.exit(failure)


def make_venv() -> None:
    if importlib.util.find_spec("ensurepip") is None:
        sys.exit(
            "This Python cannot make an environment, because it has no ensurepip. On Debian or "
            f"Ubuntu, run: sudo apt install python3.{sys.version_info.minor}-venv"
        )
    run_step(
        [sys.executable, "-m", "venv", "--clear", str(VENV)],
        "Could not make the .venv folder. Move the course to a folder that you can write to.",
    )


def install(requirement: str) -> None:
    # pip writes INSTALLER after a package's files, but trusts a package that was cut off before.
    for record in VENV.glob(f"{SITE_PACKAGES}/*.dist-info"):
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)
    if not is_installed("pip"):
        make_venv()
    run_step(
        [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", requirement],
        "Set-up failed, and the lines above say why. It needs the internet. "
        "Run the same command to try again.",
    )
    # Python 3.11 reads this file in the locale's encoding, which garbles a Chinese folder name.
    # A relative path is plain ASCII, and stays right when the course is moved.
    for pointer in VENV.glob(f"{SITE_PACKAGES}/*knn_helpers.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent), encoding="ascii")


def set_up(with_tests: bool) -> None:
    """Install the project, unless that was finished for this very pyproject.toml."""
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    lessons_ready, tests_ready = VENV / f"lessons-{version}", VENV / f"tests-{version}"
    ready = tests_ready if with_tests else lessons_ready
    if ready.exists() and is_installed("knn-helpers"):
        return
    print("Setting up in .venv. This needs the internet, and a few minutes.", flush=True)
    install(".[test]" if with_tests else ".")
    lessons_ready.touch()
    ready.touch()


def hand_over(module: str, arguments: list[str]) -> None:
    """Become the module, so that Ctrl-C and the exit code are its own."""
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    # -P: a learner's own random.py in the working folder must not replace Python's.
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if sys.platform == "win32":
        # Windows has no true exec, but sends Ctrl-C to the child too.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: list[str]) -> None:
    testing = arguments[:1] == ["test"]
    try:
        set_up(with_tests=testing)
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run the same command to finish it.")
    if testing:
        os.chdir(ROOT)
        hand_over("pytest", arguments[1:])
    elif arguments[:1] in (["handouts"], ["report"]):
        hand_over(f"knn_helpers.teacher.{arguments[0]}", arguments[1:])
    else:
        hand_over("knn_helpers.launcher", arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
