"""The knn-lessons command: copy the lessons to the learner's folder and open JupyterLab."""

import sys
from contextlib import nullcontext
from urllib.parse import quote

from ..lesson_files.blank import learner_copy
from ..support.terminal import writing_to
from .arguments import read_request
from .commands import deliver, upgrade_if_needed
from .delivery import lesson_to_open
from .messages import STILL_RUNNING
from .running import running_course
from .server import LAB_PLUGINS, LAB_SETTINGS, open_in_running_lab, start_lab

__all__ = ["LAB_PLUGINS", "LAB_SETTINGS", "learner_copy", "main"]


def main(arguments: list[str] | None = None) -> None:
    request = read_request(arguments)
    home = request.home
    if request.which:
        print(quote(lesson_to_open(home).relative_to(home).as_posix()))
        return
    with writing_to(home):
        pass  # A folder that will not do is refused before it is locked.
    only_adds_files = request.copy_only and not request.upgrade
    with nullcontext() if only_adds_files else running_course(home) as running:
        if request.upgrade and running:
            sys.exit(STILL_RUNNING)
        with writing_to(home):
            if request.upgrade:
                upgrade_if_needed(home)
            lesson = deliver(home, request.fresh)
        if request.copy_only:
            return
        if running:
            open_in_running_lab(running, lesson, request.lab_settings)
        else:
            start_lab(lesson, request.lab_options, request.lab_settings)
