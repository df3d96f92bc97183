"""The knn-report command: what a class got wrong, from the verdicts saved in its notebooks.

No learner's code is run or imported. A notebook is only ever read as JSON.
"""

import argparse
import sys
from pathlib import Path

from ..support.errors import InputError
from ..support.terminal import writing_to
from .files import files_in
from .learners import Class, gather
from .notices import Caution
from .page import report_page
from .scores import scores_table


def read_class(submissions: Path) -> Class:
    return gather(files_in(submissions), submissions.stem)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="knn-report",
        description="Write report.html and scores.csv from a class's saved notebooks.",
    )
    parser.add_argument("submissions", metavar="SUBMISSIONS", help="a folder or a zip")
    parser.add_argument(
        "--out", default="class-report", metavar="FOLDER", help="default: class-report"
    )
    wanted = parser.parse_args(arguments)
    submissions, out = (
        Path(name).expanduser().resolve() for name in (wanted.submissions, wanted.out)
    )
    if out.is_relative_to(submissions):
        sys.exit(
            f"The report would be among the submissions, in {out}. Choose elsewhere with --out."
        )
    try:
        group = read_class(submissions)
    except InputError as error:
        sys.exit(str(error))
    warnings = group.worded(Caution)
    if not group.learners:
        sys.exit("\n".join([*warnings, f"No notebook in {submissions} has any exercises."]))

    results = {"report.html": report_page(group), "scores.csv": scores_table(group)}
    with writing_to(out):
        for name, text in results.items():
            (out / name).unlink(missing_ok=True)  # if it is a link, leave what it leads to alone
            (out / name).write_text(text, encoding="utf-8", newline="")
        print(*warnings, f"Learners marked: {len(group.learners)}.", sep="\n")
        print(*(f"Wrote {out / name}" for name in results), sep="\n")
