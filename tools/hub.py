"""A throw-away JupyterHub on loopback, configured by the recipe in docs/classroom.md."""

import json
import secrets
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from .environments import ROOT, make_venv, run

PATIENCE_SECONDS = 600
PROXY = "configurable-http-proxy@5.1.0"
# Only the logins, folders and addresses differ from the recipe. No password opens this hub:
# the trial's one token acts for every learner.
STAND_INS = """
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args.append("--allow-root")
c.Spawner.environment["TMPDIR"] = {scratch!r}
c.JupyterHub.db_url = "sqlite:///jupyterhub.sqlite"
c.JupyterHub.cookie_secret_file = "jupyterhub_cookie_secret"
c.JupyterHub.ssl_cert = c.JupyterHub.ssl_key = ""
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
c.JupyterHub.services = [dict(name="trial", api_token={token!r})]
scopes = ["admin:users", "admin:servers", "access:servers"]
c.JupyterHub.load_roles = [dict(name="trial", services=["trial"], scopes=scopes)]
"""


@dataclass
class Hub:
    address: str
    token: str
    process: psutil.Process

    def ask(self, method: str, path: str, body: object = None) -> Any:
        request = urllib.request.Request(
            f"http://{self.address}{path}",
            data=None if body is None else json.dumps(body).encode(),
            headers={"Authorization": f"token {self.token}"},
            method=method,
        )
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with without_proxy.open(request, timeout=PATIENCE_SECONDS) as response:
            return json.loads(response.read() or "null")

    def is_up(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError("the hub stopped")
        with suppress(OSError):
            return bool(self.ask("GET", "/hub/api/"))
        return False

    def processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]


def recipe() -> str:
    """The configuration that teachers are given."""
    page = (ROOT / "docs" / "classroom.md").read_text(encoding="utf-8")
    return page.split("```python\n")[1].split("```")[0]


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"not ready after {PATIENCE_SECONDS} s")
        time.sleep(1)


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


def stop(hub: Hub) -> None:
    """Ask the hub to stop, then kill whatever it started and left behind."""
    with suppress(psutil.NoSuchProcess):
        processes = hub.processes()
        hub.process.terminate()
        for straggler in psutil.wait_procs(processes, timeout=60)[1]:
            with suppress(psutil.NoSuchProcess):
                straggler.kill()


@contextmanager
def running_hub(scratch: Path, log: Path) -> Iterator[Hub]:
    """Install a hub and the course in the scratch folder, and run it until the block ends."""
    python = make_venv(scratch / "venv", "jupyterhub")
    run("npm", "install", "--loglevel=error", "--prefix", scratch, PROXY)
    ports, token = free_ports(3), secrets.token_hex()
    stand_ins = STAND_INS.format(
        homes=str(scratch / "homes" / "{username}"),
        proxy=str(scratch / "node_modules" / ".bin" / "configurable-http-proxy"),
        scratch=str(scratch),
        ports=ports,
        token=token,
    )
    (scratch / "jupyterhub_config.py").write_text(recipe() + stand_ins, encoding="utf-8")
    with log.open("wb") as output:
        # In a session of its own, Ctrl-C does not reach the hub before we have listed its children.
        process = psutil.Popen(
            [python, "-m", "jupyterhub"],
            cwd=scratch,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    hub = Hub(f"127.0.0.1:{ports[0]}", token, process)
    try:
        wait_until(hub.is_up)
        yield hub
    finally:
        stop(hub)
