"""The names that the launcher gives to folders and copies, and that the report reads again."""

import re
from pathlib import PurePath

DEFAULT_FOLDER = "my-lessons"
UPGRADE_FOLDER = r"upgrade-([0-9]{1,9})"
FRESH_ENDING = r"_fresh\d+"


def upgrade_name(number: int) -> str:
    return f"upgrade-{number}"


def upgrade_number(folder: PurePath) -> int:
    """It is 0 for any other folder."""
    match = re.fullmatch(UPGRADE_FOLDER, folder.name)
    return int(match[1]) if match else 0


def fresh_name(lesson: PurePath, number: int) -> str:
    return f"{lesson.stem}_fresh{number}.ipynb"


def original_of(path: PurePath) -> str:
    """Where the launcher put the lesson, before any upgrade or fresh copy."""
    return re.sub(rf"(?<![^/]){UPGRADE_FOLDER}/|{FRESH_ENDING}(?=\.ipynb$)", "", path.as_posix())
