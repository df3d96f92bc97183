"""The website's parts, on small notebooks. test_website.py builds the whole of it."""

import base64
import gzip
import json
from urllib.parse import unquote

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from knn_helpers import website as handouts
from knn_helpers.explorers import captions
from knn_helpers.lesson_files import course
from knn_helpers.support.errors import InputError
from knn_helpers.website import folder, site
from knn_helpers.website.markup import parse

FILMS = "import knn_helpers as knn\nfrom knn_helpers import explorers\n"
EXPLORER = f"{FILMS}explorers.neighbours(knn.load_movies(), query=[49, 46], k=1)"


@pytest.fixture
def page_of(tmp_path):
    def page_of(*cells):
        nbformat.write(new_notebook(cells=list(cells)), tmp_path / "lesson.ipynb")
        page = site.lesson_page(tmp_path / "lesson.ipynb")
        return parse(site.page_html(page, [page], site.Site()))

    return page_of


def test_words_stay_words_and_links_lead_to_pages(page_of):
    outputs = [
        new_output("display_data", {"image/png": "AAAA", "text/plain": 'Six "films" <b>'}),
        new_output("stream", text="电影 <i>"),
        new_output("execute_result", {"text/plain": "<u>"}),
    ]
    page = page_of(
        new_markdown_cell(
            "# Salt & <kbd>pepper</kbd>\n\n## Same\n\n## Same\n\n[On](03_iris.ipynb)"
        ),
        new_code_cell("x = '<s>'", outputs=outputs),
    )
    assert page.title.text == "Salt & pepper"
    assert page.img["alt"] == 'Six "films" <b>'
    assert [pre.text.strip() for pre in page.select("pre")] == ["x = '<s>'", "电影 <i>", "<u>"]
    assert page.find("a", string="On")["href"] == "03_iris.html"
    assert [link["href"] for link in page.select(".when-wide a")] == ["#same", "#same-again"]


def test_what_is_only_for_jupyter_is_neither_run_nor_shown(page_of):
    page = page_of(
        new_markdown_cell("Press it", metadata={"tags": ["jupyter-only"]}),
        new_code_cell("%pip list", metadata={"tags": ["jupyter-only"]}),
        new_code_cell("x = 1  # Not found?", metadata={"tags": ["jupyter-only-comments"]}),
        new_code_cell("x + 1  # two"),
    )
    assert " ".join(page.main.text.split()).endswith("Jupyter. x = 1 x + 1 # two")


def test_an_explorer_has_a_scene_for_each_value_offered_and_no_other_control(page_of):
    page = page_of(new_code_cell(EXPLORER, metadata={"site": {"offer": {"feature_0": [100, 0]}}}))
    assert [each["aria-label"] for each in page.select(".explorer [name]")] == ["fights", "k"]
    assert json.loads(page.select_one("[aria-label=fights]")["data-texts"]) == ["0", "49", "100"]
    scenes = json.loads(page.select_one(".explorer script").text)["scenes"]
    nearest = {
        key: parse(gzip.decompress(base64.b64decode(scene["html"])).decode()).select_one("tbody th")
        for key, scene in scenes.items()
    }
    # (1, 81) is row 2 and (101, 10) is row 3.
    assert {key: row.text for key, row in nearest.items()} == {"0": "2", "1": "2", "2": "3"}


@pytest.mark.parametrize(
    ("source", "settings", "cause"),
    [
        ("%time 1", {}, "SyntaxError"),
        (EXPLORER, {"offer": {"punches": "all"}}, "'punches' is unknown.*'feature_0'"),
        (EXPLORER, {"paper": [{"feature_0": 4.5}]}, "'feature_0' cannot be 4.5"),
        (EXPLORER, {"offer": {"feature_0": "all", "feature_1": "all"}}, "12,321 combinations"),
        (EXPLORER, {"ofer": {}}, "ofer"),
    ],
)
def test_a_cell_that_cannot_be_used_is_named_with_the_cause(page_of, source, settings, cause):
    with pytest.raises(InputError, match=f"The cell mine of lesson.ipynb .*{cause}"):
        page_of(new_code_cell(source, id="mine", metadata={"site": settings}))


