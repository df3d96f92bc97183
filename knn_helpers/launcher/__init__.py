"""The knn-lessons command: copy the lessons to the learner's folder and open JupyterLab."""

import sys
from contextlib import nullcontext
from urllib.parse import quote

from ..lesson_files.folders import DEFAULT_FOLDER
from ..support.language import ENGLISH, LANGUAGES, current_language, speaking
from ..support.language_choice import remembered_language
from ..support.terminal import read_language, remember_language, writing_to
from .arguments import Request, read_request
from .commands import deliver, mention_system_language, upgrade_if_needed
from .delivery import lesson_to_open
from .languages import folder_language
from .messages import STILL_RUNNING
from .running import running_course
from .saved_lessons import lesson_folders, notebooks_in, saved_lessons_in
from .server import LAB_PLUGINS, LAB_SETTINGS, open_in_running_lab, start_lab, write_lab_settings
from .upgrade import has_other_language

__all__ = ["LAB_PLUGINS", "LAB_SETTINGS", "main", "write_lab_settings"]


def main(arguments: list[str] | None = None) -> None:
    asked, arguments = read_language(arguments)
    with speaking(asked or remembered_language([*arguments, DEFAULT_FOLDER], LANGUAGES) or ENGLISH):
        request = read_request(arguments)
        home = request.home
        if request.which:
            print(quote(lesson_to_open(home).relative_to(home).as_posix()))
            return
        with writing_to(home):  # A folder that will not do is refused before it is locked.
            language = asked or folder_language(home)
    with speaking(language):
        _start(request, is_language_asked=bool(asked))


def _start(request: Request, is_language_asked: bool) -> None:
    home = request.home
    needs_upgrade = request.upgrade or (
        is_language_asked and has_other_language(saved_lessons_in(lesson_folders(home)[-1]))
    )
    only_adds_files = request.copy_only and not needs_upgrade
    with nullcontext() if only_adds_files else running_course(home) as running:
        if needs_upgrade and running:
            sys.exit(str(STILL_RUNNING))
        with writing_to(home):
            is_first_start = not notebooks_in(home)
            if needs_upgrade:
                upgrade_if_needed(home)
            if is_language_asked:
                remember_language(home, current_language())
            lesson = deliver(home, request.fresh)
        if is_first_start and not is_language_asked and current_language() == ENGLISH:
            mention_system_language()
        if request.copy_only:
            return
        if running:
            open_in_running_lab(running, lesson, request.lab_settings)
        else:
            start_lab(lesson, request.lab_options, request.lab_settings)
