"""Read the command line: our options, JupyterLab's, and the folder."""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

from jupyter_server import serverapp
from jupyterlab.labapp import LabApp
from traitlets.config import Config
from traitlets.config.loader import KVArgParseConfigLoader

from ..lesson_files.folders import DEFAULT_FOLDER
from ..support.language import tr
from ..support.terminal import describe_language_option

# Typed alone, each of these is a guess at a command, and not the name of a new folder.
COMMAND_WORDS = (  # not translated: commands
    "copy-only fresh handout handouts install open report reports reset run setup start stop "
    "test tests update upgrade version which"
)


@dataclass
class Request:
    home: Path
    copy_only: bool
    fresh: bool
    upgrade: bool
    which: bool
    lab_options: list[str]
    lab_settings: Config  # what those options amount to


def read_request(arguments: list[str]) -> Request:
    parser = argparse.ArgumentParser(
        prog="knn-lessons",
        usage=tr("knn-lessons [FOLDER] [--copy-only] [--upgrade | --fresh] [JupyterLab options]"),
        description=tr(
            "Copy the lessons to FOLDER (default: my-lessons), never over an existing "
            "file, and open the one last worked on in JupyterLab."
        ),
        epilog=tr("Other options go to JupyterLab, such as --no-browser or --port 9999."),
        allow_abbrev=False,
    )
    parser.add_argument("--copy-only", action="store_true", help=tr("stop after copying"))
    describe_language_option(parser)
    one_of = parser.add_mutually_exclusive_group()
    for option, effect in {
        "--upgrade": tr("write the new lessons, with your answers in them, to a subfolder"),
        "--fresh": tr("put a blank copy beside each lesson that is not blank"),
        "--which": tr("only print where in FOLDER the lesson to open is, as part of a web address"),
    }.items():
        one_of.add_argument(option, action="store_true", help=effect)
    ours, options = parser.parse_known_args(arguments)
    settings, names = _read_lab_options(options)
    if names == ["help"]:
        parser.parse_args(["--help"])
    name = names[0] if names else DEFAULT_FOLDER
    if name.lower() in COMMAND_WORDS.split() and not any(Path(name).glob("*.ipynb")):
        sys.exit(
            tr(
                "There is no command {name}. To see the options, use --help. Teachers' commands "
                "are knn-report and knn-handouts. For a folder of that name, write ./{name}",
                name=name,
            )
        )
    if len(names) > 1:
        sys.exit(
            tr(
                "Give one folder, not {count}. Put quotes around a name with spaces.",
                count=len(names),
            )
        )
    if names:
        options.remove(name)
    home = Path(name).expanduser().absolute()
    return Request(home, ours.copy_only, ours.fresh, ours.upgrade, ours.which, options, settings)


def _read_lab_options(options: list[str]) -> tuple[Config, list[str]]:
    """The settings that the options make, and the words that belong to no option."""
    aliases = {**serverapp.aliases, **LabApp.aliases}
    for option in options:
        name = option.removeprefix("--").partition("=")[0]
        # JupyterLab would only warn, and take the folder after a mistyped option for its value.
        if option.startswith("--") and "." not in name and name not in [*aliases, *LabApp.flags]:
            sys.exit(tr("There is no option --{name}. To see the options, use --help.", name=name))
    # Only JupyterLab's own parser knows which of its options take a value.
    parser = KVArgParseConfigLoader(options, aliases=aliases, flags=LabApp.flags)
    return parser.load_config(), parser.extra_args
