"""The language of a learner's folder, and of their computer."""

import locale
import os
import re
from pathlib import Path

from ..support.language import ENGLISH, LANGUAGES
from ..support.language_choice import remembered_language
from .saved_lessons import last_worked_on, lesson_folders, saved_lessons_in

# As Unix and Windows name them: "zh_TW.UTF-8", "Chinese (Traditional)_Taiwan". The first that fits.
_LOCALES = {"zh-TW": r"(zh|chinese).*(tw|hk|mo\b|hant|traditional)", "zh-CN": r"zh|chinese"}


def folder_language(home: Path) -> str:
    """The one that was chosen, or else that of the lesson last worked on."""
    if language := remembered_language([home], LANGUAGES):
        return language
    saved = saved_lessons_in(lesson_folders(home)[-1])
    return (last_worked_on(saved) or saved[0]).language if saved else ENGLISH


def system_language() -> str | None:
    """The computer's language, if the course has an edition in it besides the English."""
    names = [
        *map(os.environ.get, ["LC_ALL", "LC_MESSAGES", "LANG"]),
        locale.setlocale(locale.LC_CTYPE),
    ]
    name = next(filter(None, names), "").lower()
    return next((code for code, pattern in _LOCALES.items() if re.match(pattern, name)), None)
