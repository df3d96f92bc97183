"""Throw-away Python environments that have the course installed."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, check=True)


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def make_venv(folder: Path, *requirements: str) -> Path:
    """Install the checkout and the requirements in a new environment, and return its Python."""
    run(sys.executable, "-m", "venv", folder)
    run(python_in(folder), "-m", "pip", "install", "--quiet", ROOT, *requirements)
    return python_in(folder)
