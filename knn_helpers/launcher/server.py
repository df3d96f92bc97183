"""Open a lesson in JupyterLab: in a new server, or in the one that is running."""

import html
import json
import signal
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.paths import jupyter_runtime_dir, secure_write
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from ..support.language import current_language, speaking, tr
from ..support.page_language import script_messages

# Saves within seconds, with the explorers' state. Turns off the news pop-up, the update check and
# the extension manager, which all want a network.
LAB_SETTINGS = Path(__file__).with_name("lab_settings")
# Saves notebooks without losing another tab's work, and looks after verdicts and lesson cells.
LAB_PLUGINS = Path(__file__).with_name("lab_plugins")
# Lets an exercise be checked straight after a restart.
KERNEL_STARTUP = Path(__file__).parents[1] / "exercises" / "jupyter" / "startup.py"


class OwnKernelOnly(KernelSpecManager):
    """Offers one kernel, "python3": the Python that is running, which has the course."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, f"--IPKernelApp.exec_files={KERNEL_STARTUP}"]
        return spec


def write_lab_settings(folder: Path | str, language: str) -> Path:
    """LAB_SETTINGS, with the menus and the plugin's notices in that language."""
    with speaking(language):
        locale = current_language().replace("-", "_")
        messages = script_messages(LAB_PLUGINS / "knn-course" / "messages.js")
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, added in {
        "overrides.json": {"@jupyterlab/translation-extension:plugin": {"locale": locale}},
        # As pairs, since Jupyter would hand the page only a dictionary's keys.
        "page_config.json": {"knnMessages": list(messages.items())},
    }.items():
        settings = json.loads((LAB_SETTINGS / name).read_bytes()) | added
        Path(folder, name).write_text(json.dumps(settings), encoding="ascii")
    return Path(folder)


def start_lab(lesson: Path, options: list[str], chosen: Config) -> None:
    """Run JupyterLab in this process, so that stopping the command stops the server."""
    in_runtime = Path(jupyter_runtime_dir()) / f"knn-settings-{current_language()}"
    settings = {
        ("ServerApp", "root_dir"): lesson.parent,
        ("ServerApp", "ip"): "127.0.0.1",
        ("ServerApp", "allow_root"): True,
        ("ServerApp", "answer_yes"): True,  # One Ctrl-C is enough.
        ("ServerApp", "kernel_spec_manager_class"): f"{__name__}.OwnKernelOnly",
        ("ServerApp", "contents_manager_class"): f"{__package__}.contents.CheckedSaves",
        # Where Jupytext is installed, its own saving would get round that check.
        ("ServerApp", "jpserver_extensions"): "jupyterlab_jupytext=False",
        # A line for each save would bury our advice.
        ("Application", "log_level"): "ERROR",  # not translated: a class
        ("LabApp", "default_url"): f"/{_page(lesson)}",
        ("LabApp", "app_settings_dir"): write_lab_settings(in_runtime, current_language()),
        ("LabApp", "extra_labextensions_path"): LAB_PLUGINS,
        ("LabApp", "extension_manager"): "readonly",  # JupyterLab 4.2's default fails to start.
    }
    # Jupyter refuses an option that is given twice, so ours give way to the learner's.
    ours = [
        f"--{app}.{name}={value}"
        for (app, name), value in settings.items()
        if name not in chosen[app]
    ]
    server = LabApp.initialize_server(ours + options)  # type: ignore[no-untyped-call]

    def announce() -> None:
        # On Windows, Jupyter's own Ctrl-C stops no kernel, and leaves the files with its tokens.
        signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
        print(tr("JupyterLab is running. To stop it, save your work and press Ctrl-C here."))
        _print_address(_address(server.server_info(), lesson))

    server.io_loop.add_callback(announce)
    server.start()


def open_in_running_lab(server: dict[str, Any], lesson: Path, chosen: Config) -> None:
    print(
        tr("The course is already running. To stop it, press Ctrl-C in the window that started it.")
    )
    address = _address(server, lesson)
    _print_address(address)
    if chosen.ServerApp.get("open_browser", True):
        with suppress(webbrowser.Error):
            browser = webbrowser.get(chosen.ServerApp.get("browser"))
            browser.open(_start_page(address).as_uri(), new=2)


def _start_page(address: str) -> Path:
    """A private file that leads to the address. Other users can read a browser's command line."""
    page = Path(jupyter_runtime_dir()) / "knn-open.html"
    with secure_write(str(page)) as file:
        file.write(f'<meta http-equiv="refresh" content="0;url={html.escape(address)}">')
    return page


def _page(lesson: Path) -> str:
    return f"lab/tree/{quote(lesson.name)}"


def _address(server: dict[str, Any], lesson: Path) -> str:
    token = f"?token={quote(server['token'])}" if server["token"] else ""
    return f"{server['url']}{_page(lesson)}{token}"


def _print_address(address: str) -> None:
    # Snap browsers and WSL cannot read the start page, which is a file in a hidden folder.
    print(tr("If no lesson opens, or the browser cannot read a file, paste this address into it:"))
    print(f"\n    {address}\n")
