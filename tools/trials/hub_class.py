"""A simulated class runs all three lessons at once on a real JupyterHub. Needs Linux and npm.

.venv/bin/python -m tools.trials.hub_class [--learners 30]
"""

import argparse
import json
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import websocket
from jupyter_client.session import Session

from knn_helpers.lesson_files.course import lesson_paths

from ..hub import PATIENCE_SECONDS, Hub, running_hub, wait_until

LIMIT_SECONDS = 1800


def start_server(hub: Hub, learner: str) -> None:
    account = f"/hub/api/users/{learner}"
    hub.ask("POST", account)
    hub.ask("POST", f"{account}/server")
    wait_until(lambda: not hub.ask("GET", account)["pending"])
    if not hub.ask("GET", account)["server"]:
        raise RuntimeError("the server did not start")


def run_cell(channel: websocket.WebSocket, code: str) -> None:
    request = Session().msg("execute_request", {"code": code, "silent": False})
    channel.send(json.dumps({**request, "channel": "shell"}, default=str))
    while True:
        kind, frame = channel.recv_data()
        if kind == websocket.ABNF.OPCODE_BINARY:  # a widget's picture
            continue
        message = json.loads(frame)
        content = message["content"]
        if content.get("execution_state") in ("restarting", "dead"):
            raise RuntimeError(f"the kernel died in {code!r}")
        if message["msg_type"] == "execute_reply":
            if content["status"] != "ok":
                raise RuntimeError(f"{content.get('ename')}: {content.get('evalue')} in {code!r}")
            return


def run_lessons(hub: Hub, learner: str) -> None:
    """Run the learner's own copies, and leave each kernel open, as learners do."""
    api = f"/user/{learner}/api"
    for lesson in lesson_paths():
        path = f"my-lessons/{lesson.name}"
        notebook = hub.ask("GET", f"{api}/contents/{path}")["content"]
        opening = {"path": path, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = hub.ask("POST", f"{api}/sessions", opening)["kernel"]["id"]
        channel = websocket.create_connection(
            f"ws://{hub.address}{api}/kernels/{kernel}/channels",
            header={"Authorization": f"token {hub.token}"},
            timeout=PATIENCE_SECONDS,
            http_no_proxy=["127.0.0.1"],
        )
        with closing(channel):
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code":
                    run_cell(channel, cell["source"])


def all_at_once(step: Callable[[Hub, str], None], hub: Hub, learners: list[str]) -> list[str]:
    """Every learner takes the step together. Print how it went, and return those who managed."""
    start = time.monotonic()
    # No `with`: an interrupt must go on to stop the hub, which is what ends these threads.
    pool = ThreadPoolExecutor(len(learners) or 1)
    attempts = {learner: pool.submit(step, hub, learner) for learner in learners}
    errors = {learner: attempt.exception() for learner, attempt in attempts.items()}
    pool.shutdown()
    print(f"{step.__name__}: {time.monotonic() - start:.0f} s for the slowest", flush=True)
    for learner, error in errors.items():
        if error:
            print(f"  {learner} failed: {error!r}")
    return [learner for learner, error in errors.items() if not error]


def print_usage(hub: Hub) -> None:
    mebibytes: Counter[str] = Counter()
    threads: Counter[str] = Counter()
    for process in hub.processes():
        owner = process.environ().get("JUPYTERHUB_USER", "hub and proxy")
        # The proportional set size splits shared pages between their users, so it adds up.
        mebibytes[owner] += process.memory_full_info().pss // 2**20
        threads[owner] += process.num_threads()
    for owner in sorted(mebibytes):
        print(f"{owner}: {mebibytes[owner]} MiB, {threads[owner]} threads")
    print(f"in all: {mebibytes.total()} MiB, {threads.total()} threads")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=30, help="default: 30")
    size = parser.parse_args().learners
    if size < 1:
        parser.error("--learners must be at least 1")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("The trial was stopped."))
    signal.signal(signal.SIGALRM, lambda *_: sys.exit(f"The trial took over {LIMIT_SECONDS} s."))
    signal.alarm(LIMIT_SECONDS)

    log = Path(tempfile.mkdtemp(prefix="knn-class-log-")) / "hub.log"
    print(f"Installing a hub. Its log will be {log}", flush=True)
    with (
        tempfile.TemporaryDirectory(prefix="knn-class-") as scratch,
        running_hub(Path(scratch), log) as hub,
    ):
        learners = [f"learner{number:02}" for number in range(1, size + 1)]
        started = all_at_once(start_server, hub, learners)
        finished = all_at_once(run_lessons, hub, started)
        print_usage(hub)
    print(f"{len(finished)} passed, {size - len(finished)} failed")
    sys.exit(len(finished) < size)


if __name__ == "__main__":
    main()
