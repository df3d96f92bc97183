"""The knn-handouts command: the course as a website, which needs nothing installed."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from ..support.errors import InputError
from ..support.language import ENGLISH, LANGUAGES, speaking, tr
from ..support.terminal import read_language, writing_to
from .fetching import NotFetched
from .folder import refuse_foreign_files, write_files
from .runtime import LICENCES, LOADED, runtime_files
from .serving import open_server
from .site import FRONT_PAGE, Site, build_site, file_names

PORT = 8000


def main(arguments: list[str] | None = None) -> None:
    language, arguments = read_language(arguments)  # the terminal's: the site has them all
    with speaking(language or ENGLISH):
        _carry_out(_parse(arguments))


def _carry_out(request: argparse.Namespace) -> None:
    try:
        if request.serve:
            _serve(request)
        else:
            _build(request)
            print(tr("Open {path}", path=request.folder / FRONT_PAGE))
            print(
                tr("From disk, no code runs. For that, add --serve, or put the folder on a host.")
            )
    except InputError as error:
        sys.exit(str(error))


def _parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="knn-handouts",
        description=tr("Build the course as a website, which also works from disk and on paper."),
    )
    add = parser.add_argument
    add("folder", nargs="?", default="handouts", metavar="FOLDER", help=tr("default: handouts"))
    add(
        "--source", metavar="URL", help=tr("where readers can get the course, to run it in Jupyter")
    )
    add("--serve", action="store_true", help=tr("then show the site, to this computer only"))
    add(
        "--network",
        action="store_true",
        help=tr("with --serve: show it to everyone on the network"),
    )
    add("--port", type=int, help=tr("with --serve; default: {port}", port=PORT))
    add("--require-python", action="store_true", help=tr("fail if code could not run on the site"))
    add("--english-only", action="store_true", help=tr("build no other edition, which is quicker"))
    request = parser.parse_args(arguments)
    if request.source and not request.source.startswith(("https://", "http://")):
        parser.error(tr("--source must be a web address that starts with https:// or http://"))
    if not request.serve and (request.network or request.port is not None):
        parser.error(tr("--network and --port need --serve"))
    request.folder = Path(request.folder).expanduser().absolute()
    return request


def _build(request: argparse.Namespace) -> dict[str, bytes]:
    languages = [ENGLISH] if request.english_only else list(LANGUAGES)
    with writing_to(request.folder):  # before the wait, as well as after it
        refuse_foreign_files(request.folder, [*file_names(languages), *LOADED, LICENCES])
    try:
        runtime = runtime_files()
    except (NotFetched, OSError) as error:
        if request.require_python:
            raise InputError(
                tr("Nothing was written, because Python is missing. {error}", error=error)
            ) from error
        print(
            tr("Learners' code will not run on this site. All else will work. {error}", error=error)
        )
        runtime = {}
    print(tr("Drawing every position of the sliders. This can take a few minutes."))
    sizes = {name: len(runtime[name]) for name in LOADED if runtime}
    files = runtime | build_site(Site(languages, request.source, sizes))
    with writing_to(request.folder):
        write_files(request.folder, files)
    print(tr("Wrote {count} files.", count=len(files)))
    return files


def _serve(request: argparse.Namespace) -> None:
    port = PORT if request.port is None else request.port
    with open_server(port, request.network) as server:  # first, in case the port is taken
        server.files = _build(request)
        if request.network:
            print(tr("Anyone on your network can open the site, at:"))
        else:
            print(tr("Only this computer can open the site (for a class, add --network), at:"))
        print(*server.addresses(), tr("To stop, press Ctrl+C."), sep="\n", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
