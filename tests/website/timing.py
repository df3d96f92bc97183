"""Time lesson 1's verdicts in a new browser, from the keystroke, over `--serve`'s server.

python -m tests.website.timing FOLDER [chromium] [firefox] [webkit]
"""

import sys
import tempfile
import threading
import time
from pathlib import Path

from knn_helpers.exercises import EXERCISES
from knn_helpers.website.serving import open_server
from tests import browsers


def time_verdicts(browser, port):
    browser.open(f"http://{browser.host}:{port}/01_movies.html", 1300, 850)
    for name in "distances", "nearest", "vote", "classify":
        start = time.monotonic()
        browser.fill(f"#exercise-{name} textarea", EXERCISES[name].answer_code())
        browser.run("document.querySelector(value).click()", f"#exercise-{name} .check")
        browser.wait_for("!document.querySelector('[data-checking]')")
        seconds = time.monotonic() - start
        print(f"{name:12}{seconds:6.2f} s  {browser.text(f'#exercise-{name} [role=status]')[:30]}")


def main(folder, *names):
    files = filter(Path.is_file, Path(folder).rglob("*"))
    with open_server(0) as server, tempfile.TemporaryDirectory() as scratch:
        server.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name in names or ["chromium", "firefox", "webkit"]:
            print(name)
            arguments = [] if name == "chromium" else [Path(scratch)]
            with getattr(browsers, name)(*arguments) as browser:
                time_verdicts(browser, server.server_address[1])
        server.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:])
