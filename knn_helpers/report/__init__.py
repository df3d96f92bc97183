"""The knn-report command: what a class got wrong, from the verdicts saved in its notebooks.

No learner's code is run or imported. A notebook is only ever read as JSON.
"""

import argparse
import sys
from pathlib import Path

from ..support.errors import InputError
from ..support.language import ENGLISH, LANGUAGES, speaking, tr
from ..support.language_choice import remembered_language
from ..support.terminal import (
    describe_language_option,
    read_language,
    remember_language,
    writing_to,
)
from .files import files_in
from .learners import Class, gather
from .notices import Caution
from .page import report_page
from .scores import scores_table


def read_class(submissions: Path) -> Class:
    return gather(files_in(submissions), submissions.stem)


def main(arguments: list[str] | None = None) -> None:
    asked, arguments = read_language(arguments)
    with speaking(asked or ENGLISH):
        submissions, out = _read_paths(arguments)
    with speaking(asked or remembered_language([out], LANGUAGES) or ENGLISH):
        _write_report(submissions, out)
        if asked:
            with writing_to(out):
                remember_language(out, asked)


def _read_paths(arguments: list[str]) -> list[Path]:
    parser = argparse.ArgumentParser(
        prog="knn-report",
        allow_abbrev=False,
        description=tr("Write report.html and scores.csv from a class's saved notebooks."),
    )
    parser.add_argument("submissions", metavar="SUBMISSIONS", help=tr("a folder or a zip"))
    parser.add_argument(
        "--out", default="class-report", metavar="FOLDER", help=tr("default: class-report")
    )
    describe_language_option(parser)
    wanted = parser.parse_args(arguments)
    return [Path(name).expanduser().resolve() for name in (wanted.submissions, wanted.out)]


def _write_report(submissions: Path, out: Path) -> None:
    if out.is_relative_to(submissions):
        sys.exit(
            tr(
                "The report would be among the submissions, in {folder}. "
                "Choose elsewhere with --out.",
                folder=out,
            )
        )
    try:
        cohort = read_class(submissions)
    except InputError as error:
        sys.exit(str(error))
    warnings = cohort.worded(Caution)
    if not cohort.learners:
        nothing = tr("No notebook in {path} has any exercises.", path=submissions)
        sys.exit("\n".join([*warnings, nothing]))

    results = {"report.html": report_page(cohort), "scores.csv": scores_table(cohort)}
    with writing_to(out):
        for name, text in results.items():
            (out / name).unlink(missing_ok=True)  # if it is a link, leave what it leads to alone
            (out / name).write_text(text, encoding="utf-8", newline="")
        print(*warnings, tr("Learners marked: {count}.", count=len(cohort.learners)), sep="\n")
        print(*(tr("Wrote {path}", path=out / name) for name in results), sep="\n")