def test_a_control_is_found_by_its_name_and_value_whatever_its_texts(page_of, monkeypatch):
    monkeypatch.setitem(captions.SCALE_NAMES, "minmax", "最小-最大")
    source = f"{FILMS}explorers.decision_map(knn.load_movies(), knn.load_movies())"
    settings = {"offer": {"scale": ["minmax"]}, "paper": [{"x": "kisses", "y": "fights"}]}
    page = page_of(new_code_cell(source, metadata={"site": settings}))
    assert [each.text for each in page.select("[name=scale] option")] == ["none", "最小-最大"]
    assert "across: kisses · up: fights" in page.figcaption.text


def test_the_site_follows_a_teachers_notebooks_and_publishes_only_their_tables(
    tmp_path, monkeypatch
):
    (lessons := tmp_path / "notebooks").mkdir()
    cells = [
        new_markdown_cell("# Dr. Who: a survey\n\nSee [the table](class%20data.csv)."),
        new_code_cell("open('class data.csv').close()"),
        new_code_cell("...", metadata={"tags": ["exercise:odd_k"]}),
    ]
    nbformat.write(new_notebook(cells=cells), lessons / "04_who #1.ipynb")
    nbformat.write(new_notebook(cells=[new_markdown_cell("No title")]), lessons / "notes.ipynb")
    for name in "class data.csv", "marks.csv", "a.csv":
        (lessons / name).write_text(name)
    monkeypatch.setattr(course, "HOME", tmp_path)
    monkeypatch.setattr(site, "FRONT_PAGE_STEPS", [50])
    files = site.build_site(site.Site())
    assert sorted(files) == sorted(site.file_names(["en"]))
    assert [name for name in files if name.endswith(".csv")] == ["downloads/class data.csv"]
    assert files["downloads/class data.csv"] == b"class data.csv"
    page = parse(files["04_who #1.html"].decode())
    menu = [link.text for link in page.select("header nav a")]
    assert menu == [
        "Home",
        "Lesson 4",
        "Notes",
        "Glossary",
    ]
    assert [each["id"] for each in page.select(".exercise")] == ["exercise-odd_k"]
    assert len(page.select("a[href='downloads/class%20data.csv']")) == 2
    for link in page.select("header nav a, a[download]"):
        assert unquote(link["href"]) in files
    assert parse(files["notes.html"].decode()).select_one("a[download]")


FILES = {"index.html": b"one", "downloads/a.ipynb": b"two"}


def contents(path):
    return {each: each.read_bytes() for each in path.rglob("*") if each.is_file()}


def test_its_own_files_are_replaced_and_others_left(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    folder.write_files(tmp_path, FILES)
    folder.write_files(tmp_path, dict.fromkeys(FILES, b"new"))
    assert [(tmp_path / name).read_text() for name in [*FILES, "notes.txt"]] == [
        "new",
        "new",
        "mine",
    ]


@pytest.mark.parametrize("name", [*FILES, folder.RECORD])
def test_a_file_that_someone_changed_stops_all_writing(tmp_path, name):
    folder.write_files(tmp_path, FILES)
    (tmp_path / name).write_text("my work")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"Nothing was written.*{name}"):
        folder.write_files(tmp_path, dict.fromkeys(FILES, b"new"))
    assert contents(tmp_path) == before


def test_a_run_that_was_interrupted_can_be_repeated(tmp_path, monkeypatch):
    folder.write_files(tmp_path, FILES)
    replace, new = folder._replace, dict.fromkeys(FILES, b"new")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(folder, "_replace", lambda p, c: 1 / 0 if p.stem == "a" else replace(p, c))
        folder.write_files(tmp_path, new)
    folder.write_files(tmp_path, new)
    assert (tmp_path / "downloads/a.ipynb").read_bytes() == b"new"


def test_handouts_from_before_there_was_a_record_get_advice_at_once(tmp_path):
    (tmp_path / "01_movies.html").write_text("old")
    with pytest.raises(SystemExit, match="01_movies.html.*older version.*delete them"):
        handouts.main([str(tmp_path)])
    assert list(contents(tmp_path).values()) == [b"old"]


def test_a_default_folder_that_cannot_be_written_gets_one_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "handouts").touch()
    with pytest.raises(SystemExit, match="^Cannot write to .*handouts: .*$"):
        handouts.main([])
