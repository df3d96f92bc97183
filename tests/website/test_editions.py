"""The site in every language, with lesson 1 alone and few scenes. test_website.py has the rest."""

import re
import threading
from urllib.parse import urldefrag, urljoin

import nbformat
import pytest

from knn_helpers.editions import language_of, learner_edition
from knn_helpers.exercises import EXERCISES
from knn_helpers.lesson_files import course
from knn_helpers.lesson_files.blank import as_bytes
from knn_helpers.report import read_class
from knn_helpers.support.language import LANGUAGES, speaking
from knn_helpers.website import site
from knn_helpers.website.fetching import NotFetched
from knn_helpers.website.markup import parse
from knn_helpers.website.runtime import LOADED, runtime_files
from knn_helpers.website.serving import open_server
from tests import browsers
from tools.lab import CHROMIUM

pytestmark = pytest.mark.slow
FOLDERS = {"en": "", "zh-CN": "zh-CN/", "zh-TW": "zh-TW/"}
CHINESE = re.compile("[\u4e00-\u9fff]")
NO_ROOT = "def distances(query, features):\n    return ((features - query) ** 2).sum(axis=1)"


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    notebook = nbformat.read(course.notebook_paths()[0], as_version=4)
    for cell in notebook.cells:
        for setting in "offer", "paper":
            cell.metadata.get("site", {}).pop(setting, None)
    (folder := tmp_path_factory.mktemp("course") / "notebooks").mkdir()
    nbformat.write(notebook, folder / "01_movies.ipynb")
    return folder / "01_movies.ipynb"


@pytest.fixture(scope="module")
def files(lesson):
    try:
        files = runtime_files()
    except NotFetched:
        files = {}
    plan = site.Site(list(LANGUAGES), python={name: len(files[name]) for name in LOADED if files})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(course, "HOME", lesson.parents[1])
        patch.setattr(site, "FRONT_PAGE_STEPS", [50])
        for language in LANGUAGES:
            files |= site.build_edition(plan, language)
        assert {name for name in files if not name.startswith("python/")} == set(
            site.file_names(list(LANGUAGES))
        )
    return files


@pytest.fixture(scope="module")
def pages(files):
    return {name: parse(files[name].decode()) for name in files if name.endswith(".html")}


def test_every_link_leads_somewhere_and_stays_in_its_edition(files, pages):
    for name, page in pages.items():
        for link in page.select("a[href]:not([href^='https://'])"):
            target, place = urldefrag(urljoin(name, link["href"]))
            assert target in files or link["href"] == "02_dating.ipynb"  # which is left out
            if target in pages:
                assert not place or pages[target].find(id=place), (name, place)
                assert pages[target].html["lang"] == link.get("hreflang", page.html["lang"])


def test_every_edition_has_the_english_addresses_and_says_what_it_is(pages):
    def ids(page):
        return [each["id"] for each in page.select("h2[id], h3[id], .text[id], .exercise")]

    assert "1-six-films-that-we-know" in ids(pages["01_movies.html"])
    for name in [name for name in pages if "/" not in name]:
        for language, folder in FOLDERS.items():
            page = pages[folder + name]
            assert ids(page) == ids(pages[name]) and page.html["lang"] == language
            assert len(page.select(".translated")) == (language != "en")


@pytest.mark.parametrize("language", ["zh-CN", "zh-TW"])
def test_an_edition_has_its_own_outputs_and_download(files, pages, lesson, language):
    page, english = pages[f"{language}/01_movies.html"], pages["01_movies.html"]
    pictures = page.select(".output img")
    assert pictures and {each["lang"] for each in pictures} == {language}
    for part in ".output", ".output img", ".output .dataframe td":
        assert len(page.select(part)) == len(english.select(part))
    assert CHINESE.search(page.select_one(".knn-sentence").text)
    assert "set_language" not in " ".join(each.text for each in page.select(".cell"))
    download = files[f"{language}/downloads/01_movies.ipynb"]
    assert download == as_bytes(learner_edition(lesson, language))


@pytest.fixture
def home(files):
    if not CHROMIUM or LOADED[0] not in files:
        pytest.skip("chromium is not installed, or Pyodide could not be fetched")
    with open_server(0) as server:
        server.files = files
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.addresses()[0]
        server.shutdown()


def test_code_is_checked_in_chinese_and_the_switch_keeps_place_and_work(home, tmp_path):
    def check(name):
        phone.click(f"#exercise-{name} .check")
        phone.wait_for("!document.querySelector('[data-checking]')")
        return phone.text(f"#exercise-{name} .reply")

    def switch_to(language):
        for part in ".contents summary", f".when-narrow [hreflang={language}]":
            box = phone.page.locator(part).bounding_box()  # Playwright's own click would scroll
            phone.page.mouse.click(box["x"] + 9, box["y"] + 9)
        phone.page.wait_for_url(f"{home}{FOLDERS[language]}01_movies.html#exercise-distances")
        phone.settle()

    letter, (_, fault) = next(each for each in EXERCISES["argsort"].by_letter.items() if each[1][1])
    with browsers.chromium() as phone:
        phone.open(f"{home}zh-CN/01_movies.html", 360, 740)
        assert phone.run("(e => e.scrollWidth - e.clientWidth)(document.documentElement)") == 0
        phone.click(f"#exercise-argsort [value={letter}]")
        assert CHINESE.search(check("argsort"))
        phone.fill("#exercise-distances textarea", NO_ROOT)
        reply = check("distances")
        assert "✗" in reply and CHINESE.search(reply) and "square root" not in reply

        phone.run("document.querySelector('#exercise-distances').scrollIntoView()")
        switch_to("en")
        assert phone.run("document.querySelector('#exercise-distances textarea').value") == NO_ROOT
        assert phone.text("#exercise-distances .reply") == reply
        assert fault.replace("`", "") in phone.text("#exercise-argsort .reply")

        switch_to("zh-TW")
        with speaking("zh-TW"):
            assert str(fault).replace("`", "") in phone.text("#exercise-argsort .reply")
        phone.fill("[name=learner]", "王小明")
        with phone.page.expect_download() as download:
            phone.click(".hand-in button")
        download.value.save_as(tmp_path / "work.ipynb")

    assert language_of(nbformat.read(tmp_path / "work.ipynb", as_version=4)) == "zh-TW"
    (learner,) = read_class(tmp_path).learners
    assert learner.name == "王小明"
    assert [learner.mark(name) for name in ("argsort", "distances")] == ["wrong", "wrong"]
