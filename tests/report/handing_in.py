"""Notebooks that a real run saved, to hand in, and a reader for the report on them."""

import csv
import io
import json
import zipfile
from html.parser import HTMLParser
from pathlib import Path

from knn_helpers.lesson_files.fingerprints import code_fingerprint
from tools.environments import ROOT

SAVED = Path(__file__).parents[1] / "saved" / "verdicts_version_1.ipynb.json"
MARKS = {
    "distances": "wrong",
    "argsort": "wrong",
    "nearest": "right",
    "vote": "wrong",
    "one_row_one_vote": "error",  # a letter with no quotes
    "classify": "right",  # but for its distances and its vote
    "border": "not tried",
    "tie_breaking": "right",
    "manhattan": "error",  # an endless loop, stopped
}


def cell_of(notebook, name):
    cells = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    return next(cell for cell in cells if f"exercise:{name}" in cell["metadata"].get("tags", []))


def verdict_of(notebook, name):
    return cell_of(notebook, name)["outputs"][-1]["metadata"]["knn_verdict"]


def work(name="...", right=(), upgrade=0):
    notebook = json.loads(SAVED.read_bytes())
    notebook["cells"][0]["source"][0] = f"**Name:** {name}\n"
    for exercise in right:
        verdict_of(notebook, exercise).update(mark="right", mistakes=[])
    if upgrade:
        notebook["metadata"]["knn_upgrade"] = {"number": upgrade, "from": "../01_movies.ipynb"}
    return notebook


def retyped(notebook, name, code):
    """As if the cell had been run with this code, and had the same verdict."""
    cell_of(notebook, name)["source"] = code
    verdict_of(notebook, name)["code"] = code_fingerprint(code)
    return notebook


def shipped(name="01_movies"):
    return (ROOT / "notebooks" / f"{name}.ipynb").read_bytes()


def second_lesson(name="..."):
    notebook = work(name)
    notebook["cells"] = [notebook["cells"][0], cell_of(notebook, "tie_breaking")]
    verdict_of(notebook, "tie_breaking")["exercise"] = "odd_k"
    notebook["cells"][1]["metadata"]["tags"] = ["exercise:odd_k"]
    return retyped(notebook, "odd_k", 'EXERCISES["odd_k"].check("b")')


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def zipped(handed_in, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in handed_in.items():
            archive.writestr(name, as_bytes(content))
    return packed.getvalue()


class Report(HTMLParser):
    def __init__(self, out, printed):
        super().__init__()
        self.printed, self.tags, self.text = printed, set(), ""
        self.page = (out / "report.html").read_text(encoding="utf-8")
        self.feed(self.page)
        self.projected, self.names = " ".join(self.text.split()).split("Names and files.")
        with (out / "scores.csv").open(encoding="utf-8-sig", newline="") as table:
            rows = list(csv.DictReader(table))
        self.rows = {row["learner"]: row for row in rows}
        assert len(self.rows) == len(rows)
        self.totals = {name: int(row["lesson 1 total"]) for name, row in self.rows.items()}
        self.warnings = printed.splitlines()[:-3]

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data
