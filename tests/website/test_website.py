"""The whole site, built once: its files, in two browsers at two sizes, and printed."""

import re
import shutil
import subprocess
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, urldefrag

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

import knn_helpers as knn
from knn_helpers import website as handouts
from knn_helpers.exercises import LESSONS, Question, WriteFunction
from knn_helpers.lesson_files.blank import as_bytes, learner_copy
from knn_helpers.lesson_files.course import lesson_paths, notebook_paths
from tests import browsers
from tests.awkward import AWKWARD_NAME
from tools.accessibility import violations
from tools.lab import CHROMIUM

pytestmark = pytest.mark.slow
PAGES = ["index", *(path.stem for path in notebook_paths()), "glossary"]
DESKTOP, PHONE = (1300, 850), (360, 740)
SENTENCE = ".knn-sentence p"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / AWKWARD_NAME
    handouts.main([str(folder), "--source", "https://example.org/course"])
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return {
        path.name: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for path in site.glob("*.html")
    }


@pytest.fixture(scope="module")
def host(site):
    """The site's address on a plain static server, below its root as on GitHub Pages."""
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{quote(site.name)}"
        server.shutdown()


def test_every_page_is_small_and_has_its_own_title(site, pages):
    assert sorted(pages) == sorted(f"{name}.html" for name in PAGES)
    for name, page in pages.items():
        assert (site / name).stat().st_size <= 5_000_000
        assert page.title.text.startswith(page.h1.text)


def test_every_link_leads_somewhere_and_nothing_is_loaded(site, pages):
    for name, page in pages.items():
        assert page.select("[src]:not([src^='data:']), link:not([href^='data:']), iframe") == []
        assert not re.search(r"@import|url\((?!data:)", page.style.text)
        for link in page.select("a[href]:not([href^='https://'])"):
            target, place = urldefrag(link["href"])
            assert (site / (target or name)).is_file()
            assert not place or pages[target or name].find(id=place)
        listed = [link.text for link in page.select(".when-wide a")]
        assert listed == [heading.text for heading in page.select("h2:not(.the-end *)")]


def test_each_notebook_is_offered_as_a_learner_would_get_it(site, pages):
    for path in notebook_paths():
        link = pages[f"{path.stem}.html"].select_one("a[download]")
        assert (site / link["href"]).read_bytes() == as_bytes(learner_copy(path))


def test_no_advice_about_kernels_is_left(pages):
    advice = r"Shift \+ Enter|Run All|[Dd]ouble-click|goes wrong|Replace the|Run (this|its) cell"
    advice += "|arrow keys|# Name:"
    for page in pages.values():
        assert re.findall(rf"{advice}|show_progress\(", page.main.text) == []


def test_a_break_that_is_promised_is_marked(pages):
    promising = [page for page in pages.values() if "with a break" in page.main.text]
    assert promising and all("A good place to stop" in page.main.text for page in promising)


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        pytest.skip("chromium is not installed")
    with browsers.chromium() as each:
        yield each


@pytest.fixture(scope="class")
def firefox(tmp_path_factory):
    if not browsers.FIREFOX:
        pytest.skip("firefox is not installed")
    with browsers.firefox(tmp_path_factory.mktemp("browser")) as each:
        yield each


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    return request.getfixturevalue(request.param)


