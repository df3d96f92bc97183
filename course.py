"""Set the course up in .venv, if that is not done yet, and run it. For the options, see `usage`."""

import errno
import hashlib
import importlib.util
import os
import runpy
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from typing import IO, Any

# Older Pythons must get this far, so the whole file keeps to syntax that they can read.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "This course needs Python 3.11 or later, "  # not translated: language.py needs 3.11 too
        f"and this is Python {sys.version.split()[0]}. "
        "Get a newer one from python.org, or use uvx, as docs/classroom.md describes."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
SITE_PACKAGES = "Lib/site-packages" if sys.platform == "win32" else "lib/*/site-packages"
LOCK, LOG = VENV / "set-up.lock", VENV / "set-up.log"
PACKAGES = ROOT / "packages"  # for a classroom with no internet
LONGEST_PATH_IN_VENV = 155  # characters, in JupyterLab 4.7
ERROR_SHARING_VIOLATION = 32  # on Windows
# As a module: on Windows, a program that is called pip refuses to install pip.
PIP_FROM_WHEEL = (  # not translated: code
    "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); "
    "runpy.run_module('pip', run_name='__main__', alter_sys=True)"
)

COMMANDS = {
    "test": "pytest",
    "handout": "knn_helpers.website",
    "report": "knn_helpers.report",
}


def support(module: str) -> dict[str, Any]:
    """The package cannot be imported yet, since that needs NumPy."""
    return runpy.run_path(str(ROOT / f"knn_helpers/support/{module}.py"))


LANGUAGE = support("language")
tr = LANGUAGE["tr"]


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
    code = f"import importlib.metadata as m; m.version({package!r})"  # not translated: code
    return can_run(code)


def try_step(title: str, command: list[str], variables: dict[str, str], lock: IO[bytes]) -> bool:
    """Show a dot every two seconds, and add what the command prints to the log."""
    print(f"  {title} ", end="", flush=True)
    with LOG.open("ab") as log:
        # As the step's input, the lock outlasts us if we are killed, except on Windows.
        step = subprocess.Popen(
            command, env=variables, stdin=lock, stdout=log, stderr=log, cwd=ROOT
        )
    while step.returncode is None:
        try:
            step.wait(2)
        except subprocess.TimeoutExpired:
            print(".", end="", flush=True)
    print("", tr("failed.") if step.returncode else tr("done."), flush=True)
    return step.returncode == 0


def run_step(title: str, command: list[str], variables: dict[str, str], lock: IO[bytes]) -> None:
    if not try_step(title, command, variables, lock):
        sys.stderr.buffer.writelines(LOG.read_bytes().splitlines(keepends=True)[-20:])
        print(tr("All the details are in {path}", path=LOG.relative_to(ROOT)), file=sys.stderr)
        raise SetUpFailed(
            tr(
                "Set-up failed, and the lines above say why. It needs the internet, or a complete "
                "folder called packages (see docs/classroom.md). Run the same command to try again."
            )
        )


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
            tr(
                "The path of the course's folder has {count} characters, which is too long "
                "for set-up on this computer. Move the folder to a short path, such as {path}.",
                count=len(str(ROOT)),
                path=r"C:\knn",
            )
        ) from None
    finally:
        shutil.rmtree(probe.parent, ignore_errors=True)


def pip_command() -> list[str]:
    """Until .venv has pip, Python's own runs straight from its wheel: that saves seconds."""
    if is_installed("pip"):
        return [str(PYTHON), "-m", "pip"]
    ensurepip = importlib.util.find_spec("ensurepip")
    if ensurepip:
        bundled = Path(str(ensurepip.origin)).with_name("_bundled")
        # A Linux distribution keeps the wheel in a folder of its own.
        for folder in sysconfig.get_config_var("WHEEL_PKG_DIR") or bundled, bundled:
            for wheel in Path(folder).glob("pip-*.whl"):
                return [str(PYTHON), "-P", "-c", PIP_FROM_WHEEL, str(wheel)]
    command = f"sudo apt install python3.{sys.version_info.minor}-venv"  # not translated: a command
    raise SetUpFailed(
        tr(
            "This Python cannot make an environment, because it has no ensurepip. On Debian or "
            "Ubuntu, run: {command}",
            command=command,
        )
    )


