"""What a path says about whose file it is, once the course's own words are taken out."""

import re
import unicodedata
from functools import cache
from pathlib import PurePosixPath

from ..lesson_files.course import notebook_paths
from ..lesson_files.folders import DEFAULT_FOLDER, FRESH_ENDING, UPGRADE_FOLDER

Parts = tuple[str, ...]
_ENDING = re.compile(r"(?i)(-checkpoint)?(\.ipynb)?\.(ipynb|json|txt|zip|pdf|html|py|docx?)$")
_COURSE_WORDS = rf"lesson[ _-]?\d|{DEFAULT_FOLDER}|notebooks|{UPGRADE_FOLDER}"
# What anybody might call a file, and what a computer adds to a name that is taken.
_COMMON_NAMES = re.compile(
    r"(?i)(?:(?:final|draft|old|new|backup|copy|untitled|homework|hw|work|my|v)\d{0,2}"
    r"|作业[一二三\d]?|副本|\(\d+\)|[ -]\d\d?|[ _.-])+"
)


def distinctive_parts(path: PurePosixPath) -> Parts:
    """`home/ann/my-lessons/01_movies.ipynb` tells only `home` and `ann`."""
    return tuple(filter(None, map(_distinctive, path.parts)))


def is_a_name(part: str) -> bool:
    """Not `final` or `01_movies (1)`: two learners may well choose those."""
    return not _COMMON_NAMES.fullmatch(_without_course_words(part) or " ")


def naming_parts(path: PurePosixPath) -> Parts:
    return tuple(filter(is_a_name, distinctive_parts(path)))


def launchers_folder(path: PurePosixPath) -> PurePosixPath | None:
    """The `my-lessons` that the file lies in. The launcher makes one for each learner."""
    return next((folder for folder in path.parents if folder.name == DEFAULT_FOLDER), None)


def spelling(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def names_agree(first: str, second: str) -> bool:
    """`Ann` agrees with `Lee, Ann`, and no name at all agrees with any."""
    words, other_words = (set(re.findall(r"[^\W_]+", spelling(name))) for name in (first, second))
    return words <= other_words or other_words <= words


@cache
def _distinctive(part: str) -> str:
    stem = _ENDING.sub("", part)
    rest = _without_course_words(stem).strip(" _-.")
    return stem if rest and not is_a_name(stem) else rest


@cache
def _without_course_words(part: str) -> str:
    words = "|".join([*(re.escape(path.stem) for path in notebook_paths()), _COURSE_WORDS])
    pattern = rf"(?i)(?<![a-z0-9])({words})({FRESH_ENDING})?(?![a-z0-9])"
    return re.sub(pattern, "", part)