class TestOnScreen:
    @pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop from disk", "phone from a host"])
    def visit(self, request, browser, site, host):
        def visit(name):
            home = site.as_uri() if request.param == DESKTOP else host
            browser.open(f"{home}/{name}.html", *request.param)
            assert browser.run("innerWidth") == request.param[0]

        return visit

    def test_no_page_is_wider_than_the_window(self, browser, visit):
        for name in PAGES:
            visit(name)
            browser.run("document.querySelectorAll('details').forEach(each => each.open = true)")
            assert (
                browser.run("(e => e.scrollWidth - e.clientWidth)(document.documentElement)") == 0
            )

    def test_the_border_can_be_found_and_handed_in(self, browser, visit):
        visit("01_movies")
        assert "1 for Romance" in browser.text(SENTENCE).split("With")[1]
        browser.press_right("[aria-label=fights]")
        browser.click("[aria-label='Raise fights']")
        browser.settle()
        assert "fights: 51" in browser.text(".slider")
        assert browser.text(SENTENCE).startswith("With k = 1, the vote is 1 for Action.")
        for answer, reply in ("50", "Go higher"), ("60", "Go lower"), ("51", "✓ Right."):
            browser.choose("#exercise-border select", answer)
            assert browser.text("#exercise-border .reply") == ""
            browser.click("#exercise-border button")
            assert reply in browser.text("#exercise-border .reply")

    def test_the_star_follows_a_drag_and_k_its_slider(self, browser, visit):
        visit("01_movies")
        left, top, width, height = browser.centre(".knn-target")
        browser.drag((left + width / 2, top + height / 2), (left + width - 3, top + 3))
        browser.settle()
        assert "fights: 110" in browser.text(".slider")
        assert "kisses: 110" in browser.text(".slider")
        movies = knn.load_movies()
        order = np.argsort([np.hypot(110 - x, 110 - y) for x, y in movies.features.to_numpy()])
        for k in range(2, 7):
            browser.press_right("[name=k]")
            votes = list(movies.labels[order[:k]]).count("Action")
            status = browser.text(".explorer [role=status]")
            assert status.startswith(f"With k = {k},") and f"{votes} for Action" in status
            assert browser.text(SENTENCE).startswith(status.strip())

    def test_each_map_scores_what_scikit_learn_does(self, browser, visit):
        visit("02_dating")
        dating = knn.load_dating()
        browser.choose("[name=scale]", "min-max")
        for pair in ["miles", "gaming"], ["miles", "ice_cream"], ["ice_cream", "gaming"]:
            browser.choose("[name=x]", pair[0])
            browser.choose("[name=y]", pair[1])
            browser.settle()
            while "k: 1\n" not in browser.text(".slider").replace(" −", "\n"):
                browser.click("[aria-label='Lower k']")
            table = dating.features[pair].to_numpy()
            table = MinMaxScaler().fit(table[:800]).transform(table)
            model = KNeighborsClassifier(1).fit(table[:800], dating.labels[:800])
            right = sum(model.predict(table[800:]) == dating.labels[800:])
            assert f"{pair[0]} and {pair[1]}, {right} of the 200" in browser.text(SENTENCE)
            backdrop = "getComputedStyle(document.querySelector('.knn-panel')).backgroundImage"
            assert browser.run(f"{backdrop}.startsWith('url(')")

    def test_votes_can_be_weighted(self, browser, visit):
        visit("03_iris")
        browser.click("[name=weighted]")
        browser.settle()
        assert "With k = 1 and weighted votes" in browser.text(SENTENCE)

    def test_questions_reply_and_help_unfolds(self, browser, visit):
        visit("01_movies")
        question = next(each for each in LESSONS[1] if isinstance(each, Question))
        for letter, (_, fault) in question.by_letter.items():
            browser.click(f"#exercise-{question.name} [value={letter}]")
            browser.click(f"#exercise-{question.name} button")
            assert (fault or question.why).replace("`", "") in browser.text(".reply")
        task = next(each for each in LESSONS[1] if isinstance(each, WriteFunction))
        assert task.answer_code() not in browser.text("pre")
        browser.click(f"#exercise-{task.name} details:last-of-type summary")
        assert task.answer_code() in browser.text("pre")


class TestOnAPhone:
    @pytest.fixture(scope="class")
    @classmethod
    def phone(cls, chromium, site):
        with chromium.with_touch() as phone:
            phone.open((site / "01_movies.html").as_uri(), *PHONE)
            yield phone

    @pytest.mark.parametrize("part", [".knn-target", ".slider input"])
    def test_a_finger_scrolls_across_an_explorer_and_moves_nothing(self, phone, part):
        left, top, width, height = phone.centre(part)
        before, scrolled = phone.text(".controls, .scene"), phone.run("scrollY")
        x, y = left + 0.85 * width, top + 0.8 * height
        phone.swipe((x, y), (x - 10, y - 150))
        assert phone.run("scrollY") > scrolled + 100 and phone.text(".controls, .scene") == before

    def test_a_finger_drags_the_star_and_a_tap_moves_it(self, phone):
        left, top, width, height = phone.centre(".knn-grip")
        x, y, scrolled = left + width / 2, top + height / 2, phone.run("scrollY")
        phone.swipe((x, y), (x, y - 160))
        assert "kisses: 110" in phone.text(".slider") and phone.run("scrollY") == scrolled
        phone.page.touchscreen.tap(x, y + 120)
        phone.wait_for("document.querySelector('[name=feature_1]').value == 0")

    def test_a_finger_drags_a_slider(self, phone):
        left, top, width, height = phone.centre("[name=k]")
        phone.swipe((left + 8, top + height / 2), (left + width, top + height / 2))
        assert phone.text(SENTENCE).startswith("With k = 6,")

    def test_lesson_1_shows_every_column_of_its_tables(self, phone):
        tables = "[...document.querySelectorAll('.output .wide')]"
        assert set(phone.run(f"{tables}.map(each => each.scrollWidth - each.clientWidth)")) == {0}


