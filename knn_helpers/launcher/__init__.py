"""The knn-lessons command: copy the lessons to the learner's folder and open JupyterLab."""

import argparse
import sys
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server import serverapp
from jupyterlab.labapp import LabApp
from traitlets.config import Config
from traitlets.config.loader import KVArgParseConfigLoader

from ..support.files import notebook_paths
from ..support.terminal import writing_to
from .copying import copy_if_missing, fresh_copy, same_cells

# Turns off the news pop-up, the update check and the extension manager, which all want a network.
LAB_SETTINGS = Path(__file__).with_name("lab_settings")


class OwnKernelOnly(KernelSpecManager):
    """Offers one kernel, "python3": the Python that is running, which has the course."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def deliver(lesson: Path, folder: Path, fresh: bool) -> Path:
    """See that the folder has the lesson, say what was done, and return the copy to open."""
    copy = folder / lesson.name
    if copy_if_missing(lesson, copy):
        print(f"  {copy.name}: copied.")
    elif same_cells(lesson, copy):
        print(f"  {copy.name}: already there.")
    elif fresh:
        copy = fresh_copy(lesson, folder)
        print(f"  {lesson.name}: yours is kept. A fresh copy is beside it: {copy.name}")
    else:
        print(
            f"  {copy.name}: yours differs from the shipped lesson, and is kept. "
            "For a fresh copy beside it, run this command again with --fresh."
        )
    return copy


def read_lab_options(options: list[str]) -> tuple[Config, list[str]]:
    """The settings that the options make, and the words that belong to no option."""
    aliases = {**serverapp.aliases, **LabApp.aliases}
    for option in options:
        name = option.removeprefix("--").partition("=")[0]
        # JupyterLab would only warn, and take the folder after a mistyped option for its value.
        if option.startswith("--") and "." not in name and name not in [*aliases, *LabApp.flags]:
            sys.exit(f"There is no option --{name}. To see the options, use --help.")
    # Only JupyterLab's own parser knows which of its options take a value.
    parser = KVArgParseConfigLoader(options, aliases=aliases, flags=LabApp.flags)
    return parser.load_config(), parser.extra_args


def open_lab(lesson: Path, options: list[str], chosen: Config) -> None:
    """Run JupyterLab in this process, so that stopping the command stops the server."""
    settings = {
        ("ServerApp", "root_dir"): lesson.parent,
        ("ServerApp", "ip"): "127.0.0.1",
        ("ServerApp", "allow_root"): True,
        ("ServerApp", "answer_yes"): True,  # One Ctrl-C is enough.
        ("ServerApp", "kernel_spec_manager_class"): "knn_helpers.launcher.OwnKernelOnly",
        ("LabApp", "default_url"): f"/lab/tree/{lesson.name}",
        ("LabApp", "app_settings_dir"): LAB_SETTINGS,
        ("LabApp", "extension_manager"): "readonly",  # JupyterLab 4.2's default fails to start.
    }
    # Jupyter refuses an option that is given twice, so ours give way to the learner's.
    ours = [
        f"--{app}.{name}={value}"
        for (app, name), value in settings.items()
        if name not in chosen[app]
    ]
    LabApp.launch_instance(ours + options)  # type: ignore[no-untyped-call]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="knn-lessons",
        usage="%(prog)s [FOLDER] [--copy-only] [--fresh] [JupyterLab options]",
        description="Copy the lessons to FOLDER (default: my-lessons), never over an existing "
        "file, and open the first in JupyterLab.",
        epilog="Other options go to JupyterLab, such as --no-browser or --port 9999.",
        allow_abbrev=False,
    )
    parser.add_argument("--copy-only", action="store_true", help="stop after copying")
    parser.add_argument(
        "--fresh", action="store_true", help="put a fresh copy beside each lesson that differs"
    )
    wanted, options = parser.parse_known_args(arguments)
    chosen, names = read_lab_options(options)
    if len(names) > 1:
        sys.exit(f"Give one folder, not {len(names)}. Put quotes around a name with spaces.")
    folder = Path(names[0] if names else "my-lessons").expanduser().absolute()
    if names:
        options.remove(names[0])

    with writing_to(folder):
        print(f"Your lessons are in {folder}")
        copies = [deliver(lesson, folder, wanted.fresh) for lesson in notebook_paths()]
    if not wanted.copy_only:
        print("Opening JupyterLab. To stop it, save your work and press Ctrl-C here.")
        open_lab(copies[0], options, chosen)
