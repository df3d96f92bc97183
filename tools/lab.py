"""Drive a real JupyterLab in Chromium, as a learner would: for the tests and the benchmark."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from .hub import free_ports

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 90_000


class Lab:
    """One browser window on one running JupyterLab."""

    def __init__(self, page: Page, address: str, token: str, folder: Path) -> None:
        self.page, self.address, self.token, self.folder = page, address, token, folder

    def open(self, name: str) -> None:
        self.page.goto(f"{self.address}/lab/tree/{name}?reset&token={self.token}")
        self.wait_until(
            "panel?.context?.path === name && panel.context.isReady"
            " && panel.sessionContext.session?.kernel?.status === 'idle'",
            name,
        )

    def second_tab(self) -> "Lab":
        """A window that shares only the server, as another browser's does. Close its page after."""
        browser = self.page.context.browser
        assert browser
        return Lab(_new_page(browser), self.address, self.token, self.folder)

    def command(self, name: str, **arguments: Any) -> None:
        """Do what a menu item does, and wait for it to finish."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        # The command can return at a cell that fails, and the kernel is idle between cells.
        # It answers in order, so one more request is done when all the cells are.
        self.page.evaluate(
            """async () => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session
                await kernel.requestExecute({ code: '', silent: true }).done
            }"""
        )
        self.wait_until_idle()

    def wait_until_idle(self) -> None:
        self.wait_until("panel.sessionContext.session.kernel.status === 'idle'")

    def wait_until(self, condition: str, name: str = "") -> None:
        self.page.wait_for_function(
            "name => { const panel = window.jupyterapp?.shell.currentWidget\n"
            f"return {condition} }}",
            arg=name,
        )

    def notebook(self) -> Any:
        """The open notebook as it would be saved."""
        # As one string, since Playwright is very slow to pass a large object.
        return json.loads(self.page.evaluate("jupyterapp.shell.currentWidget.model.toString()"))

    def show_cell(self, number: int) -> Locator:
        """Scroll to a cell, and return it."""
        self.page.evaluate(
            """async number => {
                const notebook = jupyterapp.shell.currentWidget.content
                notebook.activeCellIndex = number
                await notebook.scrollToItem(number, 'center')
            }""",
            number,
        )
        return self.page.locator(f'.jp-Notebook:visible [data-windowed-list-index="{number}"]')

    def explorers(self) -> Iterator[Locator]:
        """Each cell that shows an explorer, scrolled into view."""
        for number, cell in enumerate(self.notebook()["cells"]):
            if cell["cell_type"] == "code" and "explorers." in cell["source"]:
                yield self.show_cell(number)

    def place(self, code: str) -> int:
        """The number of the first code cell that holds this text."""
        sources = self.page.evaluate(
            """[...jupyterapp.shell.currentWidget.model.cells]
                .map(cell => cell.type === 'code' ? cell.sharedModel.getSource() : '')"""
        )
        return next(number for number, source in enumerate(sources) if code in source)

    def type_in(self, code: str, text: str) -> None:
        """Replace all the text of the cell that holds this code."""
        editor = self.show_cell(self.place(code)).locator(".cm-content")
        editor.click()
        editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def output(self, code: str) -> Locator:
        return self.show_cell(self.place(code)).locator(".jp-OutputArea")

    def stop_kernels(self) -> None:
        self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


@contextmanager
def running_lab(folder: Path) -> Iterator[Lab]:
    """Start `knn-lessons` on loopback with settings of its own, and a 1366 x 768 window on it."""
    (port,) = free_ports(1)
    token, lessons = secrets.token_hex(), folder / "lessons"
    private = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "knn_helpers.launcher", str(lessons), "--no-browser"]
    command += [f"--port={port}", "--port-retries=0", "--expose-app-in-browser"]
    with (folder / "server.log").open("wb") as log:
        environment = {**os.environ, **private, "JUPYTER_TOKEN": token}
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        _wait_for(server, port, folder / "server.log")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM)
            expect.set_options(timeout=20_000)
            yield Lab(_new_page(browser), f"http://127.0.0.1:{port}", token, lessons)
    finally:
        server.terminate()
        server.wait(60)


def _new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(PATIENCE_MS)
    page.on("dialog", lambda dialog: dialog.accept())  # "leave this page?"
    return page


def _wait_for(server: "subprocess.Popen[bytes]", port: int, log: Path) -> None:
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(errors='replace')}")
