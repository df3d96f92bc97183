"""The language that a command was given, now or earlier. course.py runs this file too.

A folder remembers it in a stored format: {"version": 1, "language": "zh-CN"}.
"""

import argparse
import json
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

CHOICE_FILE = ".knn-language.json"


def split_language(arguments: list[str]) -> tuple[str | None, list[str]]:
    """What --language asks for, and the other arguments. Even --help must know it first.

    >>> split_language(["--language", "zh-CN", "report", "--out=a"])
    ('zh-CN', ['report', '--out=a'])
    """
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--language", nargs="?", const="")
    ours, others = parser.parse_known_args(arguments)
    return ours.language, others


def remembered_language(folders: list[str | Path], known: Collection[str]) -> str | None:
    """That of the first folder which remembers one."""
    for folder in folders:
        with suppress(OSError, ValueError, RuntimeError):
            choice = json.loads((Path(folder).expanduser() / CHOICE_FILE).read_bytes())
            match choice:
                case {"version": 1, "language": str(language)} if language in known:
                    return language
    return None


def stored_choice(language: str) -> bytes:
    return json.dumps({"version": 1, "language": language}).encode()
