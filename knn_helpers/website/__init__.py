"""The knn-handouts command: the course as a website that needs no kernel and no network."""

import argparse
import sys
from pathlib import Path

from ..support.errors import InputError
from ..support.terminal import writing_to
from .folder import refuse_foreign_files, write_files
from .site import FRONT_PAGE, build_site, file_names


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="knn-handouts",
        description="Build the course as a website, which also works from disk and on paper.",
    )
    parser.add_argument(
        "folder", nargs="?", default="handouts", metavar="FOLDER", help="default: handouts"
    )
    parser.add_argument(
        "--source", metavar="URL", help="where readers can get the course, to run it in Jupyter"
    )
    request = parser.parse_args(arguments)
    if request.source and not request.source.startswith(("https://", "http://")):
        parser.error("--source must be a web address that starts with https:// or http://")
    folder = Path(request.folder).expanduser().absolute()
    try:
        with writing_to(folder):
            refuse_foreign_files(folder, file_names())  # before the wait, as well as after it
        print("Drawing every position of the sliders. This can take up to a minute.")
        files = build_site(request.source)
        with writing_to(folder):
            write_files(folder, files)
    except InputError as error:
        sys.exit(str(error))
    print(f"Wrote {len(files)} files. Open {folder / FRONT_PAGE}")