def mend_packages() -> None:
    """Put right what an installer leaves behind, whether or not it finished."""
    # pip and uv write INSTALLER after a package's files, but trust one that was cut off before.
    for record in VENV.glob(f"{SITE_PACKAGES}/*.dist-info"):
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)
    # Python 3.11 reads this file in the locale's encoding, and may not start at all if it holds a
    # Chinese folder name. A relative path is plain ASCII, and stays right after a move.
    for pointer in VENV.glob(f"{SITE_PACKAGES}/*knn_helpers.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent), encoding="ascii")


def try_uv(pip: list[str], wanted: list[str], variables: dict[str, str], lock: IO[bytes]) -> bool:
    """pip fetches uv, which installs the rest many times faster, with pip's settings."""
    get_uv = [*pip, "install", "--only-binary=uv", "uv>=0.11"]
    if not try_step(tr("Getting the installer"), get_uv, variables, lock):
        return False
    listing = subprocess.check_output([*pip, "config", "list"], env=variables, encoding="utf-8")
    translator = support("pip_settings")
    settings = translator["read_pip_settings"](listing)
    variables = variables | translator["uv_variables"](settings, os.environ)
    uv = [str(PYTHON), "-m", "uv", "pip", "install", *translator["uv_options"](settings)]
    # Hard links to uv's cache fail in a folder that OneDrive keeps.
    uv += ["--python", str(PYTHON), "--no-python-downloads", "--no-config", "--link-mode=copy"]
    return try_step(tr("Installing the packages"), uv + wanted, variables, lock)


def install(requirement: str, lock: IO[bytes]) -> None:
    check_path_length()
    mend_packages()
    # In UTF-8 mode, venv and pip cope with any folder name in any locale.
    variables = {**os.environ, "PYTHONUTF8": "1"}
    if PACKAGES.is_dir():
        variables.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=PACKAGES.as_uri())
    # An environment whose Python starts is never cleared: it may be all that works offline.
    if not can_run("pass"):
        for old in set(VENV.iterdir()) - {LOCK}:
            shutil.rmtree(old) if old.is_dir() and not old.is_symlink() else old.unlink()
        venv = [sys.executable, "-m", "venv", "--without-pip", str(VENV)]
        run_step(tr("Making the environment"), venv, variables, lock)
    options = ["--disable-pip-version-check", "--no-input", "--retries=2"]
    wanted = ["--editable", requirement, "pip"]  # A notebook's %pip needs pip.
    # Virus scanners on Windows often trip uv up, and a school's mirror may not have it.
    if not try_uv(pip_command() + options, wanted, variables, lock):
        mend_packages()
        pip = [*pip_command(), *options, "install", *wanted]
        run_step(tr("Trying with pip, which can take some minutes"), pip, variables, lock)
    mend_packages()


def compile_in_background() -> None:
    """uv compiles nothing. What a lesson imports is compiled while JupyterLab starts."""
    code = (  # not translated: code
        "import ipykernel.kernelapp, pandas, matplotlib.pyplot, ipywidgets, knn_helpers.launcher"
    )
    variables = {**environment(), "PYTHONDONTWRITEBYTECODE": ""}
    command, silent = [str(PYTHON), "-P", "-c", code], subprocess.DEVNULL
    subprocess.Popen(command, env=variables, stdin=silent, stdout=silent, stderr=silent)


def try_remove_log() -> bool:
    """False while a killed set-up's step runs on: Windows cannot remove a file that is open."""
    try:
        LOG.unlink(missing_ok=True)
    except PermissionError as error:
        if getattr(error, "winerror", None) != ERROR_SHARING_VIOLATION:
            raise
        return False
    return True


