"""The manual's code runs, its links lead somewhere, and it names every public thing."""

import re
import runpy
from pathlib import Path

import pytest

import knn_helpers as knn
from knn_helpers import explorers, plots
from tools.environments import ROOT

PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


def code_in(page):
    return re.findall(r"(?s)```python\n(.*?)```", page.read_text(encoding="utf-8"))


# The classroom page's code is a JupyterHub configuration, which has a test of its own.
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if code_in(page) and page.stem != "classroom"],
    ids=lambda p: p.name,
)
def test_the_code_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page.py").write_text("\n".join(code_in(page)), encoding="utf-8")
    assert runpy.run_path("page.py")


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page, target)


def test_the_reference_names_everything():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    names = [*knn.__all__, *plots.__all__, *explorers.__all__]
    assert [name for name in names if f"`{name}(" not in reference] == []
