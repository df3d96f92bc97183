"""Get a pinned package through npm or pip, with the user's own settings, and keep it for later."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from ..support.language import tr

PATIENCE_SECONDS = 600
NPM = ("npm", "pack", "--ignore-scripts", "--fetch-retries=0")
PIP = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--retries=1")


class NotFetched(Exception):
    """The site can be built all the same, but no code will run on it."""


@dataclass(frozen=True)
class Pinned:
    command: tuple[str, ...]  # it leaves the file in the working folder, and ends with the package
    file: str
    sha256: str

    def fetch(self) -> bytes:
        package, cached = self.command[-1], cache_folder() / self.file
        if not self._is_in(cached):
            print(
                tr("Fetching {package}. This needs the internet, but only once.", package=package)
            )
            with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
                run(self.command, Path(scratch))
                if not self._is_in(fetched := Path(scratch, self.file)):
                    raise NotFetched(
                        tr("What came as {package} has the wrong SHA-256.", package=package)
                    )
                fetched.replace(cached)
        return cached.read_bytes()

    def _is_in(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def cache_folder() -> Path:
    return user_cache_path("knn-helpers", appauthor=False, ensure_exists=True)


def run(command: tuple[str, ...], folder: Path) -> None:
    name, *arguments = command
    if not (program := shutil.which(name)):
        raise NotFetched(tr("{name} is not installed. It comes with Node.js.", name=name))
    try:
        subprocess.run(
            [program, *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise NotFetched(tr("{name} took too long.", name=name)) from None
    except subprocess.CalledProcessError as error:
        raise NotFetched(
            tr("{name} stopped, and said:\n{output}", name=name, output=error.stderr.strip()[-600:])
        ) from None
