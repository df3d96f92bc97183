import html
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from knn_helpers.support.files import lesson_paths
from knn_helpers.teacher import handouts
from tests.awkward import AWKWARD_NAME


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts") / AWKWARD_NAME
    handouts.main([str(folder)])
    return folder


@pytest.fixture(params=lesson_paths(), ids=lambda lesson: lesson.stem)
def lesson(request):
    return request.param


@pytest.fixture
def page(folder, lesson):
    return (folder / f"{lesson.stem}.html").read_text(encoding="utf-8")


def test_every_explorer_shows_its_picture(lesson, page):
    cells = nbformat.read(lesson, as_version=4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    explorers = [cell for cell in code if re.search(r"^explorers\.\w+\(", cell.source, re.M)]
    assert explorers
    for explorer in explorers:
        *_, picture, advice = (output.data for output in explorer.outputs)
        assert f"data:image/png;base64,{picture['image/png'].strip()}" in page
        assert advice["text/plain"] not in html.unescape(page)


def test_a_page_loads_nothing_from_outside_itself(page):
    assert re.findall(r"<script|<link|<iframe|@import", page) == []
    assert re.findall(r"""(?:\bsrc=["']|url\(["']?+)(?!data:).{0,40}""", page) == []


def test_advice_for_a_live_kernel_goes_and_links_lead_to_handouts(tmp_path):
    picture = {"image/png": "AAAA", "text/plain": 'Six "films" <b>'}
    picture["application/vnd.jupyter.widget-view+json"] = {"model_id": "gone"}
    outputs = [
        new_output("display_data", {"text/plain": "run me"}, metadata={"live_only": True}),
        new_output("display_data", picture),
        new_output("stream", text="电影"),
    ]
    cells = [new_code_cell("show()", outputs=outputs), new_markdown_cell("[On](02_dating.ipynb)")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "lesson.ipynb")
    page = handouts.handout(tmp_path / "lesson.ipynb")
    assert "run me" not in page
    assert "电影" in page
    assert """alt='Six "films" &lt;b&gt;'""" in page
    assert 'href="02_dating.html"' in page


def test_a_default_folder_that_cannot_be_written_gets_one_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "handouts").touch()
    with pytest.raises(SystemExit, match="^Cannot write to the folder .*handouts: .*$"):
        handouts.main([])