class TestInChromium:
    @pytest.mark.parametrize("name", PAGES)
    @pytest.mark.parametrize(("size", "theme"), [(DESKTOP, "light"), (PHONE, "dark")])
    def test_axe_finds_nothing_serious(self, chromium, site, name, size, theme):
        chromium.page.emulate_media(color_scheme=theme)
        chromium.open((site / f"{name}.html").as_uri(), *size)
        chromium.run("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert violations(chromium.page) == []

    @pytest.mark.parametrize("name", PAGES[:-1])
    def test_every_control_changes_what_is_shown(self, chromium, site, name):
        chromium.open((site / f"{name}.html").as_uri(), *DESKTOP)
        for explorer in chromium.page.locator(".explorer").all():
            for control in explorer.locator("[name]").all():
                state = "each => each.dataset.k + each.querySelector('.scene').innerHTML"
                before, kind = explorer.evaluate(state), control.get_attribute("type")
                if kind:
                    control.press({"range": "ArrowRight", "checkbox": "Space"}[kind])
                else:
                    control.select_option(index=int(control.input_value() == "0"))
                chromium.settle()
                assert explorer.evaluate(state) != before
                assert explorer.locator(f"{SENTENCE}:visible").count() == 1

    @pytest.mark.parametrize("name", ["01_movies", "02_dating", "03_iris"])
    def test_zooming_in_makes_no_picture_smaller(self, chromium, site, name):
        chromium.open((site / f"{name}.html").as_uri(), 1366, 768)
        pictures, sizes = "[...document.querySelectorAll('.explorer .knn-panel, img')]", []
        for zoom in 1, 1.25, 1.5, 1.75, 2:
            chromium.page.set_viewport_size({"width": int(1366 / zoom), "height": int(768 / zoom)})
            sizes.append(zoom * np.array(chromium.run(f"{pictures}.map(each => each.clientWidth)")))
        assert (np.diff(sizes, axis=0) >= -2).all(), np.round(sizes)

    def test_without_scripts_there_are_pictures_and_no_dead_controls(self, chromium, site):
        context = chromium.page.context.browser.new_context(java_script_enabled=False)
        page = context.new_page()
        page.goto((site / "02_dating.html").as_uri())
        assert page.locator(f"{SENTENCE}:visible").count() == page.locator(".explorer").count() > 0
        assert page.locator("button:visible, .explorer [name]:visible").count() == 0
        context.close()

    @pytest.fixture(scope="class")
    @classmethod
    def printed(cls, chromium, site, tmp_path_factory):
        tmp_path = tmp_path_factory.mktemp("printed")

        @cache
        def printed(name):
            if not shutil.which("pdftotext"):
                pytest.skip("pdftotext is not installed")
            chromium.open((site / f"{name}.html").as_uri(), *DESKTOP)
            chromium.page.pdf(path=tmp_path / "page.pdf", format="A4")
            # The margin, with the page's number, is left out. So is anything that runs into it.
            area = ["-x", "0", "-y", "0", "-W", "560", "-H", "800"]
            command = ["pdftotext", "-raw", *area, tmp_path / "page.pdf", "-"]
            return squeezed(subprocess.check_output(command, encoding="utf-8"))

        return printed

    @pytest.mark.parametrize("path", notebook_paths(), ids=lambda path: path.stem)
    def test_all_code_results_and_tables_are_printed(self, printed, pages, path):
        text = printed(path.stem)
        for cell in nbformat.read(path, as_version=4).cells:
            if cell.cell_type == "code" and not cell.metadata.get("tags"):
                streams = [output.get("text", "") for output in cell.outputs]
                for line in "\n".join([cell.source, *streams]).splitlines():
                    assert squeezed(line) in text
        for row in pages[f"{path.stem}.html"].select(".wide tr"):
            assert squeezed(row.text) in text

    @pytest.mark.parametrize("number", [1, 2, 3])
    def test_explanations_and_answers_are_printed_at_the_end_only(self, printed, number):
        path = lesson_paths()[number - 1]
        lesson, end = printed(path.stem).split("ExplanationsExplanation1")
        source = "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
        explanations = re.findall(r"</summary>(.*?)</details>", source, re.DOTALL)
        assert explanations
        explanations = [re.sub("(?m)^- ", "", words) for words in explanations]  # bullets
        for words in [*explanations, *(exercise.why for exercise in LESSONS[number])]:
            assert squeezed(words) in end and squeezed(words) not in lesson

    @pytest.mark.parametrize(
        ("name", "needed"),
        [
            ("01_movies", ["k: 1 · fights: 50", "k: 1 · fights: 51", "metric: Chebyshev"]),
            (
                "02_dating",
                [
                    "no scaling, using only miles and gaming",
                    "no scaling, using only gaming and miles",
                    "min-max scaling, using only miles and gaming",
                    "min-max scaling, using only miles and ice_cream",
                    "min-max scaling, using only gaming and ice_cream",
                    "the vote is tied",
                ],
            ),
            ("03_iris", ["Over all 20 seeds", "113 and equal votes", "113 and weighted votes"]),
        ],
    )
    def test_the_pictures_that_questions_need_are_printed(self, printed, name, needed):
        text = printed(name)
        assert [words for words in needed if squeezed(words) not in text] == []


def squeezed(text):
    """Without spaces or Markdown's marks, so that it does not matter where lines break."""
    return re.sub(r"[\s`*]", "", text).replace("ﬁ", "fi").replace("ﬂ", "fl").replace("ﬀ", "ff")