def wait_for_turn(lock: IO[bytes]) -> None:
    try_lock = support("lock")["try_lock"]
    for is_free in lambda: try_lock(lock), try_remove_log:
        if not is_free():
            print(tr("The course is being set up in another window. Waiting for that."), flush=True)
            while not is_free():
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
    pip_command()  # An unfit Python is refused before anything is written.
    try:
        VENV.mkdir(exist_ok=True)
        with LOCK.open("a+b") as lock:
            wait_for_turn(lock)
            if not is_ready():
                print(tr("Setting up in .venv. Later starts will not need this."))
                install(".[test]" if with_tests else ".", lock)
                lessons_ready.touch()
                ready.touch()
                compile_in_background()
    except OSError as error:
        raise SetUpFailed(
            tr(
                "Set-up cannot write to .venv: {cause}. "
                "Move the course to a folder that you can write to.",
                cause=error.strerror,
            )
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


def usage() -> str:
    codes = ", ".join(LANGUAGE["LANGUAGES"])
    start, indent = "python3 course.py", "   "  # not translated: a command
    effects = {
        f"{start} [FOLDER] [options]": tr("open your lessons, in FOLDER or else in my-lessons"),
        f"{indent} --language CODE": tr("one of {codes}. FOLDER remembers it", codes=codes),
        f"{indent} --upgrade": tr("get the new lessons, with your answers in them"),
        f"{indent} --fresh": tr("get a blank copy beside each lesson of yours"),
        f"{indent} --copy-only": tr("copy the lessons, and do not open them"),
        f"{indent} --no-browser, --port 9999, ...": tr("other options go to JupyterLab"),
        f"{start} test [options]": tr("run the tests"),  # not translated: the command
        f"{start} handouts [FOLDER]": tr("build the website"),  # not translated: likewise
        f"{indent} --serve": tr("show the website too; add --network for a class"),
        f"{start} report FOLDER": tr("mark a class's notebooks"),  # not translated: likewise
    }
    lines = [f"{command:40}{effect}" for command, effect in effects.items()]
    return "\n".join(
        [tr("Set the course up in .venv, if that is not done yet, and run it."), "", *lines]
    )


def choose_language(arguments: list[str]) -> list[str]:
    """Speak it during set-up. Return the arguments with --language last, after any command."""
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    choice = support("language_choice")
    asked, others = choice["split_language"](arguments)
    if asked is None:
        remembered = choice["remembered_language"]([*others, "my-lessons"], LANGUAGE["LANGUAGES"])
        LANGUAGE["set_language"](remembered or LANGUAGE["ENGLISH"])
        return arguments
    try:
        LANGUAGE["set_language"](asked)
    except ValueError as error:
        sys.exit(str(error))
    return [*others, "--language", asked]


def main(arguments: list[str]) -> None:
    arguments = choose_language(arguments)
    word = arguments[0].lower() if arguments else ""
    if word in ("help", "--help", "-h"):
        print(usage())
        return
    module = COMMANDS.get(word.removesuffix("s"), "knn_helpers.launcher")
    if module in COMMANDS.values():
        arguments = arguments[1:]
    testing = module == "pytest"
    try:
        set_up(with_tests=testing)
    except KeyboardInterrupt:
        sys.exit("\n" + tr("Set-up was interrupted. Run the same command to finish it."))
    except SetUpFailed as failure:
        code = f"import {module}"  # not translated: code
        if testing or not any(VENV.glob("lessons-*")) or not can_run(code):
            sys.exit(str(failure))
        print(
            tr(
                "The packages could not be updated, so the course is using those from last time. "
                "Anything that needs a new package will fail until a start with the internet."
            ),
            flush=True,
        )
    if testing:
        os.chdir(ROOT)
    hand_over(module, arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
