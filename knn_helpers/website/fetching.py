"""Get a pinned package through npm or pip, with the user's own settings, and keep it for later."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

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
        cached = user_cache_path("knn-helpers", appauthor=False, ensure_exists=True) / self.file
        if not self._is_in(cached):
            with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
                self._download(Path(scratch)).replace(cached)
        return cached.read_bytes()

    def _is_in(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256

    def _download(self, folder: Path) -> Path:
        name, *arguments = self.command
        package = arguments[-1]
        if not (program := shutil.which(name)):
            raise NotFetched(f"{name} is not installed. It comes with Node.js.")
        print(f"Fetching {package}. This is needed only once.")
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
            raise NotFetched(f"Fetching {package} took too long.") from None
        except subprocess.CalledProcessError as error:
            raise NotFetched(
                f"{package} could not be fetched. Is this computer on the internet?\n"
                f"{error.stderr.strip()[:600]}"
            ) from None
        if not self._is_in(folder / self.file):
            raise NotFetched(f"What came as {package} has the wrong SHA-256, so it was not used.")
        return folder / self.file
