"""Check the lessons (strict nbval) and handouts on the oldest versions, the newest, and conda's.

python3 -m tools.trials.versions [oldest] [newest] [conda]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from ..environments import ROOT, make_venv, python_in, run

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
TEST_NEEDS = PROJECT["optional-dependencies"]["test"]
RUNNERS = [need for need in TEST_NEEDS if need.startswith(("nbval", "pytest"))]
NAMES = [need.partition(">=")[0] for need in PROJECT["dependencies"]]
PRINT_VERSIONS = (
    "import sys, importlib.metadata as m;"
    "print('Python', sys.version.split()[0], *(f'{n}={m.version(n)}' for n in sys.argv[1:]))"
)


def oldest(folder: Path) -> Path:
    pins = [need.replace(">=", "==") for need in PROJECT["dependencies"]]
    return make_venv(folder, *RUNNERS, *pins)


def newest(folder: Path) -> Path:
    return make_venv(folder, *RUNNERS)


def conda(folder: Path) -> Path:
    program = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if program is None:
        raise FileNotFoundError("none of micromamba, mamba and conda is on PATH")
    run(program, "env", "create", "--yes", "--quiet", "--prefix", folder, "-f", "environment.yml")
    return folder / "python.exe" if sys.platform == "win32" else python_in(folder)


BUILDERS = {"oldest": oldest, "newest": newest, "conda": conda}


def passes(name: str) -> bool:
    print(f"== {name}", flush=True)
    with tempfile.TemporaryDirectory(prefix="knn-versions-") as scratch:
        try:
            python = BUILDERS[name](Path(scratch) / name)
            run(python, "-c", PRINT_VERSIONS, *NAMES)
            run(python, "-m", "knn_helpers.website", Path(scratch) / "handouts", "--english-only")
            run(python, "-m", "pytest", "--quiet", "notebooks")
        except (subprocess.CalledProcessError, FileNotFoundError) as error:
            print(f"{name}: {error}", flush=True)
            return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all three")
    names = parser.parse_args().names or list(BUILDERS)
    if unknown := set(names) - set(BUILDERS):
        parser.error(f"choose from {list(BUILDERS)}, not {sorted(unknown)}")
    results = {name: passes(name) for name in names}
    for name, passed in results.items():
        print(f"{name}: {'passed' if passed else 'FAILED'}")
    sys.exit(not all(results.values()))


if __name__ == "__main__":
    main()
